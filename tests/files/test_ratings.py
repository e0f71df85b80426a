import pytest

from spacy_syntsent import InputError
from spacy_syntsent.files.ratings import read_ratings


@pytest.mark.parametrize(
    ("values", "given", "scale", "strays"),
    [
        ([1, 2, 4, 5, -1], None, "1 to 5", "-1 (1 row)"),
        ([1, 3, 5, 99, 99, -9], None, "1 to 5", "-9 (1 row), 99 (2 rows)"),
        ([0, 6, 9, 10, -1], None, "0 to 10", "-1 (1 row)"),
        ([-2, -1, 0, 2, -99], None, "-2 to 2", "-99 (1 row)"),
        ([-1, 0, 1, 999], None, "-1 to 1", "999 (1 row)"),
        ([20, 60, 99, 999], None, "0 to 100", "999 (1 row)"),
        ([-9, -4, -1, 3, 10], None, "-10 to 10", ""),
        ([1, 5, "-"], None, "1 to 5", ""),
        ([0, 1, 5, 9], (1, 5), "1 to 5", "0 (1 row), 9 (1 row)"),
        ([1, 4, 7], (1, 7), "1 to 7", ""),
    ],
)
def test_scales_and_stray_codes(values, given, scale, strays):
    ratings = read_ratings(values, "rating", given)
    assert (ratings.description, ratings.strays) == (f"a scale from {scale}", strays)
    assert ratings.known.all() == (not strays and "-" not in values)


@pytest.mark.parametrize(
    "values",
    [
        [1, 4, 7],
        [1, 2, 3, 4],
        [1, 2, 5, 9],
        [1, 2, 5, 10],
        [1, 2, 5, 55],
        [0, 1, 5],
        [-1, 0, 1, 2, 4],
    ],
)
def test_a_doubtful_scale_is_for_the_user_to_give(values):
    with pytest.raises(InputError, match="--label-scale"):
        read_ratings(values, "rating")


def test_a_wrong_scale_is_refused():
    with pytest.raises(InputError, match="outside the scale 1 to 5"):
        read_ratings([1, 5, 6, 7], "rating", (1, 5))
    with pytest.raises(InputError, match="out of 5 and of 10"):
        read_ratings(["4/5", "4/10"], "rating")


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        (["Recomendado", "No recomendado"], [0.5, -0.5]),
        (["Muy satisfecha", "Insatisfecho/a", "Ni buena ni mala"], [1, -0.5, 0]),
        (["Nada satisfecho", "Poco satisfecho", "Not at all likely"], [-1, -0.5, -1]),
        (["Strongly disagree", "Somewhat agree", "Very likely"], [-1, 0.5, 1]),
        (["Rated 5 out of 5 stars", "Rated 2 out of 5 stars"], [1, -0.5]),
        (["5,0 de 5 estrellas", "Valorado con 1 de 5 estrellas"], [1, -1]),
        (["5 - Very satisfied", "4", "1 = Not at all"], [1, 0.5, -1]),
        (["Excellent (5)", "Poor (1)", "3. Average"], [1, -1, 0]),
        (["5 Muy bueno", "1 Malo", "6 - No sabe", "#N/A"], [1, -1]),
    ],
)
def test_worded_ratings(values, levels):
    ratings = read_ratings(values, "rating")
    assert ratings.levels[ratings.known].tolist() == levels


def test_words_that_contradict_the_numbers_are_refused():
    values = ["1 - Very satisfied", "5 - Very dissatisfied"]
    with pytest.raises(InputError, match="--label-scale 5 1"):
        read_ratings(values, "rating")
    assert read_ratings(values, "rating", (5, 1)).levels.tolist() == [1, -1]
    with pytest.raises(InputError, match="is not understood"):
        read_ratings(["5 people liked it", "1 person liked it"], "rating")

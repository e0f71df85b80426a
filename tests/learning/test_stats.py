from itertools import combinations_with_replacement
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from spacy_syntsent import InputError
from spacy_syntsent.files.ratings import read_ratings
from spacy_syntsent.learning import fitting, gins
from spacy_syntsent.learning.cuts import (
    Quartiles,
    band_confusion,
    best_band,
    quartile_band,
    star_cuts,
)
from spacy_syntsent.learning.fitting import Observations, Occurrences, Pooling, fit_values
from spacy_syntsent.learning.sentence_layer import Sentences
from spacy_syntsent.results.metrics import confusion, hold_out, macro_f1, proportion
from spacy_syntsent.sentiment.scale import Damping, Scale


@pytest.mark.parametrize(
    "values",
    [
        [1, 3, 5],
        ["2.0", "3,0", "4 stars"],
        ["★☆☆☆☆", "★★★", "⭐⭐⭐⭐⭐"],
        ["2/10", "5/10", "9 out of 10"],
        [-1, 0, 1],
        [-0.3, 0.01, 3.2],
        [0, 1, 2],
        ["LABEL_0", "LABEL_1", "LABEL_2"],
        [" Negative", "NEU", "pos"],
        ["N+", "NONE", "P"],
        ["negativo", "neutro", "Muy positivo"],
    ],
)
def test_spellings_of_ratings(values):
    ratings = read_ratings([*values, "", None], "y")
    assert ratings.classes[ratings.known].tolist() == [0, 1, 2]


def test_numbers_that_fit_several_scales():
    with pytest.raises(InputError, match="--label-scale"):
        read_ratings([1, 2, 3], "y")
    assert read_ratings([1, 2, 3], "y", (3, 1)).classes.tolist() == [2, 1, 0]
    assert read_ratings([1, 2, 3], "stars").classes.tolist() == [0, 0, 1]
    assert (
        read_ratings([False, True], "y").classes.tolist()
        == read_ratings([0, 1], "y").classes.tolist()
        == [0, 2]
    )


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=1))
def test_macro_f1_matches_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    expected = f1_score(truth, predicted, labels=np.unique(truth), average="macro")
    assert macro_f1(confusion(truth, predicted)) == pytest.approx(expected)


@pytest.mark.parametrize(("hits", "total"), [(0, 5), (7, 10), (900, 1000)])
def test_intervals_match_scipy(hits, total):
    assert proportion(hits, total)[1:] == pytest.approx(
        tuple(binomtest(hits, total).proportion_ci(method="wilson")), abs=1e-4
    )


def test_copies_are_held_out_together():
    classes, groups = np.repeat([0, 2], 50), np.arange(100) // 2
    held = hold_out(classes, 0.2, 0, groups)
    assert (held[::2] == held[1::2]).all() and held[:50].sum() == held[50:].sum() == 10


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.integers(-6, 6), st.integers(0, 2)), min_size=1, max_size=20),
    st.booleans(),
)
def test_the_band_matches_brute_force(rows, zero_is_neutral):
    scores, classes = (
        np.array([score / 200 for score, _ in rows]),
        np.array([label for _, label in rows]),
    )
    bands = combinations_with_replacement([step / 200 for step in range(-4, 5)], 2)
    bands = [(low, high) for low, high in bands if low <= 0 <= high or not zero_is_neutral]
    found = best_band(scores, classes, -0.02, 0.02, zero_is_neutral)
    f1 = [macro_f1(band_confusion(scores, classes, b, zero_is_neutral)) for b in [found, *bands]]
    assert f1[0] == pytest.approx(max(f1[1:]))


def test_zero_is_neutral_wherever_the_band_lies():
    scale, scores = Scale(1.0, 0.1, 0.2, (0.05, 0.1, 0.2, 0.3)), np.array([0.0, 0.01, 0.2, 0.3])
    assert scale.classes(scores).tolist() == [1, 0, 1, 2]
    assert scale.stars(scores).tolist() == [3, 1, 4, 5]
    assert (scale.label(0.0), scale.stars(0.0), scale.label(0.01)) == ("neutral", 3, "negative")


def test_the_fitters_gradient_matches_finite_differences(monkeypatch):
    random, count, errors = np.random.default_rng(0), 60, []
    texts, entries = np.repeat(np.arange(count), 3), random.integers(0, 6, 3 * count)
    terms = Occurrences(texts, entries, *random.normal(0, [[1], [0.1]], (2, 3 * count)))
    # The second group has no neutral grade, and the third no extreme one.
    grades = [random.choice(own, 20) for own in ([0, 1, 2, 3, 4], [0, 1, 3, 4], [1, 2, 3])]
    seen = Observations(np.concatenate(grades), np.arange(count) // 20, random.random(count))

    def check(objective, start, **options):
        x = start + random.normal(0, 0.3, len(start))
        errors.extend(approx_fprime(x, lambda x: objective(x)[0]) - objective(x)[1])
        return SimpleNamespace(x=start)

    monkeypatch.setattr(fitting, "minimize", check)
    limits, pooling = np.tile([-1.0, 1.0], (6, 1)), Pooling(1.0, Damping(0.6, 0.3))
    fit_values(terms, seen, pooling, random.normal(0, 0.4, 6), np.full(6, 0.2), limits, 0.1)
    assert len(errors) == 6 + 3 * 4 and np.abs(errors).max() < 1e-4


def test_the_sentence_layers_gradient_matches_finite_differences():
    random = np.random.default_rng(0)
    states = [random.normal(size=(count, 2)) for count in (1, 4, 2, 1, 3, 6)]
    rated, layer = Sentences.of(states, np.arange(6) % 3), random.normal(size=9)
    slopes = approx_fprime(layer, lambda flat: rated.loss(flat.reshape(3, 3))[0], 1e-3)
    assert rated.loss(layer.reshape(3, 3))[1].ravel() == pytest.approx(slopes, abs=0.02)


def test_each_row_is_held_out_in_one_turn():
    classes = np.repeat([0, 1, 2], [7, 31, 62])
    assert (sum(hold_out(classes, 0.2, 0, turn=turn) for turn in range(5)) == 1).all()


def test_the_search_reaches_out_to_zero():
    scores = np.array([-0.1, 0.05, *np.linspace(0.5, 0.9, 20)])
    assert quartile_band(scores, np.array([0, 1] + [2] * 20)) == (0.05, 0.05)
    assert Quartiles(0.0, 0.25, 1.0).skewness == 0.5


def test_star_cuts():
    assert star_cuts(np.array([-0.8, -0.4, 0.0, 0.2, 0.6]), np.arange(1, 6)) == (
        -0.6,
        -0.2,
        0.1,
        0.4,
    )


def test_fitting_recovers_values_through_negation():
    random, truth, count = np.random.default_rng(0), np.array([0.8, -0.6, 0.2, -0.1, 0.0]), 4000
    terms = Occurrences(
        np.repeat(np.arange(count), 2),
        random.integers(0, 4, 2 * count),
        random.choice([1.0, -0.8], 2 * count),
        np.zeros(2 * count),
    )
    pooling = Pooling(0.6, Damping(0.6, 0.3))
    grades = np.searchsorted(
        [-2.6, -0.6, 0.6, 2.6], 6 * pooling(terms, truth, count)[0] + random.logistic(size=count)
    )
    seen = Observations(grades, np.zeros(count, dtype=int), np.ones(count))
    priors = np.array([0.7, -0.7, -0.1, 0.1, 0.3])
    values = fit_values(
        terms, seen, pooling, priors, np.full(5, 0.2), np.tile([-1.0, 1.0], (5, 1)), 0.01
    )
    assert values == pytest.approx([*truth[:4], priors[4]], abs=0.08)


def test_gins_makes_very_bad_worse_than_bad():
    stars = {
        ("bad",): [1, 2, 3, 3] * 200,
        ("bad", "very"): [1, 1, 2, 2] * 100,
        ("bad", "very", "so"): [1] * 10,
    }
    learned = gins.coefficients(
        stars, {"bad": -0.6}, dict.fromkeys(["very", "so"], (1.0, 1.0)), seed=0
    )
    assert learned["very"][0] == pytest.approx(
        1.85, abs=0.1
    )  # 1.5 stars below the middle, against 0.75
    assert learned["so"][0] == 1.0 < learned["so"][1] < 1.15  # ten trigrams move it only a little
    assert gins.ngram_scores(stars, {"bad": -0.6}, 0, fuzzy=False)["bad", "very"] == pytest.approx(
        -1.2
    )

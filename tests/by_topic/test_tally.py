import pytest

from spacy_syntsent.by_topic import tally
from spacy_syntsent.by_topic.tally import DOUBTFUL, Tally


def mention(label, *said):
    return {"topic": "room", "polarity_label": label, "said": said}


@pytest.mark.parametrize(
    ("complaining", "praising", "mean", "warning"),
    [
        ([5, 5, 5, 4, 1], [5, 5, 1, 1], 4, DOUBTFUL),
        ([1, 1, 2, 4], [5, 5], 2, ""),
        ([5, 5, 5, 5], [5], 5, ""),  # too few to tell
        ([5, 5, 5, 1, 1], [5] * 30, 3.4, ""),  # a complaint does make a high rating less likely
        ([], [5], None, ""),
    ],
)
def test_complaints_from_high_ratings(complaining, praising, mean, warning):
    counts = Tally()
    for label, ratings in (("negative", complaining), ("positive", praising)):
        for rating in ratings:
            counts.add((), mention(label), (rating, rating > 3))
    ((_, row),) = counts.rows(rated=True)
    assert (row["complaint_rating"], row["warning"]) == (mean, warning)


def test_the_commonest_things_said_outlast_the_rare_ones(monkeypatch):
    monkeypatch.setattr(tally, "_SAID_KEPT", 5)
    counts = Tally()
    for n in range(99):
        usual = "dirty", "very dirty" if n % 3 == 0 else "dirty", "It was dirty."
        counts.add((), mention("negative", usual, (f"odd{n}", f"odd{n}", "x" * 1000)))
    ((_, row),) = counts.rows(rated=False)
    assert row["complaints"].startswith("dirty (99), odd") and row["negative"] == 99
    assert row["negative_quotes"] == f"It was dirty. | {'x' * 300}…"
    assert len(counts._topics[(), "room"].said["negative"]) <= 10


def test_groups_come_in_the_order_that_people_use():
    names = ["east", "Store 2", "Store 10", "(empty)"]
    counts = Tally()
    for name in reversed(names):
        counts.add((name,), mention("neutral"))
    assert [key for (key,), _ in counts.rows(rated=False)] == names

"""The report's arithmetic, without a browser."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from spacy_syntsent.by_topic.differences import find_differences
from spacy_syntsent.by_topic.periods import timeline
from spacy_syntsent.views.report.digest import Digest
from spacy_syntsent.views.report.sample import ALL_ROWS, MOST_CHARACTERS, Sample
from spacy_syntsent.views.style import apportioned


def days(first, count):
    return [first + timedelta(day) for day in range(count)]


LEVEL = 0.05
YEAR = days(date(2024, 1, 1), 366)


@pytest.mark.parametrize(
    ("dates", "unit", "periods", "strays"),
    [
        (YEAR, "month", 12, 0),
        (YEAR[:5] * 20, "day", 5, 0),
        ([*YEAR, date(1900, 1, 1), None, date(9999, 12, 31)], "month", 12, 2),
        ([*YEAR, *[date(1970, 1, 1)] * 50], "month", 12, 50),
        ([*YEAR[:3], date(1900, 1, 1)], "day", 3, 1),
        ([*YEAR, *days(date(2018, 1, 1), 100)], "month", 84, 0),  # a real gap
        ([None, None], "month", 0, 0),
    ],
)
def test_periods(dates, unit, periods, strays):
    found = timeline(dates)
    assert (found.unit, len(found.names), found.strays) == (unit, periods, strays)


@pytest.mark.parametrize(
    ("dates", "unit", "partial"),
    [
        (YEAR, "month", set()),
        (YEAR[:36], "week", {5}),  # it ends on a Monday
        ([day for day in YEAR[:35] if day.weekday() < 5], "week", set()),
        (YEAR[19:100], "month", {0, 3}),
        ([date(2024, month, 1) for month in range(1, 7)], "month", set()),
    ],
)
def test_a_period_that_is_only_partly_covered(dates, unit, partial):
    assert timeline(dates, unit).partial == partial


def complaints(random, rates):
    """60 groups of 50 texts, and 20 subjects."""
    groups = np.repeat(np.arange(60), 50)
    return [groups], np.argwhere(random.random((3000, 20)) < rates[groups]), LEVEL


def test_groups_that_are_alike_rarely_give_a_finding():
    """Without the correction, nearly every such file would give dozens."""
    random, rates = np.random.default_rng(0), np.full((60, 20), 0.1)
    assert sum(bool(find_differences(*complaints(random, rates))) for _ in range(20)) <= 2


def test_periods_that_are_alike_rarely_give_a_change():
    random, rates = np.random.default_rng(0), np.full((60, 20), 0.1)
    assert sum(bool(find_differences(*complaints(random, rates), True)) for _ in range(20)) <= 1


def test_a_real_difference_is_found_by_fishers_test():
    rates = np.full((60, 20), 0.1)
    rates[7, 3] = 0.5
    (found,) = find_differences(*complaints(np.random.default_rng(0), rates))
    assert (found.group, found.subject, found.is_worse) == (7, 3, True)
    table = [[found.hits, 50 - found.hits], [found.other_hits, 2950 - found.other_hits]]
    expected = 2 * fisher_exact(table, "greater").pvalue
    assert found.chance == pytest.approx(expected, rel=1e-6, abs=0) and expected < LEVEL / 1200


def test_every_text_is_kept_up_to_the_stated_size():
    sample, digest = Sample(), Digest("x" * 1000)
    for _ in range(ALL_ROWS):
        sample.add("", [digest], ())
    assert len(sample) == ALL_ROWS >= 20_000
    sample.add("", [digest], ())
    places = [kept.place for kept in sample.texts()]
    assert 0.9 < 1000 * len(places) / MOST_CHARACTERS <= 1
    assert np.mean(places) == pytest.approx(ALL_ROWS / 2, rel=0.05)


@given(st.lists(st.floats(-1, 1), max_size=50))
def test_rounded_shares_add_up(shares):
    parts = apportioned(shares, 1000)
    assert sum(parts) == round(1000 * sum(shares))
    assert all(abs(part - 1000 * share) <= 1 for part, share in zip(parts, shares, strict=True))

"""The report's arithmetic, without a browser."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from spacy_syntsent.views.report.differences import LEVEL, find_differences
from spacy_syntsent.views.report.digest import Digest
from spacy_syntsent.views.report.periods import timeline
from spacy_syntsent.views.report.sample import ALL_ROWS, MOST_CHARACTERS, Sample
from spacy_syntsent.views.style import apportioned


def days(first, count):
    return [first + timedelta(day) for day in range(count)]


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


def complaints(random, rates):
    """60 groups of 50 texts, and 20 subjects."""
    groups = np.repeat(np.arange(60), 50)
    return [(groups, range(60))], *np.nonzero(random.random((3000, 20)) < rates[groups])


def test_groups_that_are_alike_rarely_give_a_finding():
    """Without the correction, nearly every such file would give dozens."""
    random, rates = np.random.default_rng(0), np.full((60, 20), 0.1)
    assert sum(bool(find_differences(*complaints(random, rates))) for _ in range(20)) <= 2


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

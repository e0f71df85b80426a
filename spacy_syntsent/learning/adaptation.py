"""Adapt an Analyzer's lexicon and scale to a user's ratings."""

from dataclasses import replace

import numpy as np

from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.lexicon import Entry
from .candidates import find_candidates
from .cuts import best_band, star_cuts
from .fitting import Observations, balancing_weights
from .parsed import polarities
from .rated import Rated
from .values import Fitted, Freedom, fit_entries

SPREAD = 0.2
# The middle of the ratings may lie anywhere, so that no word has to move to put it at 0.
_BIAS_SPREAD = 0.3
_LEAST_SHARE = 0.6  # of a value's strength, which it keeps
_PLAIN = 0.45  # a word this strong means the same in every field, and a weaker one keeps less
# A new word that ends up weaker than this is not worth a row of the table.
_LEAST_NEW_VALUE = 0.05


def adapt(analyzer: Analyzer, train: Rated) -> tuple[Analyzer, list[Fitted], set[Entry]]:
    """Fit values, new words and the scale. Also gives what changed, and the new entries."""
    scores, levels = polarities(analyzer, train.docs), train.ratings.levels
    slope = (np.cov(scores, levels)[0, 1] / scores.var(ddof=1)) if scores.any() else 0.0
    new = find_candidates(
        analyzer, train.docs, levels - max(slope, 0.0) * scores, train.ratings.classes
    )
    grades = train.ratings.grades
    seen = Observations(grades, np.zeros(len(grades), dtype=int), balancing_weights(grades))
    analyzer, fitted = fit_entries(
        analyzer.with_first(new), train.docs, seen, _freedom, _BIAS_SPREAD
    )
    idle = {
        item.after
        for item in fitted
        if item.before.rank == 0 and abs(item.after.value - item.before.value) < _LEAST_NEW_VALUE
    }
    analyzer = analyzer.with_entries(entry for entry in analyzer.entries if entry not in idle)
    changed = [item for item in fitted if item.after != item.before and item.after not in idle]
    return fit_scale(analyzer, train), changed, set(new)


def _freedom(entry: Entry) -> Freedom:
    """No entry changes its sign. Where a field turns a word round, it does so of some nouns."""
    size = abs(entry.value)
    least = max(size * (_LEAST_SHARE if size >= _PLAIN else _LEAST_SHARE / 3), 0.01)
    return Freedom(SPREAD, *((least, 1.0) if entry.value > 0 else (-1.0, -least)))


def fit_scale(analyzer: Analyzer, train: Rated) -> Analyzer:
    """The neutral band with the best macro F1 and, given stars, their cut points."""
    scores = polarities(analyzer, train.docs)
    scored = scores != 0
    if not scored.any():
        return analyzer
    low, high = best_band(scores, train.ratings.classes, -0.5, 0.5, zero_is_neutral=True)
    scale = analyzer.scale._replace(low=low, high=high)
    if train.ratings.are_stars:
        scale = scale._replace(star_cuts=star_cuts(scores[scored], train.stars[scored].round()))
    return replace(analyzer, scale=scale)

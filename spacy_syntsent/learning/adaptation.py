"""Adapt a pipeline's lexicon and scale to a user's ratings."""

import numpy as np
from spacy.language import Language

from ..jobs.scorer import rules_of
from ..sentiment.lexicon import Entry
from .candidates import find_candidates
from .cuts import best_band, star_cuts
from .fitting import Observations, balancing_weights
from .parsed import polarities
from .rated import Rated
from .values import Fitted, Freedom, fit_entries

SPREAD = 0.2
_BIAS_SPREAD = 0.02
# A new word that ends up weaker than this is not worth a row of the table.
_LEAST_NEW_VALUE = 0.03


def adapt(nlp: Language, train: Rated) -> tuple[list[Fitted], set[str]]:
    """Fit values, new words and the scale. Gives the entries that changed, and the new terms."""
    rules = rules_of(nlp)
    scores, levels = polarities(nlp, train.docs), train.ratings.levels
    slope = (np.cov(scores, levels)[0, 1] / scores.var(ddof=1)) if scores.any() else 0.0
    new = find_candidates(nlp, train.docs, levels - max(slope, 0.0) * scores)
    rules.prepend(new)
    grades = train.ratings.grades
    seen = Observations(grades, np.zeros(len(grades), dtype=int), balancing_weights(grades))
    fitted = fit_entries(nlp, train.docs, seen, _freedom, _BIAS_SPREAD)
    terms = {entry.term for entry in new}
    idle = {
        item.after
        for item in fitted
        if item.before.rank == 0 and abs(item.after.value - item.before.value) < _LEAST_NEW_VALUE
    }
    rules.set_tables(entries=[entry for entry in rules.entries if entry not in idle])
    set_scale(nlp, train)
    return [item for item in fitted if item.after != item.before and item.after not in idle], terms


def _freedom(entry: Entry) -> Freedom:
    return Freedom(SPREAD)


def set_scale(nlp: Language, train: Rated) -> None:
    """The neutral band with the best macro F1 and, given stars, their cut points."""
    rules, scores = rules_of(nlp), polarities(nlp, train.docs)
    scored = scores != 0
    if not scored.any():
        return
    low, high = best_band(scores, train.ratings.classes, -0.5, 0.5)
    scale = rules.scale._replace(low=low, high=high)
    if train.ratings.are_stars:
        scale = scale._replace(star_cuts=star_cuts(scores[scored], train.stars[scored].round()))
    rules.set_tables(scale=scale)

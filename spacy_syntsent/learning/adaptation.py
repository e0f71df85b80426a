"""Adapt a lexicon to a user's ratings, by the rules alone."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..results import records
from ..sentiment.tables.lexicon import Entry
from ..spelling import fold
from .candidates import CLEAR, find_candidates
from .fitting import Observations, balancing_weights
from .parsed import terms_of
from .rated import Model, Rated
from .values import Freedom, fit_entries

SPREAD = 0.2
# The middle of the ratings may lie anywhere, so that no word has to move to put it at 0.
_BIAS_SPREAD = 0.3
_LEAST_SHARE = 0.6  # of a value's strength, which it keeps
_LEAST_GAIN = 0.05  # a new word whose value moves less is not worth a row of the table
_COLUMNS = "term", "pos", "value", "kind", "of", "before", "uses", "example"


def learn_values(model: Model, train: Rated, *, plain: Sequence[Doc], extension: str) -> Model:
    """Fit values and new words, but none that the `plain` sentences have.

    The Docs hold their present scores by the rules alone, under `extension`.
    """
    analyzer, levels, grades = model.analyzer, train.ratings.levels, train.ratings.grades
    scores = np.array([records.scored(doc, extension).polarity for doc in train.docs])
    slope = (np.cov(scores, levels)[0, 1] / scores.var(ddof=1)) if scores.any() else 0.0
    errors = levels - max(slope, 0.0) * scores
    new = find_candidates(analyzer, train.docs, errors, train.ratings.classes)
    analyzer = analyzer.with_first(new) if new else analyzer
    fixed = {term.entry.term for _, term in terms_of(analyzer, plain) if term.entry}

    def freedom(entry: Entry) -> Freedom:
        """No entry changes its sign. Where a field turns a word round, it does so of some nouns."""
        if entry.term in fixed:
            return Freedom(SPREAD, entry.value, entry.value)
        size = abs(entry.value)
        least = max(size * _LEAST_SHARE, CLEAR) if size >= CLEAR else max(size / 5, 0.01)
        return Freedom(SPREAD, *((least, 1.0) if entry.value > 0 else (-1.0, -least)))

    seen = Observations(grades, np.zeros(len(grades), dtype=int), balancing_weights(grades))
    analyzer, fitted = fit_entries(analyzer, train.docs, seen, freedom, _BIAS_SPREAD, rounds=1)
    fitted.sort(key=lambda item: -abs(item.after.value - item.before.value) * item.uses**0.25)
    pairs = zip(new, analyzer.entries, strict=False)
    added = {old: e for old, e in pairs if e.by_user or abs(e.value - old.value) >= _LEAST_GAIN}
    rows = []
    for before, after, uses, doc in fitted:
        if before in added or (after != before and before not in new):
            example = "" if doc is None else _example(after.term, train.docs[doc])
            start = "new" if before in added else before.value
            rows.append((*after[:3], after.kind, after.of, start, uses, example))
    entries = [*map(protected, added.values()), *analyzer.entries[len(new) :]]
    return model._replace(analyzer=analyzer.with_entries(entries), changes=[_COLUMNS, *rows])


def protected(entry: Entry) -> Entry:
    """Return a new word as one that the tagger, which does not know it, cannot overrule."""
    return entry._replace(by_user=abs(entry.value) >= CLEAR)


def _example(term: str, doc: Doc) -> str:
    """Quote the words around the term's first one."""
    first = fold(term.split()[0])
    place = next((token.i for token in doc if first in (fold(token.text), fold(token.lemma_))), 0)
    return " ".join(doc[max(place - 6, 0) : place + 14].text.split())

"""Fit an Analyzer's lexicon values to rated texts. The default lexicons are made this way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.lexicon import RANKS_PER_LEXICON, Entry
from .fitting import Observations, Occurrences, Pooling, fit_values
from .parsed import terms_of

DECIMALS = 2


class Freedom(NamedTuple):
    """How far a value may move: the spread of its normal prior, and its limits."""

    spread: float
    low: float = -1.0
    high: float = 1.0


class Fitted(NamedTuple):
    before: Entry
    after: Entry
    uses: int
    example: int | None  # the number of a Doc that has it


def fit_entries(
    analyzer: Analyzer,
    docs: Sequence[Doc],
    seen: Observations,
    freedom: Callable[[Entry], Freedom],
    bias_spread: float,
    rounds: int = 2,
) -> tuple[Analyzer, list[Fitted]]:
    """Return the Analyzer with fitted values, and what became of each entry that the Docs use.

    Some rules look at a term's sign or strength, so each round runs them again on the new values.
    """
    if analyzer.preset.by_sentence:
        raise InputError("values can be fitted only through the default preset")
    pooling = Pooling(analyzer.scale.smoothing, analyzer.damping)
    start = entries = tuple(analyzer.entries)
    priors = {_key(entry): entry for entry in reversed(start)}
    for _ in range(rounds):
        places: dict[tuple, int] = {}  # of the entries that are met, in the arrays of values
        rows, origins = [], dict(zip(entries, start, strict=True)) if entries is not start else {}
        for text, term in terms_of(analyzer, docs):
            if entry := term.entry:
                place = places.setdefault(_key(origins.get(entry, entry)), len(places))
                rows.append((text, place, term.slope, term.value - term.slope * term.prior))
            else:
                rows.append((text, 0, 0.0, term.value))
        if not places:
            return analyzer, []
        texts, numbers, slopes, offsets = np.array(rows).T.copy()
        terms = Occurrences(texts.astype(int), numbers.astype(int), slopes, offsets)
        used = [priors[key] for key in places]
        before, limits = np.array([e.value for e in used]), np.array([*map(freedom, used)])
        after = fit_values(terms, seen, pooling, before, limits[:, 0], limits[:, 1:], bias_spread)
        # A value of exactly 0 would hide its term from the next round.
        after = np.where(np.abs(after) < 0.01, np.sign(before) * 0.01, after.round(DECIMALS))
        values = dict(zip(places, after.tolist(), strict=True))
        entries = tuple(
            entry._replace(value=values[key]) if (key := _key(entry)) in values else entry
            for entry in start
        )
        analyzer = analyzer.with_entries(entries)
    counts = np.bincount(terms.entries, terms.slopes != 0, len(used)).astype(int).tolist()
    examples = _examples(terms, after - before, seen.grades, docs)
    return analyzer, [
        Fitted(entry, entry._replace(value=values[key]), counts[place], examples.get(place))
        for entry, (key, place) in zip(used, places.items(), strict=True)
    ]


def _key(entry: Entry) -> tuple:
    """Return what a term and its base forms share, which have one value."""
    return entry.term, entry.of, entry.value, entry.rank // RANKS_PER_LEXICON


def _examples(
    terms: Occurrences, changes: np.ndarray, grades: np.ndarray, docs: Sequence[Doc]
) -> dict[int, int]:
    """Find for each entry a short text whose rating speaks for its change."""
    lengths = np.array([len(doc) for doc in docs])
    support = np.sign(changes[terms.entries] * terms.slopes) * np.sign(grades[terms.texts] - 2)
    order = np.lexsort((-lengths[terms.texts], support))
    order = order[terms.slopes[order] > 0]
    return dict(zip(terms.entries[order].tolist(), terms.texts[order].tolist(), strict=True))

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
    """The Analyzer with fitted values, and what became of each entry.

    Some rules look at a term's sign or strength, so each round runs them again on the new values.
    """
    if analyzer.preset.by_sentence:
        raise InputError("values can be fitted only through the default preset")
    pooling = Pooling(analyzer.scale.smoothing, analyzer.damping)
    start = analyzer.entries
    # A term and its base forms share one value.
    keys: dict[tuple, int] = {}
    places = [
        keys.setdefault((e.term, e.of, e.value, e.rank // RANKS_PER_LEXICON), len(keys))
        for e in start
    ]
    firsts = np.unique(places, return_index=True)[1]
    priors = np.array([start[first].value for first in firsts])
    limits = np.array([freedom(start[first]) for first in firsts])
    for _ in range(rounds):
        numbers = dict(zip(analyzer.entries, places, strict=True))
        rows = [
            (text, numbers[term.entry], term.slope, term.value - term.slope * term.prior)
            if term.entry
            else (text, 0, 0.0, term.value)
            for text, term in terms_of(analyzer, docs)
        ]
        table = np.array(rows).reshape(-1, 4)
        terms = Occurrences(
            table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2].copy(), table[:, 3].copy()
        )
        values = fit_values(terms, seen, pooling, priors, limits[:, 0], limits[:, 1:], bias_spread)
        # A value of exactly 0 would hide its term from the next round.
        values = np.where(
            np.abs(values) < 0.01, np.sign(priors) * 0.01, values.round(DECIMALS)
        ).tolist()
        entries = [
            entry._replace(value=values[place]) for entry, place in zip(start, places, strict=True)
        ]
        analyzer = analyzer.with_entries(entries)
    counts = np.bincount(terms.entries, terms.slopes != 0, len(priors)).astype(int).tolist()
    examples = _examples(terms, np.array(values) - priors, seen.grades, docs)
    return analyzer, [
        Fitted(start[i], entries[i], counts[place], examples.get(place))
        for place, i in enumerate(firsts)
    ]


def _examples(
    terms: Occurrences, changes: np.ndarray, grades: np.ndarray, docs: Sequence[Doc]
) -> dict[int, int]:
    """For each entry, a short text whose rating speaks for its change."""
    lengths = np.array([len(doc) for doc in docs])
    support = np.sign(changes[terms.entries] * terms.slopes) * np.sign(grades[terms.texts] - 2)
    order = np.lexsort((-lengths[terms.texts], support))
    order = order[terms.slopes[order] > 0]
    return dict(zip(terms.entries[order].tolist(), terms.texts[order].tolist(), strict=True))

"""Collect the n-grams that GINS learns from, and put what it learns into a grammar."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from ..sentiment.analyzer import Analyzer
from ..sentiment.rules.gins import intensifiers_before
from ..sentiment.rules.scope import negator_in_window
from .gins import NGram, coefficients
from .parsed import trees
from .rated import Model, Rated


def ngram_stars(
    analyzer: Analyzer, docs: Sequence[Doc], stars: np.ndarray
) -> tuple[dict[NGram, list[float]], dict[str, float]]:
    """Return the stars of the texts that have each n-gram un-negated, and each word's value."""
    ratings, values = defaultdict(list), {}
    for batch, numbers in trees(analyzer, docs):
        for sentence in analyzer.sentences(batch.tree):
            for term in sentence.terms.values():
                before = intensifiers_before(sentence, term)
                start = before[-1].tokens.start if before else term.start
                if term.entry and not negator_in_window(sentence.triggers, start):
                    values[term.entry.term] = term.entry.value
                    ngram = (term.entry.term, *(trigger.key for trigger in before))
                    for length in range(1, len(ngram) + 1):
                        ratings[ngram[:length]].append(float(stars[numbers[term.node]]))
    return dict(ratings), values


def learn_intensifiers(
    analyzer: Analyzer, docs: Sequence[Doc], stars: np.ndarray, seed: int
) -> Analyzer:
    """Return the Analyzer with learned coefficients for its degree words."""
    grammar = analyzer.grammar
    priors = {w: pair for w, pair in grammar.factors.items() if "degree" in grammar.roles[w]}
    learned = coefficients(*ngram_stars(analyzer, docs, stars), priors, seed)
    degree = {word: list(pair) for word, pair in learned.items()}
    return replace(analyzer, grammar=grammar.with_parts(degree=degree))


def learn_gins(model: Model, train: Rated, *, seed: int) -> Model:
    before = model.analyzer.grammar.factors
    analyzer = learn_intensifiers(model.analyzer, train.docs, train.stars, seed)
    rows: list[tuple] = [
        (word, *pair, *(round(factor, 3) for factor in before[word]))
        for word, pair in analyzer.grammar.factors.items()
        if abs(pair[0] - before[word][0]) + abs(pair[1] - before[word][1]) > 0.005
    ]
    rows.sort(key=lambda row: -abs(row[1] - row[3]))
    columns = "intensifier", "first", "second", "first before", "second before"
    return model._replace(analyzer=analyzer, changes=[columns, *rows])

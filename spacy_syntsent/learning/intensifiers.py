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


def ngram_stars(
    analyzer: Analyzer, docs: Sequence[Doc], stars: np.ndarray
) -> tuple[dict[NGram, list[float]], dict[str, float]]:
    """The stars of the texts that have each n-gram un-negated, and the value of each word."""
    found, values = defaultdict(list), {}
    for batch, numbers in trees(analyzer, docs):
        for sentence in analyzer.sentences(batch.tree):
            for term in sentence.terms.values():
                before = intensifiers_before(sentence, term)
                start = before[-1].tokens.start if before else term.start
                if term.entry and not negator_in_window(sentence.triggers, start):
                    values[term.entry.term] = term.entry.value
                    ngram = (term.entry.term, *(trigger.key for trigger in before))
                    for length in range(1, len(ngram) + 1):
                        found[ngram[:length]].append(float(stars[numbers[term.node]]))
    return dict(found), values


def learn_intensifiers(
    analyzer: Analyzer, docs: Sequence[Doc], stars: np.ndarray, seed: int
) -> Analyzer:
    """The Analyzer with learned coefficients for its degree words."""
    grammar = analyzer.grammar
    priors = {
        word: pair for word, pair in grammar.factors.items() if "degree" in grammar.roles[word]
    }
    learned = coefficients(*ngram_stars(analyzer, docs, stars), priors, seed)
    degree = {word: list(pair) for word, pair in learned.items()}
    return replace(analyzer, grammar=grammar.with_parts(degree=degree))

"""Collect the n-grams that GINS learns from, and put what it learns into a grammar."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..jobs.scorer import rules_of
from ..sentiment.rules.gins import intensifiers_before
from ..sentiment.rules.scope import negators_in_window
from .gins import NGram, coefficients
from .parsed import trees


def ngram_stars(
    nlp: Language, docs: Sequence[Doc], stars: np.ndarray
) -> tuple[dict[NGram, list[float]], dict[str, float]]:
    """The stars of the texts that have each n-gram un-negated, and the value of each word."""
    _, engine = rules_of(nlp).prepare()
    found, values = defaultdict(list), {}
    for batch, numbers in trees(nlp, docs):
        for sentence in engine.sentences(batch.tree):
            for term in sentence.terms.values():
                before = intensifiers_before(sentence, term)
                start = before[-1].tokens.start if before else term.start
                if term.entry and not negators_in_window(sentence, start, term.node):
                    values[term.entry.term] = term.entry.value
                    ngram = (term.entry.term, *(trigger.key for trigger in before))
                    for length in range(1, len(ngram) + 1):
                        found[ngram[:length]].append(float(stars[numbers[term.node]]))
    return dict(found), values


def learn_intensifiers(
    nlp: Language, docs: Sequence[Doc], stars: np.ndarray, seed: int
) -> dict[str, tuple[float, float]]:
    """Give the pipeline learned coefficients, and return them."""
    rules: Any = rules_of(nlp)
    grammar = rules.prepare()[1].lexicon.grammar
    priors = {
        word: pair for word, pair in grammar.factors.items() if "degree" in grammar.roles[word]
    }
    learned = coefficients(*ngram_stars(nlp, docs, stars), priors, seed)
    rules.set_tables(
        grammar={**rules.grammar, "degree": {word: list(pair) for word, pair in learned.items()}}
    )
    return learned

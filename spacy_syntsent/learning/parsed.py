"""Texts that are parsed once, and can then be scored by many Analyzers."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..results.trees import TreeBatch, read_trees
from ..sentiment.analyzer import Analyzer
from ..sentiment.scale import denominator
from ..sentiment.terms import Term

_BATCH = 500


def parsing_pipes(nlp: Language) -> list[str]:
    """Not the components that score, or that merge the tokens which the rules read."""
    metas = {name: nlp.get_pipe_meta(name) for name in nlp.pipe_names}
    scoring = "sentiment_rules", "sentiment_classifier"
    return [
        name for name, meta in metas.items() if not (meta.retokenizes or meta.factory in scoring)
    ]


def parse(nlp: Language, texts: Iterable[str]) -> list[Doc]:
    return list(nlp.pipe(texts, disable=set(nlp.pipe_names) - set(parsing_pipes(nlp))))


def trees(analyzer: Analyzer, docs: Sequence[Doc]) -> Iterator[tuple[TreeBatch, np.ndarray]]:
    """Batches, each with the number of the Doc of each word."""
    first = 0
    for group in minibatch(docs, _BATCH):
        batch = read_trees(group, analyzer)
        yield batch, first + np.repeat(np.arange(len(group)), np.diff(batch.edges))
        first += len(group)


def terms_of(analyzer: Analyzer, docs: Sequence[Doc]) -> Iterator[tuple[int, Term]]:
    """Every term after the rules, with the number of its Doc."""
    for batch, numbers in trees(analyzer, docs):
        for term in analyzer.score(batch.tree):
            yield numbers.item(term.node), term


def polarities(analyzer: Analyzer, docs: Sequence[Doc]) -> np.ndarray:
    """What `doc._.polarity` would be, without the cost of storing the explanations."""
    totals = np.zeros((len(docs), 2)).tolist()
    for number, term in terms_of(analyzer, docs):
        totals[number][0] += term.value
        totals[number][1] += term.weight
    smoothing = analyzer.scale.smoothing
    return np.array([value / denominator(smoothing, value, weight) for value, weight in totals])

"""Texts that are parsed once, and can then be scored under many lexicons."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..jobs.scorer import rules_of
from ..loading import RULES
from ..results.trees import TreeBatch
from ..sentiment.scale import denominator
from ..sentiment.terms import Term

_BATCH = 500


def parse(nlp: Language, texts: Iterable[str]) -> list[Doc]:
    return list(nlp.pipe(texts, disable=[RULES]))


def trees(nlp: Language, docs: Sequence[Doc]) -> Iterator[tuple[TreeBatch, np.ndarray]]:
    """Batches under the pipeline's present tables, each with the number of the Doc of each word."""
    read, _ = rules_of(nlp).prepare()
    first = 0
    for group in minibatch(docs, _BATCH):
        batch = read(group)
        yield batch, first + np.repeat(np.arange(len(group)), np.diff(batch.edges))
        first += len(group)


def terms_of(nlp: Language, docs: Sequence[Doc]) -> Iterator[tuple[int, Term]]:
    """Every term after the rules, with the number of its Doc."""
    _, engine = rules_of(nlp).prepare()
    for batch, numbers in trees(nlp, docs):
        owners: Any = numbers.tolist()
        for term in engine.score(batch.tree):
            yield owners[term.node], term


def polarities(nlp: Language, docs: Sequence[Doc]) -> np.ndarray:
    """What `doc._.polarity` would be, without the cost of storing the explanations."""
    totals = np.zeros((len(docs), 2)).tolist()
    for number, term in terms_of(nlp, docs):
        totals[number][0] += term.value
        totals[number][1] += term.weight
    smoothing = rules_of(nlp).scale.smoothing
    return np.array([value / denominator(smoothing, [value], [weight]) for value, weight in totals])

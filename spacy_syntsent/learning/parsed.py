"""Texts that are parsed once, and can then be scored by many Analyzers."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc
from spacy.util import minibatch

from ..results.analysis import Analysis
from ..results.scoring import score_trees
from ..results.trees import TreeBatch, read_trees
from ..sentiment.analyzer import Analyzer
from ..sentiment.terms import Term

BATCH = 500


def trees(analyzer: Analyzer, docs: Sequence[Doc]) -> Iterator[tuple[TreeBatch, np.ndarray]]:
    """Yield batches, each with the number of the Doc of each word."""
    first = 0
    for group in minibatch(docs, BATCH):
        batch = read_trees(group, analyzer.words)
        yield batch, first + np.repeat(np.arange(len(group)), np.diff(batch.tree.texts))
        first += len(group)


def terms_of(analyzer: Analyzer, docs: Sequence[Doc]) -> Iterator[tuple[int, Term]]:
    """Yield every term after the rules, with the number of its Doc."""
    for number, analysis in enumerate(analyses(analyzer, docs)):
        for term in analysis.terms:
            yield number, term


def analyses(analyzer: Analyzer, docs: Sequence[Doc]) -> Iterator[Analysis]:
    for group in minibatch(docs, BATCH):
        yield from score_trees(read_trees(group, analyzer.words), analyzer)

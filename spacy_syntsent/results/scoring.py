"""Apply an Analyzer to the trees of parsed Docs."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from spacy.attrs import DEP, IDX

from ..errors import InputError
from ..sentiment.analyzer import Analyzer
from .analysis import Analysis
from .labels import read_labels
from .trees import TreeBatch


def score_trees(
    batch: TreeBatch, analyzer: Analyzer, texts: Sequence[str] = (), lean: int = 0
) -> list[Analysis]:
    """Return an Analysis for each Doc. It can quote only if it is given the Doc's text."""
    tree, tokens, places = batch
    docs = tokens.docs
    if analyzer.preset.needs_tree and not tokens[DEP][places].all():
        raise InputError(
            "sentiment_rules needs a parser before it, such as head_tagger and head_decoder, or "
            'else preset="window"'
        )
    if analyzer.uses_context:
        tree.labels = read_labels(docs, tree)
    terms, offsets = analyzer.score(tree, lean), tokens[IDX][places].tolist()
    nodes = [term.node for term in terms]
    cuts = pairwise([bisect_left(nodes, edge) for edge in tree.texts])
    classes, scale = analyzer.grammar.classes, analyzer.scale
    parts = zip(pairwise(tree.texts), cuts, texts or [""] * len(docs), strict=True)
    return [
        Analysis(tree, start, stop, terms[first:last], classes, scale, text, offsets)
        for (start, stop), (first, last), text in parts
    ]

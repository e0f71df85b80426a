"""Apply an Analyzer to parsed Docs, and put its terms in the form that is stored."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from spacy.attrs import DEP, IDX
from spacy.tokens import Doc

from ..errors import InputError
from ..sentiment.analyzer import Analyzer
from .analysis import Analysis
from .trees import read_trees


def score_docs(
    docs: Sequence[Doc], analyzer: Analyzer, texts: Sequence[str] = (), lean: int = 0
) -> list[Analysis]:
    """An Analysis for each Doc. It can quote only if it is given the Doc's text."""
    tree, tokens, places = read_trees(docs, analyzer)
    if analyzer.preset.needs_tree and not tokens[DEP][places].all():
        raise InputError(
            "sentiment_rules needs a parser before it, such as head_tagger and head_decoder, or "
            'else preset="window"'
        )
    terms, offsets = analyzer.score(tree, lean), tokens[IDX][places].tolist()
    nodes = [term.node for term in terms]
    cuts = pairwise([bisect_left(nodes, edge) for edge in tree.texts])
    classes, scale = analyzer.grammar.classes, analyzer.scale
    return [
        Analysis(tree, start, stop, terms[first:last], classes, scale, text, offsets)
        for (start, stop), (first, last), text in zip(
            pairwise(tree.texts), cuts, texts or [""] * len(docs), strict=True
        )
    ]


def stored_terms(analysis: Analysis) -> list[tuple]:
    """Its StoredTerms, as plain tuples."""
    words, starts, found = analysis.tree.words, analysis.offsets, []
    for term in analysis.terms:
        node, last = term.node, term.stop - 1
        # The collector never looks at a tuple that holds only tuples and plain values.
        steps = [
            (rule, tuple([(starts[i], starts[i] + len(words[i].text)) for i in nodes]), old, new)
            for rule, nodes, old, new in term.steps
        ]
        found.append(
            (
                starts[node],
                words[node].text,
                term.value,
                term.weight,
                term.prior,
                starts[term.start],
                starts[last] + len(words[last].text),
                term.entry.term if term.entry else "",
                tuple(steps),
                term.names_a_thing,
            )
        )
    return found

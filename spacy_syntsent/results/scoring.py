"""Apply an Analyzer to parsed Docs, and put its terms in the form that is stored."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.attrs import DEP, IDX
from spacy.tokens import Doc

from ..errors import InputError
from ..sentiment.analyzer import Analyzer
from .trees import read_trees


def terms_by_doc(docs: Sequence[Doc], analyzer: Analyzer) -> list[list[tuple]]:
    """Each Doc's StoredTerms, as plain tuples."""
    tree, tokens, places, edges = read_trees(docs, analyzer)
    if analyzer.preset.needs_tree and not tokens[DEP][places].all():
        raise InputError('sentiment_rules needs a parser before it, or else preset="window"')
    words, starts = tree.words, tokens[IDX][places].tolist()
    found: list[list[tuple]] = [[] for _ in docs]
    for term in analyzer.score(tree):
        node, last = term.node, term.stop - 1
        steps = [
            (rule, [(starts[i], starts[i] + len(words[i].text)) for i in nodes], before, after)
            for rule, nodes, before, after in term.steps
        ]
        found[bisect_right(edges, node) - 1].append(
            (
                starts[node],
                words[node].text,
                term.value,
                term.weight,
                term.prior,
                starts[term.start],
                starts[last] + len(words[last].text),
                term.entry.term if term.entry else "",
                steps,
            )
        )
    for terms in found:
        terms.sort()
    return found

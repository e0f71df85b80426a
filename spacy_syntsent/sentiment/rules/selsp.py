"""The rules of Imran, Kellert and Gómez-Rodríguez (SELSP), on a fifth of their scale."""

from collections import defaultdict

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term
from .degree import degree_words

_AVERAGED = frozenset({"conj", "advcl", "ccomp", "acl", "parataxis", "csubj"})


@rule("degree", triggers="degree")
def intensify(sentence: Sentence) -> None:
    """A word of weight b multiplies by 1 + b, and two together have the weight b2 × (1 + b1)."""
    for term in list(sentence.terms.values()):
        if triggers := degree_words(sentence, term)[:2]:
            weight, *outer = (sentence.grammar.factors[trigger.key][0] - 1 for trigger in triggers)
            tokens = [token for trigger in triggers for token in sentence.use(trigger)]
            term.scale("intensifier", tokens, 1 + weight * (1 + sum(outer)))


@rule("average", emphasis=True)
def _average(sentence: Sentence, terms: list[Term], head: int, count: int) -> None:
    """A head's value is the mean of its own and those of its clauses and conjuncts."""
    for term in terms:
        term.scale("average", [head], 1 / count)


@rule(
    "composition", roles="negator contrast", weights={"shift": 0.8, "but": 1.25}, parts=[_average]
)
def compose_heads(sentence: Sentence) -> None:
    """Give each head one value, bottom-up, made of the terms below it."""
    heads = sentence.tree.heads
    waiting: dict[int, int] = defaultdict(int)  # how many scored children a word still waits for
    for node in sentence.terms:
        if node not in waiting:
            waiting[node] = 0
            while heads[node] != node:
                node, known = heads[node], heads[node] in waiting
                waiting[node] += 1
                if known:
                    break
    below: dict[int, dict[int, list[Term]]] = defaultdict(dict)
    ready = [node for node, count in waiting.items() if not count]
    while ready:
        node = ready.pop()
        # A term that long chains of averaging have left with next to nothing is not carried on.
        terms = [t for t in _compose(sentence, node, below.pop(node, {})) if abs(t.value) > 1e-9]
        if (head := heads[node]) != node:
            below[head][node] = terms
            waiting[head] -= 1
            if not waiting[head]:
                ready.append(head)


def _compose(sentence: Sentence, node: int, below: dict[int, list[Term]]) -> list[Term]:
    relations = sentence.tree.relations
    own = [sentence.terms[node]] if node in sentence.terms else []
    children = sorted(child for child, terms in below.items() if terms)
    # The last scored child takes the place of the head's value.
    for child in children:
        if relations[child] not in _AVERAGED:
            for term in own:
                term.scale("replaced", [child], 0.0)
            own = below[child]
    if own and (negator := sentence.modifier(node, "negator")):
        total = sum(term.value for term in own)
        shift = sentence.weights["shift"] * (-1 if total > 0 else 1)
        for term in own:
            term.shift("negation", negator.tokens, shift / len(own))
    parts = [*filter(None, [own, *(below[c] for c in children if relations[c] in _AVERAGED)])]
    terms = [term for part in parts for term in part]
    if len(parts) > 1:
        _average(sentence, terms, node, len(parts))
    if contrast := sentence.modifier(node, "contrast"):
        for term in terms:
            term.scale("contrast", contrast.tokens, sentence.weights["but"])
    return terms

"""Answers to a question that leans, such as "What should improve?".

There a bare "Parking" complains, "Better pay" complains too, and "Nothing" does not.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from ..tables.words import Word
from ..terms import CLEAR_OPINION, Term
from ..tree import MAX_REACH, Tree

CLASSES = "more", "no_answer"
LEAN = "lean"  # the name of its steps
SIGNS = {"negative": -1, "positive": 1}

_VALUE = 0.35
_SURE = 0.9  # the tagger's least chance for an opinion that goes against the question
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "ADV", "X"})
_LISTED = frozenset({"conj", "appos", "list", "parataxis"})

Classes = Mapping[str, frozenset[str]]


def apply_lean(
    tree: Tree, terms: list[Term], classes: Classes, sign: int, boilerplate: np.ndarray
) -> list[Term]:
    """Return the terms, with one for each item of an answer that states no opinion of its own."""
    by_sentence = defaultdict(list)
    for term in terms:
        by_sentence[tree.sentences[term.node]].append(term)
    result = []
    for number, edges in enumerate(pairwise(tree.edges)):
        words, said = range(*edges), by_sentence[number]
        if not boilerplate[words.start]:
            said = _lean_sentence(tree, words, said, classes, sign)
        result += said
    return result


def _lean_sentence(
    tree: Tree, words: range, terms: list[Term], classes: Classes, sign: int
) -> list[Term]:
    """The tagger does not know the question, so it has no say where the question has one."""
    declines = _is_no_answer(tree, words)
    is_bare = any(tree.heads[node] == node and _is_bare(tree, node) for node in words)
    terms = [term for term in terms if not _gives_way(term, sign, declines or is_bare)]
    for term in terms if declines else ():
        # "No comment" misses nothing, and "nope" blames nothing.
        if "no_answer" in tree.words[term.node].classes and (term.entry is None or term.value < 0):
            term.scale(LEAN, [], 0.0)
    if not declines:
        terms = _lean_items(tree, words, terms, classes, sign)
    if tree.labels and (declines or any(term.has_step(LEAN) for term in terms)):
        tree.labels.forget(tree.sentences[words.start], tree.edges)
    return terms


def _gives_way(term: Term, sign: int, is_bare: bool) -> bool:
    """Tell a term of the tagger's that only stands for a want, as on "more training"."""
    if not term.reading or not term.is_from_context:
        return False
    return is_bare or (term.value * sign < 0 and term.reading.confidence < _SURE)


def _is_no_answer(tree: Tree, words: range) -> bool:
    """A pronoun says something only as the whole answer: "Everything"."""
    roots = (i for i in words if tree.heads[i] == i and tree.words[i].pos == "PRON")
    said = (tree.words[i] for i in (*roots, *(i for i in words if tree.words[i].pos in _CONTENT)))
    return all(_says_nothing(word) or word.skippable for word in said)


def _says_nothing(word: Word) -> bool:
    return "no_answer" in word.classes or len(word.form) < 2 or not word.form[0].isalpha()


def _lean_items(
    tree: Tree, words: range, terms: list[Term], classes: Classes, sign: int
) -> list[Term]:
    by_node = {term.node: term for term in terms}
    by_item = defaultdict(list)
    for term in terms:
        by_item[tree.highest(term.node, lambda node, *_: _is_listed(tree, node))].append(term)
    for item in _items(tree, words):
        said = by_item[item]
        for term in said:
            if term.value * sign < 0 and _is_only_named(tree, item, term, classes, sign):
                term.assign(LEAN, [], sign * max(abs(term.value), _VALUE))
        is_word = tree.words[item].pos in _CONTENT or not tree.children(item, *_LISTED)
        # "No queues" and "it was fine" deny that there is a complaint, however faintly.
        declines = sign < 0 and any(_declines(tree, item, term) for term in said)
        if is_word and not declines and all(abs(term.value) < CLEAR_OPINION for term in said):
            node = _named_by(tree, item, words)
            term = by_node.setdefault(node, Term(node, node + 1, node, None, 0.0, 0.0, 0.0))
            if abs(term.value) < CLEAR_OPINION:
                term.assign(LEAN, [], sign * _VALUE)
    return list(by_node.values())


def _declines(tree: Tree, item: int, term: Term) -> bool:
    praises = term.steps[-1].before > 0 if term.reading else term.value > 0
    is_verdict = term.node == item and tree.words[item].pos in ("ADJ", "INTJ")
    return praises and (term.negated or is_verdict)


def _named_by(tree: Tree, item: int, words: range) -> int:
    """The item itself, or "pay" in "Nothing but the pay"."""
    if tree.words[item].pos == "VERB" or not _says_nothing(tree.words[item]):
        return item
    after = range(item + 1, min(item + MAX_REACH, words.stop))
    nouns = (node for node in after if tree.words[node].pos in ("NOUN", "PROPN"))
    return next((node for node in nouns if not _says_nothing(tree.words[node])), item)


def _items(tree: Tree, words: range) -> Iterator[int]:
    """A sentence's root, and the other nouns of a list that has no verb."""
    return (node for node in words if tree.heads[node] == node or _is_listed(tree, node))


def _is_listed(tree: Tree, node: int) -> bool:
    if tree.relations[node] not in _LISTED or tree.words[node].pos not in ("NOUN", "PROPN"):
        return False
    arcs = list(tree.climb(node))
    return all(relation in _LISTED for _, relation, _ in arcs) and _is_bare(tree, arcs[-1][2])


def _is_bare(tree: Tree, node: int) -> bool:
    return not tree.children(node, "nsubj", "cop") and "Mood=Ind" not in tree.features[node]


def _is_only_named(tree: Tree, item: int, term: Term, classes: Classes, sign: int) -> bool:
    """A good thing that is listed as a want: "cleanliness", "better pay", "add free parking"."""
    if not _is_bare(tree, item) or term.negated:
        return False
    word = tree.words[term.node]
    if sign > 0:
        return word.pos == "NOUN" and abs(term.value) < _VALUE and not term.shifted
    compared = "Degree=Cmp" in tree.features[term.node] or word.derivation == "comparative"
    compared = compared or any(tree.form(term.node, k) in classes["more"] for k in (-1, 0))
    asked = tree.words[item].pos == "VERB" and term.stop - term.start == 1
    asked = asked and (term.node != item or "no_answer" in word.classes)  # "mejorar el wifi"
    return compared or asked or word.pos == "NOUN" or bool(term.kind and term.entry is None)

"""The clause that a word is in."""

from ..tree import Tree

OPENING = frozenset({"conj", "parataxis", "advcl", "list"})
_MOST_QUOTED = 30  # words
_LEFT_OUT = "PUNCT", "CCONJ"  # at the ends of a clause


def clause_of(tree: Tree, node: int) -> int:
    """Return the head of a word's clause."""

    def opens(child: int, relation: str, _: int) -> object:
        # A predicate with no subject of its own goes on about the same thing.
        is_verb = relation != "conj" and tree.words[child].pos == "VERB"
        return relation in OPENING and (is_verb or tree.children(child, "nsubj"))

    return tree.highest(node, opens)


def clause_around(tree: Tree, node: int) -> tuple[range, int]:
    """Return the words of a word's clause, with those that it governs, and the clause's head."""
    clause, sentence = clause_of(tree, node), tree.sentence(node)
    head = clause if abs(clause - node) < _MOST_QUOTED // 2 else node

    def is_within(word: int) -> bool:
        own = clause_of(tree, word)
        is_adverbial = tree.relations[own] == "advcl"
        return own == clause or (is_adverbial and clause_of(tree, tree.heads[own]) == clause)

    start, stop = min(head, node), max(head, node) + 1
    while start > max(sentence.start, stop - _MOST_QUOTED // 2) and is_within(start - 1):
        start -= 1
    while stop < min(sentence.stop, start + _MOST_QUOTED) and is_within(stop):
        stop += 1
    while start < min(head, node) and tree.words[start].pos in _LEFT_OUT:
        start += 1
    while stop - 1 > max(head, node) and tree.words[stop - 1].pos in _LEFT_OUT:
        stop -= 1
    return range(start, stop), head

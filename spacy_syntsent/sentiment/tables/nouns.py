"""What is known of nouns, and which noun a word is said of."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...spelling import fold
from ..tree import MAX_CLIMB, Tree

CLASSES = "personal", "relative", "container"
PERSON = "person"  # the class of nouns that the grammar's `personal` pronouns are in

_NOMINAL = "NOUN", "PROPN", "PRON"
_LONGEST_COMPOUND = 3


class Noun(NamedTuple):
    noun: str
    classes: str  # joined by "|", the main one first
    more: int  # 1 if more of it is wanted, -1 if less is, or 0


@lru_cache(4096)
def names_in(cell: str) -> tuple[str, ...]:
    """The nouns or classes in a cell of a table."""
    return tuple(" ".join(name.split()) for name in fold(cell).replace(",", "|").split("|"))


class Nouns:
    """A table of nouns, indexed. Of two rows for one noun, the first counts."""

    def __init__(self, rows: Iterable[Noun]) -> None:
        self.rows = {fold(row.noun).replace("-", " "): row for row in reversed(list(rows))}
        self._in_compounds = {word for key in self.rows if " " in key for word in key.split()}

    def find(self, tree: Tree, node: int) -> Noun | None:
        """The row of a word, or of the longest compound that it heads: "battery life"."""
        word = tree.words[node]
        inner = self._in_compounds
        if word.is_in(inner) and (tree.form(node, -1) in inner or tree.form(node, 1) in inner):
            for length in range(_LONGEST_COMPOUND, 1, -1):
                for first in (1 - length, 0):
                    for own in (word.lemma, word.form):
                        forms = (
                            tree.form(node, k) if k else own for k in range(first, first + length)
                        )
                        if row := self.rows.get(" ".join(forms)):
                            return row
        if word.pos == "PRON":
            return Noun("", PERSON, 0) if "personal" in word.classes else None
        return self.rows.get(word.form) or self.rows.get(word.lemma)

    def names(self, tree: Tree, node: int) -> list[str]:
        """All that a word goes by, from the most particular to the most general."""
        word, row = tree.words[node], self.find(tree, node)
        own = [word.form, word.lemma]
        return [fold(row.noun), *own, *names_in(row.classes)] if row else own

    def said_of(self, tree: Tree, node: int) -> Iterator[int]:
        """An adjective's noun or subject; a verb's object, and then its subject."""
        for _ in range(MAX_CLIMB):
            head, relation = tree.heads[node], tree.relations[node]
            nominal = tree.words[head].pos in _NOMINAL and head != node
            if nominal and relation in ("amod", "compound", "det", "advmod", "nummod"):
                yield head
                return
            subjects = tree.children(node, "nsubj")
            for word in (*tree.children(node, "obj"), *subjects):
                if "relative" in tree.words[word].classes and nominal:
                    word = head  # "the soup, which was cold"
                elif "container" in tree.words[word].classes:
                    word = [word, *tree.children(word, "nmod")][-1]  # "a lot of the food"
                yield word
            if subjects or head == node:
                return
            if nominal and not (relation == "conj" and tree.children(head, "cop")):
                yield head  # "soup served cold"
                return
            if relation == "conj":  # it shares the first conjunct's subject, and not its object
                if subjects := tree.children(head, "nsubj"):
                    yield from subjects
                    return
                if tree.words[head].pos == "VERB":
                    return
            elif relation not in ("xcomp", "advmod", "advcl", "compound"):
                return
            node = head

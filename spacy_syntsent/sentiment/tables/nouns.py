"""What is known of nouns, and which noun a word is said of."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...spelling import fold
from ..tree import MAX_CLIMB, Tree

CLASSES = "personal", "relative", "container"
PERSON = "person"  # the class of nouns that the grammar's `personal` pronouns are in

_NOMINAL = "NOUN", "PROPN", "PRON"


class Noun(NamedTuple):
    noun: str
    classes: str  # joined by "|", the main one first
    more: int  # 1 if more of it is wanted, -1 if less is, or 0


_A_PERSON = Noun("", PERSON, 0)


@lru_cache(4096)
def names_in(cell: str) -> tuple[str, ...]:
    """Return the nouns or classes in a cell of a table."""
    return tuple(" ".join(name.split()) for name in fold(cell).replace(",", "|").split("|"))


class Nouns:
    """A table of nouns, indexed. Of two rows for one noun, the first counts."""

    def __init__(self, rows: Iterable[Noun]) -> None:
        self.rows = {fold(row.noun).replace("-", " "): row for row in reversed(list(rows))}
        self._in_compounds = {word for key in self.rows if " " in key for word in key.split()}

    def find(self, tree: Tree, node: int) -> Noun | None:
        """Return the row of a word, or of the longest compound that it heads: "battery life"."""
        word, inner = tree.words[node], self._in_compounds
        if (word.form in inner or word.lemma in inner) and (row := self._compound(tree, node)):
            return row
        if word.pos == "PRON":
            return _A_PERSON if "personal" in word.classes else None
        return self.rows.get(word.form) or self.rows.get(word.lemma)

    def _compound(self, tree: Tree, node: int) -> Noun | None:
        word, inner = tree.words[node], self._in_compounds
        before, after = tree.form(node, -1), tree.form(node, 1)
        if before not in inner and after not in inner:
            return None
        keys = (word.lemma,) if word.lemma == word.form else (word.lemma, word.form)
        earlier = f"{tree.form(node, -2)} {before} " if before in inner else ""
        later = f" {after} {tree.form(node, 2)}" if after in inner else ""
        for start, end in ((earlier, ""), ("", later), (f"{before} ", ""), ("", f" {after}")):
            for key in keys if start or end else ():
                if row := self.rows.get(start + key + end):
                    return row
        return None

    def names(self, tree: Tree, node: int) -> Sequence[str]:
        """Return all that a word goes by, from the most particular to the most general."""
        word, row = tree.words[node], self.find(tree, node)
        if row is None:
            return word.form, word.lemma
        return fold(row.noun), word.form, word.lemma, *names_in(row.classes)

    def said_of(self, tree: Tree, node: int) -> Iterator[int]:
        """Yield an adjective's noun or subject; a verb's object, and then its subject."""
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

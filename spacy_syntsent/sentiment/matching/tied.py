"""Entries that hold only when they are said of some nouns."""

from collections.abc import Sequence
from functools import lru_cache

from ..rule import rule
from ..sentence import Sentence
from ..tables.lexicon import Entry
from ..tables.nouns import names_in


@rule("said_of", distant=True)
def find_tied(sentence: Sentence, node: int, tied: Sequence[Entry]) -> tuple[int, Entry] | None:
    """An entry may hold only of some nouns: "cold soup", "cold beer". The most particular wins."""
    tree = sentence.tree
    nouns = list(sentence.nouns.said_of(tree, node))
    if not nouns and tree.form(node, -1) and tree.words[node - 1].pos == "NOUN":
        nouns = [node - 1]  # a fragment is often parsed wrongly: "walls thin"
    for noun in nouns:
        if entry := _most_particular(tied, sentence.nouns.names(tree, noun)):
            return noun, entry
    return None


def _most_particular(tied: Sequence[Entry], names: Sequence[str]) -> Entry | None:
    fitting = []
    for entry in tied:
        if not (said_of := _names(entry.of)).isdisjoint(names):
            fitting.append((entry.rank, min(map(names.index, said_of.intersection(names))), entry))
    return min(fitting)[2] if fitting else None


@lru_cache(4096)
def _names(cell: str) -> frozenset[str]:
    return frozenset(names_in(cell))

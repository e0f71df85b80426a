"""Lexicon entries, and the index that finds them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..spelling import fold
from .grammar import Grammar

GAP = "_"  # in a phrase, one to MAX_GAP other words
MAX_GAP = 3
RANKS_PER_LEXICON = 2  # its terms as they are written, and then their lemmas
ENTRIES, TRIGGER = 0, 1  # the keys under which a node of the phrase tree holds what ends there

# An opinion judges, an event is good or bad when it happens, and a thing can merely be named.
KINDS = OPINION, EVENT, THING = "", "event", "thing"

Node = dict[Any, Any]
Split = Callable[[str], list[str]]


class Entry(NamedTuple):
    term: str
    pos: str  # "" for any
    value: float
    rank: int = 0  # of the entries that match, the lowest rank wins
    base: str = ""  # if set, this form is matched in place of the term: "crash" for "crashes"
    kind: str = OPINION
    of: str = ""  # if set, it holds only when said of these nouns or classes, joined by "|"


class Lexicon:
    """Single words in dicts, and phrases in a tree of dicts, along with the grammar's phrases."""

    def __init__(self, entries: Iterable[Entry], grammar: Grammar, split: Split) -> None:
        self.grammar = grammar
        self.split = split
        self.words: dict[str, list[Entry]] = {}
        self.tied: dict[str, list[Entry]] = {}  # those that hold only of some nouns
        self.phrases: Node = {}
        # Every word that an entry or the grammar has, for mending a wrong lemma.
        self.vocabulary = {word for key in grammar.roles for word in key.split()}
        self.vocabulary.update(*grammar.classes.values())
        for entry in entries:
            keys = self.keys(entry.base or entry.term)
            self.vocabulary.update(keys)
            if len(keys) == 1:
                (self.tied if entry.of else self.words).setdefault(keys[0], []).append(entry)
            else:
                self._node(keys).setdefault(ENTRIES, []).append(entry)
        for key in [key for key in self.words if "ñ" in key and len(key) > 4]:
            self.words.setdefault(key.replace("ñ", "n"), self.words[key])
        for trigger in grammar.roles:
            if " " in trigger:
                self._node(self.keys(trigger))[TRIGGER] = trigger

    def keys(self, term: str) -> list[str]:
        """A term's words as the matcher sees them. Hyphens between words count as spaces."""
        spellings = self.grammar.spellings
        if term.replace(" ", "").isalpha():
            return [spellings.get(key, key) for key in fold(term).split()]
        keys = []
        for part in term.split():
            if part.replace("-", "").isalnum():
                words = [word for word in part.split("-") if word]
            else:
                words = [part] if GAP in part and part != GAP else self.split(part)
                if part[0].isalnum() and part[-1].isalnum():
                    words = [word for word in words if word != "-"]
            keys += [spellings.get(key, key) for key in map(fold, words)]
        return keys

    def find(self, keys: Iterable[str], pos: str) -> Entry | None:
        """The entry for a word that goes by these keys, of which earlier ones are preferred."""
        found: list[Entry] = []
        for key in keys:
            if key in self.words:
                found += _own_class_first(self.words[key], pos)
        return best_entry(found, pos) if found else None

    def find_phrase(self, keys: Sequence[str]) -> Entry | None:
        node = self.phrases
        for key in keys:
            node = node.get(key, {})
        return best_entry((e for e in node.get(ENTRIES, ()) if not e.of), "")

    def _node(self, keys: Sequence[str]) -> Node:
        node = self.phrases
        for key in keys:
            node = node.setdefault(key, {})
        return node


def best_entry(entries: Iterable[Entry], pos: str) -> Entry | None:
    return min((e for e in entries if e.pos in ("", pos) or not pos), key=_rank, default=None)


def _own_class_first(entries: Sequence[Entry], pos: str) -> Sequence[Entry]:
    return sorted(entries, key=lambda entry: entry.pos != pos) if len(entries) > 1 else entries


def _rank(entry: Entry) -> int:
    return entry.rank

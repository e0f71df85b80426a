"""Lexicon entries, and the index that finds them."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..memo import Memo
from ..spelling import fold
from .grammar import Grammar
from .sieve import GAP, Sieve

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


class LazyEntries(Sequence[Entry]):
    """Entries that can be indexed by their terms before they are made."""

    @abstractmethod
    def terms(self) -> list[str]: ...


class Branch(NamedTuple):
    """All that starts with one word."""

    words: list[Entry]
    tied: list[Entry]  # those that hold only of some nouns
    phrases: Node  # a tree of dicts, by each later word


_NOTHING = Branch([], [], {})


class Lexicon:
    """Entries and the grammar's phrases, by their first words.

    A text has few of those words, so each one's branch is built when it is first asked for.
    """

    def __init__(self, entries: Sequence[Entry], grammar: Grammar, split: Split) -> None:
        self.grammar = grammar
        self.split = split
        self._keys_of: Memo[str, list[str]] = Memo(self._split_part)
        self.sieve = Sieve()
        self._entries = entries
        self._triggers = [trigger for trigger in grammar.roles if " " in trigger]
        terms = (
            entries.terms()
            if isinstance(entries, LazyEntries)
            else [entry.base or entry.term for entry in entries]
        )
        # The places of the entries, and after them of the triggers, that start with each word.
        by_start: dict[str, list[int]] = defaultdict(list)
        for place, term in enumerate([*terms, *self._triggers]):
            by_start[term.partition(" ")[0]].append(place)
        self._items: dict[str, list[int]] = {}
        for start, places in by_start.items():
            plain = start.isascii() and start.isalpha() and start.islower()
            for key in [grammar.spellings.get(start, start)] if plain else self.keys(start)[:1]:
                self._items[key] = self._items[key] + places if key in self._items else places
        self._without_tilde = {
            k.replace("ñ", "n"): k for k in self._items if "ñ" in k and len(k) > 4
        }
        self._branches: dict[str, Branch] = {}
        # Every word that an entry or the grammar has, for mending a wrong lemma.
        words = set(" ".join([*terms, *grammar.roles]).replace("-", " ").split())
        self.vocabulary = set(fold(" ".join(words)).split()).union(*grammar.classes.values())

    def knows(self, key: str) -> bool:
        return key in self.vocabulary or key in self._items or key in self._without_tilde

    def branch(self, key: str) -> Branch:
        if key not in self._items and key not in self._without_tilde:
            return _NOTHING
        if (found := self._branches.get(key)) is None:
            found = self._branches[key] = self._build(key)
        return found

    def keys(self, term: str) -> list[str]:
        """A term's words as the matcher sees them. Hyphens between words count as spaces."""
        return [key for part in term.split() for key in self._keys_of[part]]

    def _split_part(self, part: str) -> list[str]:
        if len(part) == 1 or GAP in part:
            words = [part]
        elif part.replace("-", "").isalnum():
            words = [word for word in part.split("-") if word]
        else:
            words = self.split(part)
            if part[0].isalnum() and part[-1].isalnum():
                words = [word for word in words if word != "-"]
        return [self.grammar.spellings.get(key, key) for key in map(fold, words)]

    def find(self, keys: Iterable[str], pos: str) -> Entry | None:
        """The entry for a word that goes by these keys, of which earlier ones are preferred."""
        found: list[Entry] = []
        for key in keys:
            if entries := self.branch(key).words:
                found += _own_class_first(entries, pos)
        return best_entry(found, pos) if found else None

    def find_phrase(self, keys: Sequence[str]) -> Entry | None:
        node = self.branch(keys[0]).phrases if keys else {}
        for key in keys[1:]:
            node = node.get(key, {})
        return best_entry((e for e in node.get(ENTRIES, ()) if not e.of), "")

    def _build(self, first: str) -> Branch:
        branch = Branch([], [], {})
        count = len(self._entries)
        for place in self._items.get(first, ()):
            item = self._entries[place] if place < count else self._triggers[place - count]
            keys = self.keys(item if isinstance(item, str) else item.base or item.term)
            if len(keys) > 1:
                self.sieve.add(keys)
            node = branch.phrases
            for key in keys[1:]:
                node = node.setdefault(key, {})
            if isinstance(item, str):
                node[TRIGGER] = item
            elif len(keys) > 1:
                node.setdefault(ENTRIES, []).append(item)
            else:
                (branch.tied if item.of else branch.words).append(item)
        if not branch.words and first in self._without_tilde:
            branch.words.extend(self.branch(self._without_tilde[first]).words)
        return branch


def best_entry(entries: Iterable[Entry], pos: str) -> Entry | None:
    return min((e for e in entries if e.pos in ("", pos) or not pos), key=_rank, default=None)


def _own_class_first(entries: Sequence[Entry], pos: str) -> Sequence[Entry]:
    return sorted(entries, key=lambda entry: entry.pos != pos) if len(entries) > 1 else entries


def _rank(entry: Entry) -> int:
    return entry.rank

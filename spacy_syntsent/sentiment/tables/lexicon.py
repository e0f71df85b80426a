"""Lexicon entries, and the index that finds them."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...memo import Memo
from ...spelling import fold
from .grammar import Grammar
from .phrases import PhraseIndex
from .sieve import GAP

RANKS_PER_LEXICON = 2  # its terms as they are written, and then their lemmas

# An opinion judges, an event is good or bad when it happens, and a thing can merely be named.
KINDS = OPINION, EVENT, THING = "", "event", "thing"

_PLAIN = re.compile("[a-z _]+").fullmatch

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
    """The entries of one word."""

    words: Sequence[Entry]
    tied: Sequence[Entry]  # those that hold only of some nouns


class Phrase(NamedTuple):
    """What a run of words is."""

    entries: Sequence[Entry]
    trigger: str | None


_NOTHING = Branch((), ())


class Lexicon:
    """Entries and the grammar's phrases, by their first words.

    A text has few of those words, so each one's branch is built, and its phrases are indexed,
    when it is first asked for.
    """

    def __init__(self, entries: Sequence[Entry], grammar: Grammar, split: Split) -> None:
        self.grammar = grammar
        self.split = split
        self._keys_of: Memo[str, list[str]] = Memo(self._split_part)
        self.phrases = PhraseIndex[int]()
        self.phrase_of: Memo[tuple[int, ...], Phrase] = Memo(self._phrase)
        self._entries = entries
        triggers = [trigger for trigger in grammar.roles if " " in trigger]
        lazy = entries if isinstance(entries, LazyEntries) else None
        terms = lazy.terms() if lazy else [entry.base or entry.term for entry in entries]
        # An item's place is among the entries and, after them, the triggers.
        self._terms = (*terms, *triggers)
        by_start: dict[str, list[int]] = defaultdict(list)
        for place, term in enumerate(self._terms):
            by_start[term.partition(" ")[0]].append(place)
        self._items: dict[str, tuple[int, ...]] = {}
        for start, places in by_start.items():
            for key in self.keys(start)[:1]:
                self._items[key] = (*self._items.get(key, ()), *places)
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
        if (found := self._branches.get(key)) is None:
            if key not in self._items and key not in self._without_tilde:
                return _NOTHING
            found = self._branches[key] = self._build(key)
        return found

    def keys(self, term: str) -> list[str]:
        """A term's words as the matcher sees them. Hyphens between words count as spaces."""
        parts = term.split()
        if _PLAIN(term) and self.grammar.spellings.keys().isdisjoint(parts):
            return parts
        return [key for part in parts for key in self._keys_of[part]]

    def _split_part(self, part: str) -> list[str]:
        if len(part) == 1 or GAP in part:
            words = [part]
        elif part.replace("-", "").isalnum() and not part.removeprefix("-").isdigit():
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
        if len(keys) < 2:
            return None
        self.branch(keys[0])
        entries = self.phrase_of[self.phrases.get(keys)].entries
        return best_entry((entry for entry in entries if not entry.of), "")

    def _phrase(self, places: tuple[int, ...]) -> Phrase:
        count = len(self._entries)
        triggers = [self._terms[place] for place in places if place >= count]
        entries = tuple(self._entries[place] for place in places if place < count)
        return Phrase(entries, triggers[-1] if triggers else None)

    def _build(self, first: str) -> Branch:
        own = []
        for place in self._items.get(first, ()):
            if len(keys := self.keys(self._terms[place])) > 1:
                self.phrases.add(keys, place)
            elif place < len(self._entries):
                own.append(self._entries[place])
        words: Sequence[Entry] = tuple(entry for entry in own if not entry.of)
        if not words and first in self._without_tilde:
            words = self.branch(self._without_tilde[first]).words
        return (
            Branch(words, tuple(entry for entry in own if entry.of)) if own or words else _NOTHING
        )


def best_entry(entries: Iterable[Entry], pos: str) -> Entry | None:
    return min((e for e in entries if e.pos in ("", pos) or not pos), key=_rank, default=None)


def _own_class_first(entries: Sequence[Entry], pos: str) -> Sequence[Entry]:
    return sorted(entries, key=lambda entry: entry.pos != pos) if len(entries) > 1 else entries


def _rank(entry: Entry) -> int:
    return entry.rank

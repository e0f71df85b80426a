"""Lexicon entries, and the compiled table that finds them."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ...memo import Memo
from ...spelling import fold
from .grammar import Grammar
from .phrases import GAP, PhraseIndex

RANKS_PER_LEXICON = 2  # its terms as they are written, and then their lemmas

# An opinion judges, an event is good or bad when it happens, and a thing can merely be named.
KINDS = OPINION, EVENT, THING = "", "event", "thing"

_PLAIN = re.compile("[a-zñ0-9_]+").fullmatch

Split = Callable[[str], list[str]]


class Entry(NamedTuple):
    term: str
    pos: str  # "" for any
    value: float
    rank: int = 0  # of the entries that match, the lowest rank wins
    base: str = ""  # if set, this form is matched in place of the term: "crash" for "crashes"
    kind: str = OPINION
    of: str = ""  # if set, it holds only when said of these nouns or classes, joined by "|"
    by_user: bool = False  # whether it is from a user's lexicon, which the tagger never overrules


class LazyEntries(Sequence[Entry]):
    """Entries that can be indexed by their terms before they are made."""

    @abstractmethod
    def terms(self) -> list[str]: ...


class Listed(NamedTuple):
    """What the tables say of one word, or of one run of words."""

    entries: Sequence[Entry]  # those that hold anywhere
    tied: Sequence[Entry]  # those that hold only of some nouns
    trigger: str | None  # its key in the grammar's roles


class Lexicon:
    """Entries and the grammar's phrases, compiled into one trie.

    A text has few of the entries, so each is made when it is first asked for.
    """

    def __init__(self, entries: Sequence[Entry], grammar: Grammar, split: Split) -> None:
        self.grammar = grammar
        self.split = split
        self._keys_of: Memo[str, list[str]] = Memo(self._split_part)
        self._entries = entries
        self._triggers = [trigger for trigger in grammar.roles if " " in trigger]
        lazy = entries if isinstance(entries, LazyEntries) else None
        terms = lazy.terms() if lazy else [entry.base or entry.term for entry in entries]
        terms += self._triggers
        phrases = [term.lower() if term.isascii() else fold(term) for term in terms]
        words = set(chain.from_iterable(map(str.split, [*phrases, *grammar.roles])))
        # Most terms are their own keys. The others have a word that is cut or spelt otherwise.
        odd = {word for word in words if not _PLAIN(word)}.union(grammar.spellings)
        for place, is_plain in enumerate(map(odd.isdisjoint, map(str.split, phrases))):
            if not is_plain:
                phrases[place] = " ".join(self.keys(terms[place]))
        self.index = PhraseIndex(phrases)
        self.listings: Memo[int, Listed] = Memo(self._listing)  # by the index's states
        firsts = self.index.first_states
        self._without_tilde = {k.replace("ñ", "n"): k for k in firsts if "ñ" in k and len(k) > 4}
        # Every word that an entry or the grammar has, for mending a wrong lemma.
        parts = fold(" ".join(words)).replace("-", " ").split()
        self.vocabulary = set(parts).union(*grammar.classes.values())

    def knows(self, key: str) -> bool:
        is_listed = key in self.vocabulary or key in self.index.first_states
        return is_listed or key in self._without_tilde

    def listing(self, key: str) -> Listed:
        """Return what is listed for one word. People leave out the tilde of a longer one."""
        listing = self.listings[self.index.first_states.get(key, 0)]
        if key in self._without_tilde and not listing.entries:
            return listing._replace(entries=self.listing(self._without_tilde[key]).entries)
        return listing

    def keys(self, term: str) -> list[str]:
        """Return a term's words as the matcher sees them. Hyphens between words count as spaces."""
        return [key for part in term.split() for key in self._keys_of[part]]

    def find(self, keys: Iterable[str], pos: str) -> Entry | None:
        """Return the entry of a word that goes by these keys.

        The lowest rank wins, then the earliest key, then an entry for this very part of speech.
        """
        fitting = (
            ((entry.rank, place, entry.pos != pos), entry)
            for place, key in enumerate(keys)
            for entry in self.listing(key).entries
            if not pos or entry.pos in ("", pos)
        )
        return min(fitting, key=itemgetter(0), default=(None, None))[1]

    def find_phrase(self, keys: Sequence[str]) -> Entry | None:
        return best_entry(self.listings[self.index.state_of(keys)].entries) if keys[1:] else None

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

    def _listing(self, state: int) -> Listed:
        """The index has the entries first, and then the triggers."""
        entries: list[Entry] = []
        tied: list[Entry] = []
        trigger, count = None, len(self._entries)
        for place in self.index.phrases(state) if state else ():
            if place >= count:
                trigger = self._triggers[place - count]
            else:
                entry = self._entries[place]
                (tied if entry.of else entries).append(entry)
        return Listed(tuple(entries), tuple(tied), trigger)


def best_entry(entries: Iterable[Entry]) -> Entry | None:
    return min(entries, key=attrgetter("rank"), default=None)

"""A trie of phrases in arrays, which is followed along all the words of a batch at once."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np

GAP = "_"  # in a phrase, one to MAX_GAP other words
MAX_GAP = 3
MOST_SKIPPED = 3  # words in a row, inside a phrase
LONGEST_MATCH = 62  # words, which are the bits of one integer

_GAP_REACH = 3 * MAX_GAP  # tokens, since "five-year" is one word of a gap
_CHOICES = 2 * (MOST_SKIPPED + 1 + _GAP_REACH)  # the ways in which a match can take its next word
_END = "\n"
_NO_STATE = 0


class Spellings(NamedTuple):
    """The words of a batch as the trie needs them."""

    types: np.ndarray  # each word's type
    forms: list[str]  # of each type
    lemmas: list[str]
    skippable: np.ndarray  # for each word, whether a phrase may pass over it
    gap_widths: np.ndarray  # and what it takes up of a gap


Match = tuple[tuple[int, ...], int]  # its words, and the state that stands for their phrases


class PhraseIndex:
    """Phrases are known by their places in the list that it was made from.

    A state is a beginning of some phrase, and state `n` is reached by the edge `_edges[n - 1]`. An
    edge is one integer: the state that it leaves, times the number of keys, plus its key.
    """

    def __init__(self, phrases: Sequence[str]) -> None:
        """Each phrase is its keys, joined by spaces. A key matches a word's form or its lemma."""
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        keys = chain.from_iterable(f"{phrase} {_END}".split(" ") for phrase in phrases)
        ids = np.fromiter(map(self._ids.__getitem__, chain([_END, GAP], keys)), np.int64)[2:]
        self._ids.default_factory = None
        stops = np.flatnonzero(ids == 0)
        places = np.concatenate([[0], stops + 1])[:-1]
        states, levels = np.zeros(len(phrases), np.int64), [np.zeros(0, np.int64)]
        while (longer := np.flatnonzero(places < stops)).size:
            steps = states[longer] * len(self._ids) + ids[places[longer]]
            edges, taken = np.unique(steps, return_inverse=True)
            states[longer] = 1 + sum(map(len, levels)) + taken
            levels.append(edges)
            places += 1
        self._edges = np.concatenate([*levels, [np.iinfo(np.int64).max]])
        self._remainders = np.zeros(10 * len(self._edges) + 1, bool)
        self._remainders[self._edges % len(self._remainders)] = True
        # The phrases that end in state n are `_phrases[_firsts[n] : _firsts[n + 1]]`.
        counts = np.bincount(states, minlength=len(self._edges))
        self._phrases = array("q", np.argsort(states, kind="stable").astype(np.int64).tobytes())
        self._firsts = array("q", np.append(0, counts).cumsum(dtype=np.int64).tobytes())
        self._is_end = counts > 0
        self._goes_on = np.zeros(len(self._edges), bool)
        self._goes_on[self._edges[:-1] // len(self._ids)] = True
        self._goes_on[_NO_STATE] = False
        self._after_gap = self._step(np.arange(len(self._edges)), self._ids[GAP])
        self._openings = self._step(_NO_STATE, np.arange(len(self._ids)))
        # The state of each key that opens a phrase, or is one.
        pairs = zip(self._ids, self._openings.tolist(), strict=True)
        self.first_states = {key: state for key, state in pairs if state}

    def phrases(self, state: int) -> Sequence[int]:
        """Return the places of the phrases that end in a state."""
        return self._phrases[self._firsts[state] : self._firsts[state + 1]]

    def state_of(self, keys: Sequence[str]) -> int:
        """Return the state that exactly these keys lead to, or one that has no phrases."""
        state = self.first_states.get(keys[0], _NO_STATE)
        for key in keys[1:]:
            state = state and self._step(state, np.array([self._ids.get(key, 0)])).item()
        return state

    def find(
        self, words: Spellings, stops: np.ndarray, shortest: int = 1
    ) -> dict[int, list[Match]]:
        """Return the matches of at least `shortest` keys, by their first words.

        stops: for each word, where a phrase that starts there must have ended.
        Those of one word come in this order: forms before lemmas, nearer words before further
        ones, and words before gaps.
        """
        ids = map(self._ids.get, chain(words.forms, words.lemmas), repeat(0))
        keys = np.fromiter(ids, np.int64)
        keys = keys.reshape(2, -1)
        keys[1, keys[0] == keys[1]] = 0
        keys = keys[:, words.types]
        skippable, widths = words.skippable, words.gap_widths
        # Each of these arrays has one item for each match under way.
        states = self._openings[keys]
        by_lemma, starts = np.nonzero(states)
        states, lasts, taken = states[by_lemma, starts], starts, np.ones_like(starts)
        order, unit, ends = by_lemma.astype(float), 1.0, []
        for length in count(1):
            if length >= shortest:
                ended = self._is_end[states]
                ends.append((starts[ended], taken[ended], states[ended], order[ended]))
            if not (paths := np.flatnonzero(self._goes_on[states])).size:
                break
            limits = np.minimum(stops[starts], starts + LONGEST_MATCH)
            ways = self._ways_on(paths, states, lasts + 1, limits, skippable, widths)
            paths, lasts, states, choices = map(np.concatenate, zip(*ways, strict=True))
            states = self._step(states, keys[:, lasts])
            by_lemma, kept = np.nonzero(states)
            paths, lasts, states = paths[kept], lasts[kept], states[by_lemma, kept]
            unit /= _CHOICES
            starts, order = starts[paths], order[paths] + unit * (2 * choices[kept] + by_lemma)
            taken = taken[paths] | 1 << lasts - starts
        return _by_first_word(*map(np.concatenate, zip(*ends, strict=True))) if ends else {}

    def _ways_on(
        self,
        paths: np.ndarray,
        states: np.ndarray,
        nexts: np.ndarray,
        limits: np.ndarray,
        skippable: np.ndarray,
        widths: np.ndarray,
    ) -> list[tuple[np.ndarray, ...]]:
        """List the words that matches may take next: (match, word, state, number of the choice)."""
        ways: list[tuple[np.ndarray, ...]] = []
        gapped = paths[self._after_gap[states[paths]] > 0]
        for skipped in range(MOST_SKIPPED + 1):
            paths = paths[nexts[paths] + skipped < limits[paths]]
            places = nexts[paths] + skipped
            ways.append((paths, places, states[paths], np.full(len(paths), skipped)))
            if not (paths := paths[skippable[places]]).size:
                break
        if gapped.size:
            places = nexts[gapped, None] + np.arange(1, _GAP_REACH)
            used = widths.take(places - 1, mode="clip").cumsum(axis=1)
            fits = np.logical_and.accumulate(used <= MAX_GAP, axis=1)
            rows, columns = np.nonzero(fits & (places < limits[gapped, None]))
            after = self._after_gap[states[gapped[rows]]]
            ways.append((gapped[rows], places[rows, columns], after, MOST_SKIPPED + 1 + columns))
        return ways

    def _step(self, states: np.ndarray | int, keys: np.ndarray | int) -> np.ndarray:
        """Return the states that some keys lead to, with 0 where there is no such edge."""
        edges = np.asarray(states * len(self._ids) + keys)
        reached = np.zeros_like(edges)
        # Nine in ten are ruled out by their remainders, which is far quicker than a search.
        likely = self._remainders[edges % len(self._remainders)]
        edges = edges[likely]
        places = self._edges.searchsorted(edges)
        reached[likely] = (places + 1) * (self._edges[places] == edges)
        return reached


def gap_width(form: str, pos: str) -> int:
    """Return what a word takes up of a gap. None can hold punctuation other than a hyphen."""
    return -1 if form == "-" else 2 * _GAP_REACH if pos == "PUNCT" else 1


def _by_first_word(
    starts: np.ndarray, taken: np.ndarray, states: np.ndarray, order: np.ndarray
) -> dict[int, list[Match]]:
    ranked = np.lexsort((taken, order, starts))
    matches: dict[int, list[Match]] = {}
    for start, bits, state in np.stack([starts, taken, states], axis=1)[ranked].tolist():
        if bits == 0b11:  # by far the most
            words: tuple[int, ...] = start, start + 1
        else:
            words = tuple([start + offset for offset in _offsets(bits)])
        matches.setdefault(start, []).append((words, state))
    return matches


@cache
def _offsets(bits: int) -> list[int]:
    return [offset for offset in range(bits.bit_length()) if bits >> offset & 1]

"""A sentence's tree, drawn in strips that can wrap as the words of a line do."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..style import INK, NEUTRAL, SHIFTER, colour
from .account import Account

_LONGEST_WORD = 30  # characters
_LONGEST_ARC = 60  # words; a longer one is left out, as it would cross every strip of a long list
_LEVEL, _BELOW, _PADDING, _ARC_SHIFT = 11, 54, 12, 7  # pixels
_WORD_SIZE, _SMALL_SIZE = 15, 11


class _Word(NamedTuple):
    text: str
    relation: str
    note: str
    colour: str
    is_bold: bool

    @property
    def width(self) -> int:
        small = max(text_width(self.relation, _SMALL_SIZE), text_width(self.note, _SMALL_SIZE))
        return 2 * round((max(text_width(self.text, _WORD_SIZE), small) + _PADDING) / 2)


class _Arc(NamedTuple):
    foot: int  # in pixels, at the head
    tip: int  # at the dependent
    height: int
    colour: str


class Strip(NamedTuple):
    """Some words, each with its middle, and the arcs that pass above them."""

    left: int
    top: int
    width: int
    height: int
    words: list[tuple[int, _Word]]
    arcs: list[_Arc]


class TreeDrawing:
    def __init__(self, account: Account, sentence: Span) -> None:
        tokens = account.drawn(sentence)
        words = [_word(account, token) for token in tokens]
        self._edges = [0, *accumulate(word.width for word in words)]
        self._words = [(self._edges[i] + word.width // 2, word) for i, word in enumerate(words)]
        self._arcs: list[list[_Arc]] = [[] for _ in words]  # those above each word
        places = {token.i: place for place, token in enumerate(tokens)}
        pairs = [(place, places.get(token.head.i, place)) for place, token in enumerate(tokens)]
        levels = [0] * len(words)  # of the highest arc so far, between each word and the next
        for child, head in sorted(pairs, key=lambda pair: abs(pair[0] - pair[1])):
            first, last = sorted((child, head))
            if 0 < last - first <= _LONGEST_ARC:
                levels[first:last] = [max(levels[first:last]) + 1] * (last - first)
                foot = self._words[head][0] + (_ARC_SHIFT if child > head else -_ARC_SHIFT)
                ink = SHIFTER if tokens[child].i in account.shifters else NEUTRAL
                for above in self._arcs[first : last + 1]:
                    above.append(_Arc(foot, self._words[child][0], _LEVEL * levels[first] + 4, ink))

    def strips(self, width: int = 0) -> Iterator[Strip]:
        """Yield strips of as many words as fit the width, and at least one."""
        first, edges = 0, self._edges
        for stop in range(1, len(edges)):
            if stop == len(edges) - 1 or edges[stop + 1] - edges[first] > width:
                arcs = [*dict.fromkeys(arc for above in self._arcs[first:stop] for arc in above)]
                top = max((arc.height for arc in arcs), default=0) + 3
                size = edges[stop] - edges[first], top + _BELOW
                yield Strip(edges[first], -top, *size, self._words[first:stop], arcs)
                first = stop


def _word(account: Account, token: Token) -> _Word:
    text = token.text[:_LONGEST_WORD] + "…" * (len(token) > _LONGEST_WORD)
    if term := account.by_token.get(token.i):
        value = account.phrases.signed(term.value)
        return _Word(text, token.dep_, value, colour(term.value), True)
    if token.i in account.shifters:
        name = account.shifters[token.i][0]
        return _Word(text, token.dep_, name, SHIFTER, token.i in account.targets)
    return _Word(text, token.dep_, "", INK, token.i in account.targets)


def text_width(text: str, size: int) -> float:
    """A little more than it takes in bold Arial."""
    return size * sum(map(_letter_width, text))


def _letter_width(char: str) -> float:
    if char in "fijlrtI.,'’!:; ":
        return 0.37
    if char in "mwMW@%" or ord(char) > 0x2E7F or "\u2600" <= char <= "\u27bf":
        return 1.0 if char.isascii() else 1.25
    return 0.78 if char.isupper() else 0.61

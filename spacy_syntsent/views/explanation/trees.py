"""A sentence's tree, drawn by displaCy in strips that can wrap as the words of a line do.

displaCy gives every word one width, which makes a sentence of ten words wider than a page. So its
unit of distance is set to one pixel here, and it is told in pixels where each word and arc lies.
"""

from collections.abc import Iterator
from html import escape
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup
from spacy.displacy.render import DependencyRenderer
from spacy.tokens import Span, Token

from ..style import INK, NEUTRAL, SHIFTER, colour
from . import displacy_edits as edits
from .account import Account

_LONGEST_WORD = 30  # characters
_LONGEST_ARC = 60  # words; a longer one is left out, as it would cross every strip of a long list
_LEVEL, _BELOW, _PADDING, _ARC_SHIFT = 11, 54, 12, 7  # pixels
_WORD_SIZE, _SMALL_SIZE = 15, 11
_LEVELS_A_UNIT = 6  # displaCy's square arcs rise by a sixth of its distance for each level
_SMALL = f'font-size="{_SMALL_SIZE}"'


class Strip(NamedTuple):
    """Some words, and the parts of the arcs that lie above them."""

    left: int
    top: int
    width: int
    height: int
    content: Markup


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
    first: int
    last: int
    height: int
    markup: str


class TreeDrawing:
    def __init__(self, account: Account, sentence: Span) -> None:
        marked = account.shifters.keys() | account.by_token.keys()
        tokens = [t for t in sentence if not t.is_space and (t.dep_ != "punct" or t.i in marked)]
        words = [_word(account, token) for token in tokens]
        self._edges = [0, *accumulate(word.width for word in words)]
        self._middles = [self._edges[i] + word.width // 2 for i, word in enumerate(words)]
        options = {"distance": 1, "offset_x": 0, "arrow_spacing": 0, "word_spacing": 18}
        self._renderer = DependencyRenderer({"compact": True, **options})
        self._renderer.offset_y = self._renderer.highest_level = self._renderer.id = 0
        self._words = list(map(self._draw_word, words, self._middles))
        self._arcs = list(self._draw_arcs(tokens, account))

    def strips(self, width: int = 0) -> Iterator[Strip]:
        """Each has as many words as fit the width, and at least one."""
        first, edges = 0, self._edges
        for stop in range(1, len(edges)):
            if stop == len(edges) - 1 or edges[stop + 1] - edges[first] > width:
                arcs = [arc for arc in self._arcs if arc.first < stop and arc.last >= first]
                above = max((arc.height for arc in arcs), default=0) + 3
                markup = "".join([*self._words[first:stop], *(arc.markup for arc in arcs)])
                size = edges[stop] - edges[first], above + _BELOW
                yield Strip(edges[first], -above, *size, Markup(markup))
                first = stop

    def _draw_word(self, word: _Word, middle: int) -> str:
        markup = self._renderer.render_word(
            word.text, escape(word.note), escape(word.relation), middle
        )
        relation = f'{_SMALL} font-weight="normal" color="{NEUTRAL}"'
        markup = edits.edited(markup, edits.WORD, relation=relation, note=_SMALL)
        weight = "bold" if word.is_bold else "normal"
        return f'<g color="{word.colour}" font-weight="{weight}">{markup}</g>'

    def _draw_arcs(self, tokens: list[Token], account: Account) -> Iterator[_Arc]:
        renderer, places = self._renderer, {token.i: place for place, token in enumerate(tokens)}
        heads = {place: places.get(token.head.i, place) for place, token in enumerate(tokens)}
        heads = {own: head for own, head in heads.items() if 0 < abs(own - head) <= _LONGEST_ARC}
        arcs = [{"start": min(pair), "end": max(pair), "label": ""} for pair in heads.items()]
        levels = renderer.get_levels(arcs)
        for own, head in heads.items():
            (first, last), is_used = sorted((own, head)), tokens[own].i in account.shifters
            foot = self._middles[head] + (_ARC_SHIFT if own > head else -_ARC_SHIFT)
            start, end = sorted((self._middles[own], foot))
            height = _LEVEL * levels[first, last, ""] + 4
            renderer.levels = {(start, end, ""): height * _LEVELS_A_UNIT}
            renderer.arrow_stroke = 2 if is_used else 1
            markup = renderer.render_arrow("", start, end, "left" if own < head else "right", own)
            ink = SHIFTER if is_used else NEUTRAL
            yield _Arc(
                first, last, height, f'<g color="{ink}">{edits.edited(markup, edits.ARC)}</g>'
            )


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

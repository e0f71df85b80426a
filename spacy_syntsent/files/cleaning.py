"""The text of a cell, without the markup and the damage that exports leave in it."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ftfy import fix_encoding

from .cells import as_text

MAX_CHARACTERS = 1_000_000

_ENTITY = re.compile(r"&(?:amp;)?#?\w{1,10};")
# A character that was read in the wrong encoding has become two or more, none of them ASCII.
_MOJIBAKE = re.compile("[\x80-\u25ff\ufb01\ufb02\ufffd\uf8ff]{2,}")
_CONTEXT = 3  # the characters on each side by which ftfy tells it from real text
_BREAK = re.compile(r"(?:[ \t]?<(?:br|/?p|/?div|/?li)\s?/?>\s?)+", re.IGNORECASE)
_TAG = re.compile(r"(?i)</?(?:a|b|i|u|em|strong|span|ul|ol)(?: [\w-]{1,20}=[^<>]{0,500})?>")
_RETURN = re.compile("_x000D_")  # as a workbook escapes it, and pandas copies it into a CSV
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-?]*[ -/]*[@-~]|\x1b\\][^\x07\x1b]{0,200}\x07|"  # a terminal's codes
    "[\x00-\x08\x0e-\x1f\x7f-\xa0\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy_name(text: str) -> str:
    """The name of a group or a topic, with single spaces and its accents composed."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def text_in(cell: Any) -> str | None:
    """What to score of a cell in the text column, or None if it holds objects."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list) and all(isinstance(item, str) for item in cell):
        return "\n".join(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return None if isinstance(cell, Mapping | list) else as_text(cell)


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()) or "&" in text or "<" in text or "_x" in text:
        for pattern, replace in _STEPS:
            text = pattern.sub(replace, text)
    return text.strip()


def origins(text: str) -> list[tuple[int, int]]:
    """For each character of the cleaned text, the start and end in `text` of what it came from."""
    spans = [(place, place + 1) for place in range(len(text))]
    for pattern, replace in _STEPS:
        kept: list[tuple[int, int]] = []
        done = 0
        for match in pattern.finditer(text):
            kept += spans[done : match.start()]
            kept += _shared(spans[match.start() : match.end()], len(replace(match)))
            done = match.end()
        text, spans = pattern.sub(replace, text), kept + spans[done:]
    return spans[len(text) - len(text.lstrip()) : len(text.rstrip())]


def _shared(spans: list[tuple[int, int]], count: int) -> Iterator[tuple[int, int]]:
    """Share out what some characters came from, among the `count` that replace them."""
    for place in range(count):
        first, last = len(spans) * place // count, (len(spans) * (place + 1) - 1) // count
        yield spans[first][0], spans[last][1]


def _repair(match: re.Match[str]) -> str:
    before = match.string[max(match.start() - _CONTEXT, 0) : match.start()]
    after = match.string[match.end() : match.end() + _CONTEXT]
    before, after = (side.encode("ascii", "replace").decode() for side in (before, after))
    return fix_encoding(before + match[0] + after).removeprefix(before).removesuffix(after)


_STEPS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (_ENTITY, lambda match: html.unescape(html.unescape(match[0]))),
    (_MOJIBAKE, _repair),
    (_BREAK, lambda match: "\n"),
    (_TAG, lambda match: ""),
    (_RETURN, lambda match: "\r"),
    (_UNPRINTABLE, lambda match: " " if match[0] == "\xa0" else ""),
]

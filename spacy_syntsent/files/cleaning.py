"""The text of a cell, without the markup that exports leave in it."""

import html
import re
from typing import Any

from .writers import as_text

MAX_CHARACTERS = 1_000_000

_ENTITY = re.compile(r"&(?:amp;)?#?\w{1,10};")
_BREAK = re.compile(r"(?:[ \t]?<(?:br|/?p|/?div|/?li)\s?/?>\s?)+", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|ul|ol)(?: [\w-]{1,20}=[^<>]{0,500})?>", re.IGNORECASE
)
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)


def cell_text(value: Any) -> str:
    """ "" for a missing value."""
    return "" if isinstance(value, float) and value != value else as_text(value)


def clean(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(html.unescape(match[0])), text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", text))
    return (text if text.isprintable() else _UNPRINTABLE.sub("", text).replace("\xa0", " ")).strip()

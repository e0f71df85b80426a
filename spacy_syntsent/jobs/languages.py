"""Tell the language of a file, and of a row where that is certain."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pycld2

_ADDRESS = re.compile(r"[@#]\w+|https?://\S+|[\ufdd0-\ufdef\U0001fffe-\U0010ffff]")
_LETTERS_READ = 400
_LEAST_WORDS = 3


def certain_language(text: str, expected: str | None = None) -> str | None:
    """None unless the detector is sure, even when it is told to expect another language."""
    text = _ADDRESS.sub(" ", text[:_LETTERS_READ])
    lang = _detect(text)
    if lang is None or lang == expected:
        return lang
    latin = sum(char < "ɐ" for char in text if char.isalpha()) * 2 > sum(map(str.isalpha, text))
    if latin and len(set(text.lower().split())) < _LEAST_WORDS:
        return None
    if not latin and sum(map(str.isalpha, text)) < _LEAST_WORDS:  # a face such as ツ
        return None
    return lang if not expected or _detect(text, hintLanguage=expected) == lang else None


def file_language(texts: Iterable[str], supported: Sequence[str]) -> str:
    """The language for the rows whose own is not certain."""
    texts = [_ADDRESS.sub(" ", text[:_LETTERS_READ]) for text in texts if text]
    votes = Counter(filter(None, map(certain_language, texts)))
    for lang, count in votes.most_common():
        if lang in supported or (count > 0.8 * votes.total() and count >= len(texts) / 2):
            return lang
    guesses = pycld2.detect(" ".join(texts), isPlainText=True, bestEffort=True)[2]
    return next((code for _, code, _, _ in guesses if code in supported), supported[0])


def _detect(text: str, **hints: str) -> str | None:
    reliable, _, ((_, code, percent, _), *_) = pycld2.detect(text, isPlainText=True, **hints)
    return code.partition("-")[0] if reliable and code != "un" and percent >= 80 else None

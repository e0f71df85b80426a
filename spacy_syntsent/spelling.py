"""Undo the differences in how people type one word."""

import re
import unicodedata

_STRAIGHT = dict(zip("‘’‛`´ʼ′“”„«»–—", "'''''''\"\"\"\"\"--", strict=True))
_TYPOGRAPHY = re.compile(f"[{''.join(_STRAIGHT)}]")
# Latin accents, variation selectors and skin tones. The tilde of "ñ" makes another letter.
_MARKS = re.compile("(?<!n)\u0303|[\u0300-\u0302\u0304-\u036f\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_PICTURE = "[\u231a-\u23ff\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]"
_DRESSED = f"{_PICTURE}[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
# A flag, or pictures with their skin tones and the joiners between them.
EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|{_DRESSED}(?:\u200d{_DRESSED})*")
# A stock's code with that of its exchange, as news agencies put it after a firm's name.
TICKER = re.compile(
    r"[(<](?:[A-Z\d]{2,10}[a-z]{0,2}\.[A-Z]{1,2}|[A-Z]\.[NOL]|[A-Z]{3,8}:[A-Z.]{1,6})[)>]"
)
_ELONGATION = re.compile(r"(\D)\1{2,}")
_THREE_ALIKE = re.compile(r"(.)\1\1", re.S).search  # a far quicker test


def straighten(text: str) -> str:
    """Straight quotes and composed accents: "Isn’t" gives "Isn't"."""
    if text.isascii() and "`" not in text:
        return text
    return _TYPOGRAPHY.sub(lambda match: _STRAIGHT[match[0]], unicodedata.normalize("NFC", text))


def lower(text: str) -> str:
    return straighten(text.lower())


def fold(text: str) -> str:
    """`lower`, and no accents or skin tones: "Pésimo" gives "pesimo"."""
    if text.isascii() and "`" not in text:
        return text.lower()
    text = lower(text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _MARKS.sub("", unicodedata.normalize("NFD", text)))


def squeeze(text: str, keep: int = 2) -> str:
    """Shorten each run of three or more of a character: "goooood" gives "good"."""
    return _ELONGATION.sub(r"\1" * keep, text) if _THREE_ALIKE(text) else text

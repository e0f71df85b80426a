"""Ways to write the place of each word's head as a code that a tagger can predict.

Heads are positions in the sentence. A root is its own head, and UNKNOWN is no head at all.
For "I like cats" (PRON VERB NOUN), with heads [1, 1, 1]:

    absolute    2         0    2
    relative    +1        0    -1
    pos         +1VERB    0    -1VERB

A label is a code and a relation: "+1@nsubj".
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

import catalogue

UNKNOWN = -1
ROOT = "ROOT"

encodings = catalogue.create("spacy_syntsent", "encodings", entry_points=True)


class Encoding(Protocol):
    def encode(self, heads: Sequence[int], tags: Sequence[str]) -> list[str]:
        """One code a word. `tags` are parts of speech."""

    def decode(self, codes: Sequence[str], tags: Sequence[str]) -> list[int]:
        """One head a word: UNKNOWN where the code points outside the sentence."""


def _within(head: int, length: int) -> int:
    return head if 0 <= head < length else UNKNOWN


def offset_code(offset: int) -> str:
    return f"{offset:+d}" if offset else "0"


def read_label(label: str) -> tuple[int | None, str]:
    """The offset and relation of a relative label. The offset is None if the label has none."""
    code, at, relation = label.partition("@")
    if relation.upper() == ROOT:
        return 0, ROOT
    offset = int(code) if at and re.fullmatch(r"[+-]?[0-9]{1,9}", code) else None
    return offset, relation or "dep"


@encodings.register("relative")
class Relative:
    def encode(self, heads: Sequence[int], tags: Sequence[str]) -> list[str]:
        return [offset_code(head - i) for i, head in enumerate(heads)]

    def decode(self, codes: Sequence[str], tags: Sequence[str]) -> list[int]:
        return [_within(i + int(code), len(codes)) for i, code in enumerate(codes)]


@encodings.register("absolute")
class Absolute:
    def encode(self, heads: Sequence[int], tags: Sequence[str]) -> list[str]:
        return [str(0 if head == i else head + 1) for i, head in enumerate(heads)]

    def decode(self, codes: Sequence[str], tags: Sequence[str]) -> list[int]:
        return [_within(int(c) - 1, len(codes)) if c != "0" else i for i, c in enumerate(codes)]


@encodings.register("pos")
class PartOfSpeech:
    """ "+2NOUN" is the second noun to the right."""

    def encode(self, heads: Sequence[int], tags: Sequence[str]) -> list[str]:
        places = _places(tags)
        codes = []
        for i, head in enumerate(heads):
            alike = places[tags[head]]
            start = bisect_right(alike, i) - 1 if head > i else bisect_left(alike, i)
            codes.append("0" if head == i else f"{bisect_left(alike, head) - start:+d}{tags[head]}")
        return codes

    def decode(self, codes: Sequence[str], tags: Sequence[str]) -> list[int]:
        places = _places(tags)
        heads = []
        for i, code in enumerate(codes):
            tag = code.lstrip("+-0123456789")
            count, alike = int(code.removesuffix(tag)), places[tag]
            k = count + (bisect_right(alike, i) - 1 if count > 0 else bisect_left(alike, i))
            heads.append(i if count == 0 else alike[k] if 0 <= k < len(alike) else UNKNOWN)
        return heads


def _places(tags: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for i, tag in enumerate(tags):
        places[tag].append(i)
    return places

"""The texts that a page holds: all of them or, for a large file, as many as fit."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from ...by_topic.records import TextRecord
from .digest import Digest

ALL_ROWS = 20_000  # up to here every text is kept, however long
MOST_CHARACTERS = 12_000_000  # past it, texts are kept while they have no more than this
_EXAMPLES = 3  # the first rows of each kind are kept before any other
_OVERHEAD = 20  # what a text costs beside its characters


class Kept(NamedTuple):
    place: int  # among all the texts
    id: str
    digest: Digest


class Sample:
    """The same rows on every run: examples of each group and opinion, and the rest at random."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, list[Kept]]] = []  # the first to go is on top
        self._random = Random(0)
        self._seen: Counter[Hashable] = Counter()
        self._rows = self._size = 0
        self._bar = -1.0  # the highest merit that was dropped

    def __len__(self) -> int:
        """Count the rows."""
        return len(self._heap)

    def add(self, id: str, digests: Sequence[Digest], groups: Iterable[Hashable]) -> None:
        """Offer one row, with a digest for each text column."""
        mentions = (mention for digest in digests for mention in digest.record.mentions)
        kinds = [*groups, *((mention.topic, mention.label) for mention in mentions)]
        self._seen.update(kinds)
        merit = self._random.random() + any(self._seen[kind] <= _EXAMPLES for kind in kinds)
        if merit > self._bar:
            slim = (one._replace(record=TextRecord(), drivers=(), adjectives=()) for one in digests)
            row = [Kept(i, id, text) for i, text in enumerate(slim, self._rows * len(digests))]
            heapq.heappush(self._heap, (merit, row))
            self._size += _size(row)
        self._rows += 1
        while self._rows > ALL_ROWS and self._size > MOST_CHARACTERS:
            self._bar, dropped = heapq.heappop(self._heap)
            self._size -= _size(dropped)

    def texts(self) -> list[Kept]:
        """List the texts in the order of the file."""
        return sorted((kept for _, row in self._heap for kept in row), key=lambda kept: kept.place)


def _size(row: list[Kept]) -> int:
    return sum(len(kept.digest.text) + len(kept.id) + _OVERHEAD for kept in row)

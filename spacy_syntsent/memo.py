"""Work done once for each distinct input, in flat memory. Threads may share these."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

K = TypeVar("K")
V = TypeVar("V")

MAX_ENTRIES = 100_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # any large odd number


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh when full."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MAX_ENTRIES:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple:
        return Memo, (self.compute,)


class TypeCache(Generic[V]):
    """A function of some strings of a token, applied to columns of their ids.

    It holds no StringStore. An id is the same in every vocabulary, but only the Doc's own is sure
    to have the string.
    """

    def __init__(self, compute: Callable[..., V]) -> None:
        self.compute = compute
        self._known: dict[int, V] = {}

    def __call__(self, strings: Any, *columns: np.ndarray) -> list[V]:
        if len(self._known) >= MAX_ENTRIES:
            self._known = {}
        known, mixed = self._known, columns[0]
        for column in columns[1:]:
            mixed = mixed * _MIXER + column
        keys = mixed.tolist()
        values: list[Any] = list(map(known.get, keys))
        for place in [place for place, value in enumerate(values) if value is None]:
            if (value := known.get(keys[place])) is None:
                texts = [strings[column.item(place)] for column in columns]
                value = known[keys[place]] = self.compute(*texts)
            values[place] = value
        return values

    def __reduce__(self) -> tuple:
        return TypeCache, (self.compute,)

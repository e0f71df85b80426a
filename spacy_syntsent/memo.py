"""Work done once for each distinct input, in flat memory. Threads may share these."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import numpy as np

K = TypeVar("K")
V = TypeVar("V")

MAX_ENTRIES = 100_000
_WORTH_SORTING = 1000  # tokens
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # any large odd number


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the cycle collector. Loading and scoring make many small objects and no cycles, and
    its passes over the tables would take an eighth of their time.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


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
        """Return a value for each token."""
        values, types = self.by_type(strings, *columns)
        return np.fromiter(values, object, len(values))[types].tolist()

    def by_type(self, strings: Any, *columns: np.ndarray) -> tuple[list[V], np.ndarray]:
        """Return the values of the types that occur, and each token's place among them."""
        if len(self._known) >= MAX_ENTRIES:
            self._known = {}
        known, mixed = self._known, columns[0]
        for column in columns[1:]:
            mixed = mixed * _MIXER + column
        types = places = np.arange(len(mixed))
        if len(mixed) >= _WORTH_SORTING:
            mixed, types = np.unique(mixed, return_inverse=True)
            examples = np.empty(len(mixed), np.intp)
            examples[types] = places
            places = examples
        keys = mixed.tolist()
        values: list[Any] = list(map(known.get, keys))
        if new := [i for i, value in enumerate(values) if value is None]:
            texts = [map(strings.__getitem__, column[places[new]].tolist()) for column in columns]
            for i, given in zip(new, zip(*texts, strict=True), strict=True):
                if (value := known.get(keys[i])) is None:
                    value = known[keys[i]] = self.compute(*given)
                values[i] = value
        return values, types

    def __reduce__(self) -> tuple:
        return TypeCache, (self.compute,)

"""Work done once per word type, not once per token."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MAX_ENTRIES = 100_000


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh when full, so that memory is flat.

    `map(memo.__getitem__, keys)` stays in C for known keys, which a cached function does not
    match for speed, and a component that holds a Memo can still be pickled.
    """

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MAX_ENTRIES:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple:
        return Memo, (self.compute,)

"""A row that is written again and again, once for each of its sentences, opinions or topics."""

from collections import ChainMap
from typing import Any

from .cells import size_of
from .table import Row

# With a whole text beside each of its sentences, the output would grow as the square of its length.
LONGEST_REPEATED = 10_000  # characters
_KEPT = 100


class Repeat(ChainMap[str, Any]):
    """The starts of a row's long cells, laid over the row."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.maps[1], name)


def repeat_of(row: Any) -> Row:
    """What to write of a row after its first time."""
    starts = {key: _start(cell) for key, cell in row.items() if size_of(cell) > LONGEST_REPEATED}
    return Repeat(starts, row) if starts else row


def _start(cell: Any) -> Any:
    if size_of(cell) <= LONGEST_REPEATED:
        return cell
    if isinstance(cell, str):
        return f"{cell[:_KEPT]}…"
    if isinstance(cell, dict):
        return {key: _start(value) for key, value in cell.items()}
    if isinstance(cell, tuple):  # a key and its value, in a Parquet map
        return tuple(map(_start, cell))
    return cell[:_KEPT] if isinstance(cell, bytes) else [_start(cell[0])]

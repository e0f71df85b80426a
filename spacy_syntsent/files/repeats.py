"""A row that is written again and again, once for each of its sentences, opinions or topics."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .table import Row

# With a whole text beside each of its sentences, the output would grow as the square of its length.
LONGEST_REPEATED = 10_000  # characters
_KEPT = 100


class Repeat(Row):
    """It is the row in all but its long texts, of which it has only the start."""

    def __init__(self, row: Row, shortened: Mapping[str, Any]) -> None:
        self.row, self.shortened = row, shortened

    def __getitem__(self, key: str) -> Any:
        return (self.shortened if key in self.shortened else self.row)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.row)

    def __len__(self) -> int:
        return len(self.row)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.row, name)


def repeat_of(row: Row, text_columns: Sequence[str]) -> Row:
    """What to write of a row after its first time."""
    keys = (key for key in row if any(f"{name}.".startswith(f"{key}.") for name in text_columns))
    shortened = {key: cell for key in keys if (cell := _shortened(row[key])) != row[key]}
    return Repeat(row, shortened) if shortened else row


def _shortened(cell: Any) -> Any:
    if isinstance(cell, Mapping):
        return {key: _shortened(value) for key, value in cell.items()}
    if isinstance(cell, list) and all(isinstance(item, str) for item in cell):
        return [cell[0][:_KEPT], "…"] if sum(map(len, cell)) > LONGEST_REPEATED else cell
    return f"{cell[:_KEPT]}…" if isinstance(cell, str) and len(cell) > LONGEST_REPEATED else cell

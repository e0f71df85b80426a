"""A table that is read row by row, whatever its format."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..errors import InputError
from .columns import find_column

Row = dict[str, Any]


class JsonRow(Row):
    """A row that remembers its line, so that it can be written out exactly as it came."""

    line: str


@dataclass
class Table:
    name: str
    format: str
    columns: list[str]  # the keys of a row; for JSON, those of the first rows
    rows: Callable[[], Iterator[Row]]  # standard input can be read only once
    headers: dict[str, str] = field(default_factory=dict)  # the file's name, where the key differs
    sample: list[Row] = field(default_factory=list)
    schema: Any = None  # Arrow's, for Parquet
    rereadable: bool = True

    def column(self, name: str) -> str:
        """The key of the column that a user named, in any letter case."""
        found = find_column(self.columns, name, self.name)
        if found is None:
            raise InputError(
                f"{self.name} has no column {name!r}: it has {', '.join(self.columns)}"
            )
        if list(self.headers.values()).count(found):
            raise InputError(f"{self.name} has more than one column named {found!r}")
        return found

    def cells(self, name: str) -> list[Any]:
        """A whole column. The rows can be read again afterwards, even those of standard input."""
        column = self.column(name)
        if not self.rereadable:
            self.rows, self.rereadable = list(self.rows()).__iter__, True
        return [row.get(column) for row in self.rows()]

    @cached_property
    def survey(self) -> dict[str, set[type]]:
        """Every column, and the types of its values. It may take a pass over the file."""
        types: dict[str, set[type]] = defaultdict(set, {column: set() for column in self.columns})
        if self.format in ("json", "jsonl", "xlsx"):
            for row in self.rows() if self.rereadable else self.sample:
                for column, value in row.items():
                    # Arrow's integers have 64 bits.
                    huge = type(value) is int and not -(2**63) <= value < 2**63
                    types[column].add(str if huge else type(value))
        return {column: found - {type(None)} for column, found in types.items()}


def unique_keys(header: list[str]) -> tuple[list[str], dict[str, str]]:
    """A key for each column, though names repeat, and the names of the keys that differ."""
    keys: list[str] = []
    for place, name in enumerate(header, 1):
        keys.append(name if name and name not in keys else f"{name or 'column'}_{place}")
    return keys, {key: name for key, name in zip(keys, header, strict=True) if key != name}

"""A lexicon that ships. A run meets few of its entries, so each is read when it is asked for."""

import csv
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from ..sentiment.tables.lexicon import Entry, LazyEntries
from .rows import unguard


class ShippedEntries(LazyEntries):
    def __init__(self, path: Path, rank: int = 0) -> None:
        lines = path.read_text(encoding="utf-8").splitlines()
        header = next(place for place, line in enumerate(lines) if not line.startswith("# "))
        self._lines, self._rank = lines[header + 1 :], rank

    def terms(self) -> list[str]:
        return [
            self._read(line).term if line[0] in "'\"" else line.partition("\t")[0]
            for line in self._lines
        ]

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, place: Any) -> Any:
        return self._all[place] if isinstance(place, slice) else self._read(self._lines[place])

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | ShippedEntries) and self._all == tuple(other)

    @cached_property
    def _all(self) -> tuple[Entry, ...]:
        return tuple(map(self._read, self._lines))

    def _read(self, line: str) -> Entry:
        cells = next(csv.reader([line], delimiter="\t")) if '"' in line else line.split("\t")
        term, pos, value, kind, of, _ = cells
        term = unguard(term) if term[0] == "'" else term
        return Entry._make((term, pos, float(value), self._rank, "", kind, of, False))

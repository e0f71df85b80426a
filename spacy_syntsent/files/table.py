"""A table that is read row by row, whatever its format."""

import datetime
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .cells import size_of
from .cleaning import text_in
from .columns import cell_at, choose_text_column, find_column, listed, sample_columns
from .header import Header
from .limits import LONGEST_ROW

Row = Mapping[str, Any]
Pairs = Iterable[tuple[Row, Row]]  # each row, and the values of its new columns
Numbering = Callable[[int], int]  # from a row's place, counted from 0, to its number

SAMPLE_ROWS = 300
EPOCH = datetime.date(1899, 12, 30)  # day 0 of most spreadsheets
_MOST_HELD = 50_000  # rows of a pipe, in search of its first texts


class NumberedRow(dict[str, Any]):
    __slots__ = ("number",)
    number: int  # with the header, titles and empty rows counted


@dataclass(eq=False, slots=True)
class BatchRow(Row):
    """A row of a batch whose columns become Python's values when they are first asked for."""

    names: list[str]
    columns: Mapping[str, list]
    place: int  # in the batch
    number: int
    arrow: Any = None  # the batch as Arrow has it, if it is from Parquet

    def __getitem__(self, key: str) -> Any:
        return self.columns[key][self.place]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


@dataclass
class Table:
    """The columns of a file or a DataFrame, a way to read its rows, and notes for the user."""

    name: str
    format: str
    columns: list[str]  # the keys of a row; for JSON, those of the first rows
    rows: Callable[[], Iterator[Row]]  # standard input can be read only once
    headers: dict[str, str] = field(default_factory=dict)  # the file's name, where the key differs
    sample: list[Row] = field(default_factory=list)
    rereadable: bool = True
    origin: list[str] = field(default_factory=list)  # how it is read: "header on line 3"
    # What the user should know, by subject, since the rows may be read more than once.
    notes: dict[str, str] = field(default_factory=dict)
    schema: Any = None  # Arrow's, for Parquet
    sheet: str | None = None  # its name, for a workbook
    hidden_columns: list[str] = field(default_factory=list)  # their keys, in a workbook
    epoch: datetime.date = EPOCH  # the day from which its numbers count, as dates
    delimiter: str = ""  # for CSV and TSV
    text_columns: list[str] = field(default_factory=list)  # their keys
    target_column: str | None = None  # the key of the names to score each row's text toward
    question_column: str | None = None  # that of the questions that the rows answer
    # The places at which the rows' numbers jump, and the numbers there.
    _jumps: list[tuple[int, int]] = field(default_factory=lambda: [(0, 1)])

    @cached_property
    def sampled(self) -> dict[str, list[Any]]:
        """The filled cells of the first rows, by column."""
        return sample_columns(self.columns, self.sample)

    def column(self, name: str) -> str:
        """The key of the column that a user named, in any letter case.

        Of columns that share a name, "note_3" is the one in third place.
        """
        names = [self.headers.get(key, key) for key in self.columns]
        match = find_column(list(self.sampled), name, self.name)
        if match is None:
            late = [key for key in self.all_columns if key not in self.columns]
            match = find_column(late, name, self.name)
        places = {f"{header}_{i + 1}": self.columns[i] for i, header in enumerate(names)}
        if match is None and name in places:
            return places[name]
        if match is None:
            inner = [key for key in self.sampled if key.startswith(f"{name}.")]
            problem = f"objects in {name!r}: name" if inner else f"no column {name!r}: it has"
            known = listed(inner or self.sampled) or "only texts"
            raise InputError(f"{self.name} has {problem} {known}")
        if names.count(match) > 1:
            choices = listed(f"{match}_{i}" for i, header in enumerate(names, 1) if header == match)
            advice = f"name one of {choices}"
            raise InputError(f"{self.name} has more than one column named {match!r}: {advice}")
        return match

    def choose_columns(
        self, texts: Sequence[Any], target: Any = None, question: Any = None, option: str = ""
    ) -> None:
        """Set the columns that a user named. If no text column is named, it is one of the rest."""
        others = [None if name is None else self.column(str(name)) for name in (target, question)]
        self.target_column, self.question_column = others
        rest = {key: cells for key, cells in self.sampled.items() if key not in others}
        shown = {key: cells for key, cells in rest.items() if key not in self.hidden_columns}
        texts = texts or [choose_text_column(shown or rest, self.name, option)]
        self.text_columns = [self.column(str(name)) for name in texts]
        keys = [*self.text_columns, *filter(None, others)]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise InputError(f"the options name the column {twice[0]!r} twice")

    def cells(self, name: str) -> list[Any]:
        """A whole column. The rows can be read again afterwards, even those of standard input."""
        column = self.column(name)
        if not self.rereadable:
            self.rows, self.rereadable = list(self.rows()).__iter__, True
        return [cell_at(row, column) for _, row in self._numbered(self.rows())]

    def texts(self, rows: Iterable[Row] | None = None) -> Iterator[tuple[Row, list[str]]]:
        """Each row, and its text in each of the text columns. `rows` start at the first."""
        for number, row in self._numbered(self.rows() if rows is None else rows):
            texts: list[Any] = [text_in(cell_at(row, key)) for key in self.text_columns]
            if None in texts:
                key = self.text_columns[texts.index(None)]
                raise InputError(f"{self.name}, row {number}: {key!r} holds objects, not a text")
            yield row, texts

    def first_texts(self) -> Iterator[str]:
        """The texts from the first, for a caller that needs only some."""
        return (text for _, texts in self.texts(self.peek()) for text in texts)

    def number_of(self, row: Row, place: int) -> int:
        """The number that a spreadsheet gives a row, which is at `place`, counted from 1."""
        return getattr(row, "number", place)

    def number_at(self, place: int) -> int:
        """The number of a row that has been read, from its place, counted from 0."""
        start, number = self._jumps[bisect_right(self._jumps, place, key=lambda j: j[0]) - 1]
        return number + place - start

    def _numbered(self, rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
        for place, row in enumerate(rows):
            if (number := self.number_of(row, place + 1)) != self.number_at(place):
                self._jumps.append((place, number))
            yield number, row

    def peek(self) -> Iterator[Row]:
        """The rows from the first, without using up those of standard input."""
        if self.rereadable:
            yield from self.rows()
            return
        held: list[Row] = []
        rest = self.rows()
        self.rows = lambda: chain(held, rest)
        for row in islice(rest, _MOST_HELD):
            held.append(row)
            yield row

    @cached_property
    def survey(self) -> dict[str, set[type]]:
        """Every column, and the types of its values. It may take a pass over the file."""
        types: dict[str, set[type]] = defaultdict(set, {column: set() for column in self.columns})
        if self.format in ("json", "jsonl", "xlsx"):
            for row in self.rows() if self.rereadable else self.sample:
                for column, value in row.items():
                    types[column].add(_type_of(value))
        return {column: kinds - {type(None)} for column, kinds in types.items()}

    @property
    def all_columns(self) -> list[str]:
        """The columns, with those of JSON that first appear below the first rows."""
        return list(self.survey) if self.format in ("json", "jsonl") else self.columns

    def output_header(self, new: Iterable[str]) -> list[str]:
        return [*(self.headers.get(column, column) for column in self.all_columns), *new]

    def output_rows(self, pairs: Pairs) -> Iterator[tuple[Row, list]]:
        """Each row, and its old and new cells in the order of the header."""
        columns = self.all_columns
        return ((row, [*map(row.get, columns), *added.values()]) for row, added in pairs)

    def note_header(self, header: Header, titled: bool, unit: str) -> None:
        """Say where the header is. `unit` is "line" or "row"."""
        place = header.names and _run(unit, header.start, header.stop)
        self.origin.append(f"header on {place}" if place else "no header")
        if titled:
            self.notes["title"] = f"skipped the title on {_run(unit, 0, header.start)}"

    def note_empty_rows(self, count: int) -> None:
        if count:
            self.notes["empty rows"] = f"skipped {counted(count, 'empty row')}"


class LongInteger(int):
    """The type of a whole number that a float would round."""


def _type_of(value: Any) -> type:
    """The type that a column needs for this value. One of over 64 bits needs text."""
    if type(value) is int and abs(value) > 2**53:
        return LongInteger if -(2**63) <= value < 2**63 else str
    return type(value)


def from_one(place: int) -> int:
    """The numbering of cells that come from no file."""
    return place + 1


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _run(unit: str, start: int, stop: int) -> str:
    return f"{unit} {stop}" if stop - start == 1 else f"{unit}s {start + 1} to {stop}"


def unique_keys(header: Sequence[str], width: int = 0) -> tuple[list[str], dict[str, str]]:
    """A key for each column, though names repeat, and the names of the keys that differ.

    A table with no header gets `width` names, from column_1.
    """
    header = header or [f"column_{place}" for place in range(1, width + 1)]
    keys: dict[str, str] = {}
    names = set(header)
    for place, name in enumerate(header, 1):
        key = name
        while not key or key in keys or (key != name and key in names):
            key = f"{key or 'column'}_{place}"
        keys[key] = name
    return list(keys), {key: name for key, name in keys.items() if key != name}


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """A sample, which has fewer rows if they are very long."""
    sample, size = [], 0
    for row in islice(rows, SAMPLE_ROWS):
        sample.append(row)
        if (size := size + size_of(row)) > LONGEST_ROW:
            break
    return sample

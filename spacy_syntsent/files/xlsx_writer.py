"""Write a workbook. No text becomes a formula, a link or another number."""

import datetime
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import IO, Any

from xlsxwriter import Workbook

from ..errors import InputError
from .cells import as_text, encodable
from .table import Pairs, Table

_ROWS, _COLUMNS, LONGEST_CELL, _DIGITS = 1_048_576, 16_384, 32_767, 10**15
_ADVICE = "write CSV or Parquet"
_NOT_IN_NAMES = re.compile(r"[][:*?/\\\x00-\x1f]")
_FIRST_DAY = 1900, 3, 1  # spreadsheets disagree on the days before it
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,10})(?:\.(\d{1,17}))?", re.ASCII)
# Digits that a number cell would change: a zip code, a long id, a telephone or a decimal comma.
_CODE = re.compile(r"0\d+|\d{12,}|\+\d{6,}|-?[\d.]+,\d+")
_THOUSANDS = re.compile(r"-?\d{1,3}\.\d{3}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d(\.\d{3})?)?(Z?))?", re.ASCII)
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


class Book:
    """Its sheets are written row by row, in flat memory."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.workbook = Workbook(stream, {"constant_memory": True, "remove_timezone": True})
        # With no clock in it, the same job gives the same bytes.
        self.workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})
        add_format = self.workbook.add_format
        self.style = cache(lambda name: add_format({"num_format": name}) if name else None)

    def close(self) -> None:
        self.workbook.close()

    def add_sheet(self, name: str | None, header: Sequence[str]) -> "Sheet":
        if len(header) > _COLUMNS:
            raise InputError(f"an xlsx sheet holds {_COLUMNS:,} columns: {_ADVICE}")
        name = name and _NOT_IN_NAMES.sub(" ", name)[:31].strip("'")
        taken = {own.name.lower() for own in self.workbook.worksheets()}
        if name and name.lower() in taken:
            name = f"{name[:27]} {len(taken)}"
        sheet = Sheet(self.workbook.add_worksheet(name), self.style)
        sheet.add(header)
        return sheet


@dataclass
class Sheet:
    worksheet: Any
    style: Callable[[str | None], Any]
    rows: int = 0

    @property
    def is_full(self) -> bool:
        return self.rows >= _ROWS

    def add(
        self,
        cells: Iterable[Any],
        formats: Mapping[int, str | None] | None = None,
        origin: int | None = None,
    ) -> None:
        """`formats` are number formats, by the place of the cell. `origin` is the row's number in
        the input.
        """
        if self.is_full:
            raise InputError(f"an xlsx sheet holds {_ROWS:,} rows: {_ADVICE}")
        for place, value in enumerate(cells):
            self._write(place, value, formats.get(place) if formats else None, origin)
        self.rows += 1

    def _write(self, place: int, value: Any, number_format: str | None, origin: int | None) -> None:
        sheet, number = self.worksheet, self.rows
        if not isinstance(value, str):
            if _fits_time_cell(value):
                kind = next(kind for kind in _TIME_FORMATS if isinstance(value, kind))
                style = self.style(number_format or _TIME_FORMATS[kind])
                return sheet.write_datetime(number, place, value, style)
            if isinstance(value, int | float | Decimal) and _fits_number_cell(value):
                return sheet.write(number, place, value, self.style(number_format))
        if len(text := encodable(as_text(value))) > LONGEST_CELL:
            row = f"row {origin}" if origin else f"row {number + 1} of the output"
            raise InputError(
                f"{row} has a text of over {LONGEST_CELL:,} characters, which an "
                f"xlsx cell cannot hold: {_ADVICE}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take it for the markup of rich text, and write it as such.
            sheet.write_rich_string(number, place, text[0], text[1], text[2:])
        elif text and value == value:
            sheet.write_string(number, place, text, self.style(number_format))


def write_xlsx(stream: IO[bytes], table: Table, new: Iterable[str], pairs: Pairs) -> None:
    typed = _typed_places(table)
    with closing(Book(stream)) as book:
        sheet = book.add_sheet(table.sheet, table.output_header(new))
        for row, cells in table.output_rows(pairs):
            own = enumerate(getattr(row, "number_formats", [])[: len(table.columns)])
            formats = {place: name for place, name in own if name != "General"}
            for place in typed:
                cells[place], formats[place] = _as_typed(cells[place])
            sheet.add(cells, formats, getattr(row, "number", None))
    if table.sheet:
        table.notes["left out"] = (
            "the new workbook has the values and number formats, and not the formulas, colours, "
            "links, comments or charts"
        )


def _typed_places(table: Table) -> set[int]:
    """The columns of a CSV whose numbers and dates become such cells: those with no code."""
    if table.format not in ("csv", "tsv"):
        return set()
    places = {
        key: place for place, key in enumerate(table.columns) if key not in table.text_columns
    }
    for row in table.rows() if table.rereadable else table.sample:
        for key in [key for key in places if _is_code(row[key], table.delimiter)]:
            del places[key]
    return set(places.values())


def _is_code(cell: str, delimiter: str) -> bool:
    """Where semicolons part the cells, 1.234 is likely to be over a thousand."""
    return bool(_CODE.fullmatch(cell) or (delimiter == ";" and _THOUSANDS.fullmatch(cell)))


def _as_typed(text: str) -> tuple[Any, str | None]:
    """A plain number or an ISO date, and the format that shows it as it was written."""
    if match := _NUMBER.fullmatch(text):
        padded = match[1] and text.endswith("0")
        return float(text), f"0.{'0' * len(match[1])}" if padded else None
    if match := _DATE.fullmatch(text):
        with suppress(ValueError):
            moment = datetime.datetime.fromisoformat(text)
            parts = ['"T"hh:mm' if match[1] == "T" else " hh:mm", ":ss", ".000", '"Z"']
            time = "".join(part for part, found in zip(parts, match.groups(), strict=True) if found)
            if _fits_time_cell(moment):
                return moment, f"yyyy-mm-dd{time}"
    return text, None


def _fits_time_cell(value: Any) -> bool:
    if isinstance(value, datetime.date):
        return (value.year, value.month, value.day) >= _FIRST_DAY
    return isinstance(value, datetime.time | datetime.timedelta)


def _fits_number_cell(value: float | Decimal) -> bool:
    return math.isfinite(value) if isinstance(value, float) else abs(value) < _DIGITS

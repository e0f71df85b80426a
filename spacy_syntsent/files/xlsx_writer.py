"""Write a workbook. No text becomes a formula, a link or another number."""

import datetime
import io
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ..errors import InputError
from .cells import as_text, encodable
from .table import EPOCH, Pairs, Table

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
    """A workbook whose sheets are written row by row.

    The rows wait in a folder beside the stream's file, which is where a rerun cleans up after a
    killed job. For a stream with no file they wait in memory.
    """

    def __init__(self, stream: IO[bytes], epoch: datetime.date = EPOCH) -> None:
        self.stream, self.zipped = stream, io.BytesIO()
        path = Path(str(getattr(stream, "name", "")))
        self.folder = TemporaryDirectory(dir=path.parent) if path.is_file() else None
        options = {"constant_memory": True, "tmpdir": self.folder.name} if self.folder else {}
        options |= {"in_memory": not self.folder, "date_1904": epoch != EPOCH}
        # Zipped straight to a full disk, it would print a traceback as Python exits.
        options |= {"remove_timezone": True, "use_zip64": True}
        self.workbook = Workbook(self.zipped, options)
        # With no clock in it, the same job gives the same bytes.
        self.workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})
        add_format = self.workbook.add_format
        self.style = cache(lambda name: add_format({"num_format": name}) if name else None)

    def close(self) -> None:
        try:
            self.workbook.close()
        except FileCreateError as error:
            clear_frames(error.args[0].__traceback__)  # so that its half-made zip is closed now
            raise error.args[0] from None  # the OSError
        finally:
            if self.folder:
                self.folder.cleanup()
        self.stream.write(self.zipped.getbuffer())

    def add_sheet(self, name: str | None, header: Sequence[str]) -> "Sheet":
        if len(header) > _COLUMNS:
            raise InputError(f"an xlsx sheet holds {_COLUMNS:,} columns: {_ADVICE}")
        name = name and _NOT_IN_NAMES.sub(" ", name)[:31].strip("'")
        taken = {sheet.name.lower() for sheet in self.workbook.worksheets()}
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
        hidden: bool = False,
    ) -> None:
        """Add a row. `formats` are number formats, by the place of the cell."""
        if self.is_full:
            raise InputError(f"an xlsx sheet holds {_ROWS:,} rows: {_ADVICE}")
        if hidden:
            self.worksheet.set_row(self.rows, options={"hidden": True})
        for place, value in enumerate(cells):
            self._write(place, value, formats.get(place) if formats else None)
        self.rows += 1

    def _write(self, place: int, value: Any, number_format: str | None) -> None:
        sheet, number = self.worksheet, self.rows
        if not isinstance(value, str):
            if _fits_time_cell(value):
                kind = next(kind for kind in _TIME_FORMATS if isinstance(value, kind))
                style = self.style(number_format or _TIME_FORMATS[kind])
                return sheet.write_datetime(number, place, value, style)
            if isinstance(value, int | float | Decimal) and _fits_number_cell(value):
                return sheet.write(number, place, value, self.style(number_format))
        text = _cell_text(value, f"row {number + 1} of the output")
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take it for the markup of rich text, and write it as such.
            sheet.write_rich_string(number, place, text[0], text[1], text[2:])
        elif text:
            sheet.write_string(number, place, text, self.style(number_format))


def write_xlsx(stream: IO[bytes], table: Table, new: Iterable[str], pairs: Pairs) -> None:
    typed = _check_rows(table)
    with closing(Book(stream, table.epoch)) as book:
        sheet = book.add_sheet(table.sheet, table.output_header(new))
        for place in map(table.columns.index, table.hidden_columns):
            sheet.worksheet.set_column(place, place, options={"hidden": True})
        for row, cells in table.output_rows(pairs):
            formats = getattr(row, "number_formats", {})
            formats = {place: name for place, name in formats.items() if place < len(table.columns)}
            for place in typed:
                cells[place], formats[place] = _as_typed(cells[place])
            sheet.add(cells, formats, getattr(row, "hidden", False))
    if "hidden" in table.notes:
        table.notes["hidden"] += "; they stay hidden"
    if table.sheet:
        table.notes["left out"] = (
            "the new workbook has the values and number formats, and not the formulas, colours, "
            "links, comments or charts"
        )


def _check_rows(table: Table) -> Iterable[int]:
    """Refuse, before any scoring, what a sheet cannot hold. Return the places of a CSV's columns
    that have no codes, whose numbers and dates become such cells.
    """
    keys = table.columns if table.format in ("csv", "tsv") else ()
    typed = {key: place for place, key in enumerate(keys) if key not in table.text_columns}
    for place, row in enumerate(table.rows(), 1):
        for value in row.values():
            _cell_text(value, f"row {table.number_of(row, place)}")
        typed = {key: i for key, i in typed.items() if not _is_code(row[key], table.delimiter)}
    return typed.values()


def _cell_text(value: Any, row: str) -> str:
    if len(text := encodable(as_text(value))) > LONGEST_CELL:
        problem = f"{row} has a text of over {LONGEST_CELL:,} characters"
        raise InputError(f"{problem}, which an xlsx cell cannot hold: {_ADVICE}")
    return text


def _is_code(cell: str, delimiter: str) -> bool:
    """Whether a number cell would change it. Between semicolons, 1.234 may be over a thousand."""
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
            time = "".join(compress(parts, match.groups()))
            if _fits_time_cell(moment):
                return moment, f"yyyy-mm-dd{time}"
    return text, None


def _fits_time_cell(value: Any) -> bool:
    if isinstance(value, datetime.date):
        return (value.year, value.month, value.day) >= _FIRST_DAY
    return isinstance(value, datetime.time | datetime.timedelta)


def _fits_number_cell(value: float | Decimal) -> bool:
    return math.isfinite(value) if isinstance(value, float) else abs(value) < _DIGITS

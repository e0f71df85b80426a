"""Read one sheet of a workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from openpyxl import load_workbook

from ..errors import InputError
from .columns import listed
from .contents import extent, filled, holds_sentences
from .header import find_header, is_text_name
from .names import plain
from .source import Source
from .table import SAMPLE_ROWS, NumberedRow, Row, Table, counted, first_rows, unique_keys

# How a workbook holds the characters that XML cannot. openpyxl has already undone the guard on a
# text that itself reads "_x0041_", so no other escape can be trusted.
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


class SheetRow(NumberedRow):
    number_formats: list[str | None]  # by the place of the cell


class Formula(str):
    """The text of a formula whose value the workbook does not hold."""


class _Workbook:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.written = self._load(values=False)

    @cached_property
    def computed(self) -> Any:
        """openpyxl gives either formulas or their values, so these take a second reading."""
        return self._load(values=True)

    def rows(self, title: str) -> Iterator[tuple[list[Any], list[str | None]]]:
        """The values and number formats of each row."""
        computed = None
        try:
            for number, cells in enumerate(self.written[title].rows):
                values = [cell.value for cell in cells]
                if any(cell.data_type == "f" for cell in cells):
                    computed = computed or enumerate(self.computed[title].rows)
                    results = next(row for place, row in computed if place == number)
                    values = list(map(_computed_value, cells, results))
                yield list(map(_unescape, values)), [cell.number_format for cell in cells]
        except (BadZipFile, ParseError) as error:
            raise InputError(f"{self.source.name} is a damaged workbook: {error}") from error

    def top(self, title: str, skipped: int | None) -> list[list[Any]]:
        """The first rows, all of one length."""
        rows = [values for values, _ in islice(self.rows(title), SAMPLE_ROWS + (skipped or 0))]
        width = max(map(extent, rows), default=0)
        return [[*row, *[None] * width][:width] for row in rows]

    def _load(self, values: bool) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles, which we do not read
                book = load_workbook(self.source.binary(), read_only=True, data_only=values)
        except (BadZipFile, KeyError, ParseError, OSError) as error:
            raise InputError(f"{self.source.name} is not an xlsx workbook") from error
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record a wrong size
        return book


def _computed_value(cell: Any, result: Any) -> Any:
    if cell.data_type == "f" and result.value is None and result.data_type != "str":
        return Formula(getattr(cell.value, "text", cell.value))
    return result.value


def _unescape(value: Any) -> Any:
    if type(value) is str and "_x" in value:
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    return value


def read_xlsx(
    source: Source, wanted: str | None, header_row: int | None, sheet: str | None
) -> Table:
    source.spool()
    book = _Workbook(source)
    tops = {page.title: book.top(page.title, header_row) for page in book.written.worksheets}
    used = [title for title, top in tops.items() if any(map(extent, top))]
    title = sheet or _choose_sheet({t: tops[t] for t in used}, source.name, wanted, header_row)
    if title not in tops:
        raise InputError(f"{source.name} has no sheet {sheet!r}: it has {listed(tops)}")
    top = tops[title]
    header = find_header(top, source.name, wanted, header_row)
    width = max(map(extent, top[header.start :]))
    keys, headers = unique_keys(header.names[:width], width)

    def parse() -> Iterator[Row]:
        empty = pending = formulas = 0
        rows = islice(book.rows(title), header.stop, None)
        for number, (values, number_formats) in enumerate(rows, header.stop + 1):
            if extent(values) > width:
                raise InputError(
                    f"{source.name}, row {number}: a cell lies outside the named columns"
                )
            if not extent(values):
                pending += 1  # those below the last filled row are only formatting
                continue
            # In a table of one column, an empty row is an empty cell.
            for above in range(number - pending, number) if width == 1 else ():
                row = SheetRow({keys[0]: None})
                row.number, row.number_formats = above, []
                yield row
            empty, pending = empty + pending * (width > 1), 0
            formulas += sum(isinstance(value, Formula) for value in values)
            row = SheetRow(zip_longest(keys, values[:width]))
            if any(isinstance(row.get(key), Formula) for key in table.text_columns):
                raise InputError(
                    f"{source.name}, row {number}: the text is a formula with no saved value; "
                    "save the workbook in a spreadsheet first"
                )
            row.number, row.number_formats = number, number_formats
            yield row
        table.note_empty_rows(empty)
        if formulas:
            table.notes["formulas"] = (
                f"{counted(formulas, 'formula')} had no saved value, and came through as text; "
                "save the workbook in a spreadsheet to get the values"
            )

    table = Table(source.name, "xlsx", keys, parse, headers, sheet=title, origin=[f"sheet {title}"])
    table.note_header(header, any(map(extent, top[: header.start])), "row")
    if others := [other for other in used if other != title]:
        table.notes["sheets"] = f"skipped the other sheets: {listed(others, 8)}"
    table.sample = first_rows(parse())
    return table


def _choose_sheet(
    tops: dict[str, list[list[Any]]], name: str, wanted: str | None, header_row: int | None
) -> str:
    titles = [title for title, top in tops.items() if _has_texts(top, wanted, header_row)]
    titles = titles or list(tops)
    if len(titles) != 1:
        choice = f"has several sheets: choose one of {listed(titles)} with --sheet"
        raise InputError(f"{name} {choice if titles else 'is empty'}")
    return titles[0]


def _has_texts(top: list[list[Any]], wanted: str | None, header_row: int | None) -> bool:
    """A sheet of notes has sentences too, but in one column and under no header."""
    names: list[str] = []
    with suppress(InputError):
        names = find_header(top, "", wanted, header_row).names
    if wanted:
        return plain(wanted) in map(plain, names)
    columns = [cells for column in zip_longest(*top) if (cells := filled(column))]
    return any(is_text_name(name, None) for name in names) or (
        (len(columns) > 1 or bool(names)) and any(holds_sentences(cells[1:]) for cells in columns)
    )

"""Read one sheet of a workbook as a table."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

from ..errors import InputError
from .columns import listed
from .contents import extent, filled, holds_sentences
from .header import find_header, is_text_name
from .names import plain
from .source import Source
from .table import SAMPLE_ROWS, NumberedRow, Row, Table, counted, first_rows, unique_keys
from .workbook import Formula, Line, Workbook

Top = list[list[Any]]  # the first rows of a sheet, all of one length


class SheetRow(NumberedRow):
    def __init__(self, keys: list[str], line: Line, number: int) -> None:
        super().__init__(zip_longest(keys, line.values[: len(keys)]))
        self.number, self.number_formats, self.hidden = number, line.number_formats, line.hidden


def read_xlsx(
    source: Source, wanted: str | None, header_row: int | None, sheet: str | None
) -> Table:
    source.spool()
    book = Workbook(source)
    tops = {title: _top(book, title, header_row) for title in book.sheets}
    used = {title: top for title, top in tops.items() if any(map(extent, top))}
    shown = {title: top for title, top in used.items() if title not in book.hidden_sheets}
    title = sheet or _choose_sheet(shown, source.name, wanted, header_row)
    if title not in tops:
        raise InputError(f"{source.name} has no sheet {sheet!r}: it has {listed(tops)}")
    top = tops[title]
    header = find_header(top, source.name, wanted, header_row)
    width = max(map(extent, top[header.start :]))
    keys, headers = unique_keys(header.names[:width], width)
    hidden_columns, merged = book.layout(title)

    def parse() -> Iterator[Row]:
        empty = pending = formulas = 0
        hidden_rows = []
        above: dict[str, tuple[Any, int]] = {}  # each column's merged value, and its last row
        for number, line in islice(enumerate(book.lines(title), 1), header.stop, None):
            if extent(line.values) > width:
                where = f"{source.name}, row {number}"
                raise InputError(f"{where}: a cell lies outside the named columns")
            if not extent(line.values):
                pending += 1  # those below the last filled row are only formatting
                continue
            if width == 1:  # in a table of one column, an empty row is an empty cell
                skipped = range(number - pending, number)
                yield from (SheetRow(keys, Line([], {}), n) for n in skipped)
            empty, pending = empty + pending * (width > 1), 0
            row = SheetRow(keys, line, number)
            if any(isinstance(row.get(key), Formula) for key in table.text_columns):
                raise InputError(
                    f"{source.name}, row {number}: the text is a formula with no saved value; "
                    "save the workbook in a spreadsheet first"
                )
            formulas += sum(isinstance(value, Formula) for value in line.values)
            for place, key in enumerate(keys if merged else ()):
                # A merged text is one text, and is not counted again in the rows below.
                if (number, place) in merged and key not in table.text_columns:
                    above[key] = row[key], merged[number, place]
            row.update({key: value for key, (value, last) in above.items() if number <= last})
            hidden_rows += [number] * line.hidden
            yield row
        table.note_empty_rows(empty)
        hidden = {"column": table.hidden_columns, "row": list(map(str, hidden_rows))}
        names = [f"{counted(len(v), unit)} ({listed(v, 8)})" for unit, v in hidden.items() if v]
        if names:
            table.notes["hidden"] = f"hidden in the workbook, and included: {' and '.join(names)}"
        if formulas:
            table.notes["formulas"] = (
                f"{counted(formulas, 'formula')} had no saved value, and came through as text; "
                "save the workbook in a spreadsheet to get the values"
            )

    table = Table(source.name, "xlsx", keys, parse, headers, sheet=title, origin=[f"sheet {title}"])
    table.epoch = book.epoch.date()
    table.hidden_columns = [k for i, k in enumerate(keys) if any(i in h for h in hidden_columns)]
    table.note_header(header, any(map(extent, top[: header.start])), "row")
    if others := [other + " (hidden)" * (other not in shown) for other in used if other != title]:
        table.notes["sheets"] = f"skipped the other sheets: {listed(others, 8)}"
    table.sample = first_rows(parse())
    return table


def _top(book: Workbook, title: str, header_row: int | None) -> Top:
    rows = [line.values for line in islice(book.lines(title), SAMPLE_ROWS + (header_row or 0))]
    width = max(map(extent, rows), default=0)
    return [[*row, *[None] * width][:width] for row in rows]


def _choose_sheet(tops: dict[str, Top], name: str, wanted: str | None, row: int | None) -> str:
    titles = [title for title, top in tops.items() if _has_texts(top, wanted, row)] or list(tops)
    if len(titles) != 1:
        choice = f"has several sheets: choose one of {listed(titles)} with --sheet"
        raise InputError(f"{name} {choice if titles else 'is empty, but for any hidden sheets'}")
    return titles[0]


def _has_texts(top: Top, wanted: str | None, header_row: int | None) -> bool:
    """Whether a sheet is a table of texts, and not one column of notes under no header."""
    names: list[str] = []
    with suppress(InputError):
        names = find_header(top, "", wanted, header_row).names
    if wanted:
        return plain(wanted) in map(plain, names)
    columns = [cells for column in zip_longest(*top) if (cells := filled(column))]
    return any(is_text_name(name, None) for name in names) or (
        (len(columns) > 1 or bool(names)) and any(holds_sentences(cells[1:]) for cells in columns)
    )

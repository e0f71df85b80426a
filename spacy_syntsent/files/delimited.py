"""Read CSV and TSV as spreadsheets and people write them."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..errors import InputError
from .columns import find_header, names_text
from .source import Source
from .table import Row, Table, unique_keys

_DELIMITERS = ",\t;|"
_ONE_COLUMN = "\x1f"  # a delimiter that no text has
_SAMPLE_ROWS = 300

csv.field_size_limit(2**31 - 1)


class Layout(NamedTuple):
    delimiter: str
    quoted: bool
    header_row: int
    header: list[str]

    def reader(self, lines: Iterable[str]) -> Any:
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        # A file that has a space after each delimiter has one in its header too.
        spaced = len(self.header) > 1 and all(name.startswith(" ") for name in self.header[1:])
        return csv.reader(
            lines, delimiter=self.delimiter, quoting=quoting, strict=True, skipinitialspace=spaced
        )


def find_layout(lines: list[str], wanted: str | None) -> Layout | None:
    """The delimiter whose header names the text column and fits the most rows."""
    best, best_fit = None, (False, False, 0.0, 0)
    for delimiter in _DELIMITERS:
        layout = Layout(delimiter, True, 0, [])
        rows = list(islice(csv.reader(lines, delimiter=delimiter), _SAMPLE_ROWS))
        if delimiter == "\t" and _has_stray_quotes(layout, lines):
            layout = layout._replace(quoted=False)
            rows = list(islice(layout.reader(lines), _SAMPLE_ROWS))
        if (place := find_header(rows, wanted)) is None:
            continue
        header, body = rows[place], [row for row in rows[place:] if row]
        named = any(names_text(cell, wanted) for cell in header)
        regular = sum(len(row) == len(header) for row in body) / (len(body) + place / 2)
        fit = named, len(header) > 1 and (named or regular > 0.6), regular, len(header)
        if fit > best_fit:
            best, best_fit = layout._replace(header_row=place, header=header), fit
    if best and len(best.header) == 1:
        best = best._replace(delimiter=_ONE_COLUMN)
        return best._replace(quoted=not _has_stray_quotes(best, lines))
    return best


def _has_stray_quotes(layout: Layout, lines: list[str]) -> bool:
    """Many programs write tab-separated text with no quoting, and its quotes are then only text."""
    try:
        for _ in layout.reader(lines):
            pass
    except csv.Error as error:
        # A long sample may simply end inside a quoted cell.
        return "end of data" not in str(error) or sum(map(len, lines)) < 50_000
    return False


def read_delimited(source: Source, wanted: str | None) -> Table:
    layout = find_layout(source.head_lines, wanted)
    if layout is None:
        raise InputError(f"{source.name} is empty")
    header = next(islice(layout.reader(source.head_lines), layout.header_row, None), layout.header)
    keys, headers = unique_keys(header)

    def parse(lines: Iterable[str]) -> Iterator[Row]:
        reader = layout.reader(lines)
        line = 0
        try:
            for place, cells in enumerate(reader):
                # In a table of one column, a blank line is an empty cell.
                if place > layout.header_row and (len(keys) == 1 or any(map(str.strip, cells))):
                    if any(map(str.strip, cells[len(keys) :])):
                        raise InputError(
                            f"{source.name}, line {line + 1}: {len(cells)} cells under {len(keys)} "
                            f"columns; put quotes around a text that has a {layout.delimiter!r}"
                        )
                    yield dict(zip(keys, cells + [""] * (len(keys) - len(cells)), strict=False))
                line = reader.line_num
        except csv.Error as error:
            raise InputError(
                f"{source.name}, line {line + 1}: a quote is out of place ({error})"
            ) from error

    sample: list[Row] = []
    with suppress(InputError):  # reading the rows will report it
        sample.extend(islice(parse(source.head_lines), _SAMPLE_ROWS))
    kind = "tsv" if layout.delimiter == "\t" else "csv"
    return Table(source.name, kind, keys, lambda: parse(source.lines()), headers, sample)

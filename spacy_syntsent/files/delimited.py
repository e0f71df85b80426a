"""Read CSV and TSV as spreadsheets and people write them."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import islice
from typing import Any, NamedTuple

from ..errors import InputError
from .contents import extent, filled, holds_figures
from .header import MAX_TITLE_ROWS, either_line, find_header, is_text_name, weigh
from .limits import LONGEST_ROW
from .names import is_usual
from .source import Source
from .table import SAMPLE_ROWS, NumberedRow, Row, Table, unique_keys

_DELIMITERS = ",\t;|"
ONE_COLUMN = "\x1f"  # a delimiter that no text has

# The limit on a cell is a setting of the `csv` reader's module, so we load a copy for ourselves.
_SPEC: Any = find_spec("_csv")
csv: Any = module_from_spec(_SPEC)
_SPEC.loader.exec_module(csv)
csv.field_size_limit(LONGEST_ROW)


class Layout(NamedTuple):
    delimiter: str
    quoted: bool = True
    spaced: bool = False  # whether a space follows each delimiter

    def reader(self, lines: Iterable[str], strict: bool = True) -> Any:
        quoting = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        dialect = {"delimiter": self.delimiter, "quoting": quoting, "skipinitialspace": self.spaced}
        return csv.reader(lines, strict=strict, **dialect)

    def first_rows(self, lines: Iterable[str], skipped: int = 0) -> list[list[str]]:
        return list(islice(self.reader(lines, strict=False), skipped + SAMPLE_ROWS))

    def joins_rows(self, cells: list[str]) -> bool:
        """Whether a quote at the start of a cell and an inch mark below hold whole rows of TSV."""
        if self.delimiter != "\t" or "\n" not in (row := "\t".join(cells)):
            return False
        tabs = {line.count("\t") for line in io.StringIO(row) if line.strip()}
        return len(tabs) == 1 and min(tabs) >= max(len(cells) - 1, 1)


def find_delimiter(lines: list[str], wanted: str | None, header_row: int | None = None) -> str:
    """The delimiter that splits a header, and the most rows alike."""
    skipped = max((header_row or 1) - 1, 0)
    fits = {}
    for layout in (*map(Layout, _DELIMITERS), Layout("\t", quoted=False)):
        rows = [row for row in layout.first_rows(lines, skipped)[skipped:] if row]
        splits_header = rows and (not header_row or len(rows[0]) > 1)
        if splits_header and (fit := _fit(rows, layout.delimiter, wanted)):
            fits[layout] = fit
    return max(fits, key=fits.__getitem__, default=Layout(ONE_COLUMN)).delimiter


def _fit(
    rows: list[list[str]], delimiter: str, wanted: str | None
) -> tuple[bool, float, int] | None:
    """How well a delimiter has split these rows, or None if it is only a mark in their texts."""
    split = [place for place, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if len(row) > 1]
    if not split:
        return None
    named = next((place for place in split if _has_names(rows[place], wanted)), None)
    top = split[0] if named is None else named
    body = [row for row in rows[top:] if len(row) > 1]
    width, count = Counter(map(len, body)).most_common(1)[0]
    regular = count / (len(rows) - top / 2)
    figures = any(holds_figures(filled(column)) for column in zip(*body[1:], strict=False))
    spaced = [row[1].startswith(" ") for row in body]
    prose = not figures and sum(spaced) > len(body) / 2 and (delimiter == "," or spaced[0])
    if len(rows[0]) == 1 and (is_text_name(rows[0][0], wanted) or prose):
        # "comment" above "Slow, response" is a header, and "Reviews" above "id,text" a title.
        evidence = weigh(rows, top, wanted)
        if not (evidence.is_header and (evidence.over_figures or named is not None)):
            return None
        if prose and (is_text_name(rows[0][0], wanted) or not all(map(is_usual, rows[top]))):
            return None
    if named is not None and (named == 0 or count > (len(rows) - top) / 2):
        return True, regular, width
    tight = top == 0 and not any(cell.startswith(" ") for cell in rows[0])
    if (regular > 0.6 and not prose) or (tight and weigh(rows, 0, wanted).is_header):
        return False, regular, width
    return None


def _has_names(row: list[str], wanted: str | None) -> bool:
    names = [cell for cell in row if is_usual(cell) or is_text_name(cell.strip('"'), wanted)]
    # Half of "Slow, response" is a usual name.
    spaced = row[1].startswith(" ")
    return extent(row) > 1 and len(names) > (len(row) / 2 if spaced else 0)


def _has_stray_quotes(layout: Layout, source: Source) -> bool:
    """Whether the quotes are only text, as in the TSV that many programs write with no quoting."""
    reader = layout.reader(source.lines() if source.rereadable else source.head_lines)
    rows = 0
    try:
        for cells in reader:
            if layout.joins_rows(cells):
                return True
            rows += 1
            if reader.line_num > rows and layout.delimiter == "\t":
                return False  # a cell of several lines, which only quotes can hold
    except csv.Error as error:
        # The head of a pipe may simply end inside a quoted cell.
        return source.rereadable or "end of data" not in str(error)
    return False


def read_delimited(source: Source, wanted: str | None, header_row: int | None) -> Table:
    layout = Layout(find_delimiter(source.head_lines, wanted, header_row))
    if layout.delimiter in ("\t", ONE_COLUMN):
        layout = layout._replace(quoted=not _has_stray_quotes(layout, source))
    top = layout.first_rows(source.head_lines, header_row or 0)
    header = find_header(top, source.name, wanted, header_row)
    if layout.delimiter == ONE_COLUMN and header.names and header_row is None:
        # "Comments" above lines that all split alike may be the title of a wider table.
        below = Layout(find_delimiter(source.head_lines, wanted, header.stop + 1))
        widths = Counter(map(len, below.first_rows(source.head_lines)[header.stop :]))
        if len(widths) == 1 < min(widths) and widths.total() > 1:
            raise either_line(source.name, header.start, header.stop)
    # A file that has a space after each delimiter has one in its header too.
    if len(header.names) > 1 and all(name.startswith(" ") for name in header.names[1:]):
        layout = layout._replace(spaced=True)
        top = layout.first_rows(source.head_lines, header.start)
        header = find_header(top, source.name, wanted, header.start + 1)
    widths = Counter(len(row) for row in top[header.stop :] if row)
    keys, headers = unique_keys(header.names, max(widths, key=widths.__getitem__, default=1))

    def parse(lines: Iterable[str]) -> Iterator[Row]:
        reader = layout.reader(lines)
        line = empty = 0
        try:
            for place, cells in enumerate(reader):
                if reader.line_num > line + 1 and layout.joins_rows(cells):
                    raise csv.Error("it joins several rows")
                if place < header.stop:
                    pass
                elif len(keys) > 1 and not any(map(str.strip, cells)):
                    empty += 1  # in a table of one column, a blank line is an empty cell
                elif any(map(str.strip, cells[len(keys) :])):
                    raise InputError(
                        f"{source.name}, line {line + 1}: {len(cells)} cells under {len(keys)} "
                        f"columns; put quotes around a text that has a {layout.delimiter!r}, or "
                        "give --header-row"
                    )
                else:
                    padded = cells + [""] * (len(keys) - len(cells))
                    row = NumberedRow(zip(keys, padded, strict=False))
                    row.number = place + 1
                    yield row
                line = reader.line_num
        except csv.Error as error:
            cause = f"a quote is out of place ({error})"
            if "field limit" in cause:
                cause = f"a cell has more than {LONGEST_ROW:,} characters, or an open quote"
            raise InputError(f"{source.name}, line {line + 1}: {cause}") from error
        table.note_empty_rows(empty)

    kind = "tsv" if layout.delimiter == "\t" else "csv"
    table = Table(source.name, kind, keys, lambda: parse(source.lines()), headers)
    table.delimiter = layout.delimiter
    table.note_header(header, any(map(extent, top[: header.start])), "line")
    try:
        table.sample.extend(islice(parse(source.head_lines), SAMPLE_ROWS))
    except InputError as error:
        if source.is_all_head or "end of data" not in str(error):
            raise
    return table

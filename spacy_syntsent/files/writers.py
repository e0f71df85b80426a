"""Write a table's rows, with new columns, in any format. Text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import IO

from .cells import as_json, as_text
from .json_tables import JsonRow
from .table import Pairs, Row, Table, counted

_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|\.\d+)([eE][+-]?\d+)?%?|[+-]")


def write_rows(
    stream: IO[bytes],
    format: str,
    table: Table,
    new: Mapping[str, type],
    pairs: Pairs,
    exact: bool = False,
    long_form: bool = False,
) -> None:
    """Write each row with its new cells, whose types are in `new`. With `exact`, no cell of a CSV
    is guarded. In a `long_form`, a row may come several times or not at all.

    A pipe that changes its format must have been opened to be read `twice`.
    """
    if format == "xlsx":
        from .xlsx_writer import write_xlsx

        return write_xlsx(stream, table, new, pairs)
    if format == "parquet":
        from .parquet import write_parquet

        return write_parquet(stream, table, new, pairs, long_form)
    # A lone surrogate, which JSON input may hold, comes out as the escape that it came in as.
    text = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="", write_through=True)
    try:
        if format in ("json", "jsonl"):
            _write_json(text, pairs, as_list=format == "json")
        else:
            _write_delimited(text, format, table, new, pairs, exact)
    finally:
        text.detach()


def write_own_rows(
    stream: IO[bytes], format: str, columns: Mapping[str, type], rows: Iterable[Row]
) -> None:
    """Write a table that comes from no file, such as a summary."""
    nothing = Table("", "txt", [], lambda: iter(()))
    write_rows(stream, format, nothing, columns, (({}, row) for row in rows))


def _write_delimited(
    text: IO[str], format: str, table: Table, new: Iterable[str], pairs: Pairs, exact: bool
) -> None:
    writer = csv.writer(text) if format == "csv" else csv.writer(_LineFeeds(text), delimiter="\t")
    guarded = 0
    for values in chain([table.output_header(new)], (v for _, v in table.output_rows(pairs))):
        cells = list(map(as_text, values))
        for place, cell in enumerate(() if exact else cells):
            if _would_run(cell):
                cells[place] = f"'{cell}"
                guarded += 1
        writer.writerow(cells)
    if guarded:
        table.notes["guarded"] = (
            f"{counted(guarded, 'cell')} got a leading apostrophe, so that no spreadsheet runs "
            f"{'it' if guarded == 1 else 'them'}; --exact leaves it out"
        )


def _would_run(cell: str) -> bool:
    return cell.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell.strip())


class _LineFeeds:
    """Ends each row in LF. Told to do so itself, `csv` before 3.13 leaves a lone CR unquoted."""

    def __init__(self, text: IO[str]) -> None:
        self.text = text

    def write(self, row: str) -> None:
        self.text.write(row.removesuffix("\r\n") + "\n")


def _write_json(text: IO[str], pairs: Pairs, as_list: bool) -> None:
    before = "[\n" if as_list else ""
    for row, added in pairs:
        if isinstance(row, JsonRow) and row:
            line = f"{row.line[:-1]}, {as_json(added)[1:]}"
        else:
            line = as_json({**row, **added})
        text.write(before + line if as_list else line + "\n")
        before = ",\n"
    if as_list:
        text.write("\n]\n" if before == ",\n" else "[]\n")

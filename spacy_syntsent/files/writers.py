"""Write a table's rows, with new columns, in any format. Text stays text."""

import csv
import datetime
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import IO, Any

import simplejson

from ..errors import InputError
from .table import JsonRow, Row, Table

Pairs = Iterable[tuple[Row, Row]]  # each row, and the values of its new columns

_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|\.\d+)([eE][+-]?\d+)?%?|[+-]")
_XLSX_ROWS, _XLSX_CHARACTERS, _XLSX_DIGITS = 1_048_576, 32_767, 10**15
_ROWS_PER_GROUP = 10_000


def write_rows(
    stream: IO[bytes], format: str, table: Table, new: Mapping[str, type], pairs: Pairs
) -> None:
    """`new` gives the type of each new column."""
    if format in ("xlsx", "parquet"):
        (_write_xlsx if format == "xlsx" else _write_parquet)(stream, table, new, pairs)
        return
    # A lone surrogate, which JSON input may hold, comes out as the escape that it came in as.
    text = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="", write_through=True)
    try:
        if format in ("json", "jsonl"):
            _write_json(text, pairs, as_list=format == "json")
        else:
            writer = csv.writer(
                text,
                delimiter="," if format == "csv" else "\t",
                lineterminator="\r\n" if format == "csv" else "\n",
            )
            for cells in _cells(table, new, pairs):
                writer.writerow(map(_inert, cells))
    finally:
        text.detach()


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return _dumps(value) if isinstance(value, dict | list | bool) else str(value)


def _inert(value: Any) -> str:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    text = as_text(value)
    runs = text.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(text.strip())
    return f"'{text}" if runs else text


def _dumps(value: Any) -> str:
    return simplejson.dumps(
        value, ensure_ascii=False, ignore_nan=True, encoding=None, default=_isoformat
    )


def _isoformat(value: Any) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _write_json(text: IO[str], pairs: Pairs, as_list: bool) -> None:
    before = "[\n" if as_list else ""
    for row, added in pairs:
        exact = isinstance(row, JsonRow) and row
        line = f"{row.line[:-1]}, {_dumps(added)[1:]}" if exact else _dumps(row | added)  # type: ignore[attr-defined]
        text.write(before + line if as_list else line + "\n")
        before = ",\n"
    if as_list:
        text.write("\n]\n" if before == ",\n" else "[]\n")


def _cells(
    table: Table, new: Iterable[str], pairs: Pairs, columns: Iterable[str] = ()
) -> Iterator[list]:
    """The header, and then each row."""
    known = dict.fromkeys(columns or table.survey)
    yield [*(table.headers.get(column, column) for column in known), *new]
    for row, added in pairs:
        if not table.rereadable and (late := row.keys() - known.keys()):
            raise InputError(
                f"the field {min(late)!r} first appears late in {table.name}: write JSON Lines"
            )
        yield [*map(row.get, known), *added.values()]


def _write_xlsx(stream: IO[bytes], table: Table, new: Iterable[str], pairs: Pairs) -> None:
    from xlsxwriter import Workbook

    options = {
        "constant_memory": True,
        "remove_timezone": True,
        "default_date_format": "yyyy-mm-dd hh:mm:ss",
    }
    with Workbook(stream, options) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(_cells(table, new, pairs)):
            if number >= _XLSX_ROWS:
                raise InputError(f"an xlsx sheet holds {_XLSX_ROWS:,} rows: write CSV or Parquet")
            for column, value in enumerate(cells):
                numeric = (
                    isinstance(value, int | float | Decimal) and abs(float(value)) < _XLSX_DIGITS
                )
                if numeric or isinstance(value, datetime.date | datetime.time):
                    sheet.write(number, column, value)
                elif len(text := as_text(value)) > _XLSX_CHARACTERS:
                    raise InputError(
                        f"row {number} has a text of over {_XLSX_CHARACTERS:,} characters, "
                        "which an xlsx cell cannot hold: write CSV or Parquet"
                    )
                elif text and not (isinstance(value, float) and math.isnan(value)):
                    sheet.write_string(number, column, text)


def _write_parquet(stream: IO[bytes], table: Table, new: Mapping[str, type], pairs: Pairs) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    kinds = {
        frozenset({int}): pyarrow.int64(),
        frozenset({float}): pyarrow.float64(),
        frozenset({int, float}): pyarrow.float64(),
        frozenset({bool}): pyarrow.bool_(),
        frozenset({datetime.datetime}): pyarrow.timestamp("us"),
    }

    def fields(types: Mapping[str, Iterable[type]]) -> list:
        """A column of mixed or nested values is written as text."""
        floats = {
            name: frozenset(float if t is Decimal else t for t in found)
            for name, found in types.items()
        }
        return [
            pyarrow.field(name, kinds.get(found, pyarrow.string()))
            for name, found in floats.items()
        ]

    own = list(table.schema) if table.schema else fields(table.survey)
    metadata = table.schema.metadata if table.schema else None
    schema = pyarrow.schema(own + fields({name: [kind] for name, kind in new.items()}), metadata)
    rows = islice(_cells(table, new, pairs, [field.name for field in own]), 1, None)
    with ParquetWriter(stream, schema) as writer:
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            arrays = []
            for field, values in zip(schema, zip(*group, strict=True), strict=True):
                convert = {pyarrow.string(): as_text, pyarrow.float64(): float}.get(field.type)
                cells = [v if v is None or not convert else convert(v) for v in values]
                arrays.append(pyarrow.array(cells, field.type))
            writer.write_table(pyarrow.Table.from_arrays(arrays, schema=schema))

"""The one reader of users' tables."""

import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from ..errors import InputError
from .columns import find_header, guess_text_column, names_text
from .delimited import find_layout, read_delimited
from .source import Source
from .table import JsonRow, Row, Table, unique_keys

FORMATS = ("csv", "tsv", "jsonl", "json", "txt", "xlsx", "parquet")
_ALIASES = {"ndjson": "jsonl", "tab": "tsv", "text": "txt", "pq": "parquet", "xlsm": "xlsx"}
_SAMPLE_ROWS = 300


def format_of(path: str | Path) -> str | None:
    """The format that a file's extension names."""
    extension = Path(str(path).lower().removesuffix(".gz")).suffix[1:]
    extension = _ALIASES.get(extension, extension)
    return extension if extension in FORMATS else None


def open_table(
    path: str | Path,
    text_column: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
) -> tuple[Table, str]:
    """A table, and the key of its text column. The path "-" is standard input."""
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    source = Source(path)
    format = format or _sniff(source, text_column)
    if format in ("csv", "tsv"):
        table = read_delimited(source, text_column)
        table.format = "tsv" if format == "tsv" else table.format
    elif format == "xlsx":
        table = _read_xlsx(source, text_column, sheet)
    else:
        table = {
            "jsonl": _read_jsonl,
            "json": _read_json,
            "txt": _read_text,
            "parquet": _read_parquet,
        }[format](source)
    table.rereadable = source.rereadable or format in ("xlsx", "parquet")
    if text_column:
        return table, table.column(text_column)
    return table, table.column(guess_text_column(table.columns, table.sample, table.name))


def _sniff(source: Source, wanted: str | None) -> str:
    if source.head.startswith((b"PK\x03\x04", b"PAR1")):
        return "parquet" if source.head.startswith(b"PAR1") else "xlsx"
    if source.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{source.name} is an old or encrypted Excel file: save it as .xlsx or CSV"
        )
    named = format_of(source.name)
    if named not in (None, "txt", "json", "jsonl"):
        return named
    first = next((line.strip() for line in source.head_lines if line.strip()), "")
    with suppress(ValueError):
        if isinstance(json.loads(first), dict):
            return "jsonl"
    if named == "json" or (named != "txt" and (first == "[" or first.startswith(('[{"', '["')))):
        return "json"
    if named == "jsonl":
        return named
    # Lines of text are a table only if they start with a header that names the text column.
    layout = find_layout(source.head_lines, wanted)
    if layout and (wanted or layout.header_row == 0):
        headed = any(names_text(cell, wanted) for cell in layout.header)
        tidy = all(len(cell.split()) < 4 and cell[-1:] not in (".", "!") for cell in layout.header)
        if headed and (wanted or (tidy and (len(layout.header) > 1 or named is None))):
            return "csv"
    return "txt"


def _read_text(source: Source) -> Table:
    def parse(lines: Iterable[str]) -> Iterator[Row]:
        return ({"text": line.rstrip("\r\n")} for line in lines)

    sample = list(islice(parse(source.head_lines), _SAMPLE_ROWS))
    return Table(source.name, "txt", ["text"], lambda: parse(source.lines()), sample=sample)


def _read_jsonl(source: Source) -> Table:
    def parse(lines: Iterable[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if line := line.strip():
                try:
                    value = json.loads(line, strict=False)
                except (ValueError, RecursionError) as error:
                    raise InputError(f"{source.name}, line {number}: not JSON ({error})") from error
                row = JsonRow(_as_row(value, f"{source.name}, line {number}"))
                row.line = line if isinstance(value, dict) else json.dumps(row)
                yield row

    lines = source.lines() if source.rereadable else source.head_lines
    return _json_table(source, "jsonl", lambda: parse(source.lines()), parse(lines))


def _read_json(source: Source) -> Table:
    import ijson

    if not "".join(source.head_lines).lstrip().startswith("["):
        raise InputError(f"{source.name} must hold a JSON list of objects or of texts")

    def parse() -> Iterator[Row]:
        raw = io.TextIOWrapper(source.seekable(), source.encoding)
        try:
            with raw:
                for value in ijson.items(_Utf8(raw), "item"):
                    yield _as_row(value, source.name)
        except ijson.JSONError as error:
            raise InputError(f"{source.name} is not JSON: {str(error).splitlines()[0]}") from error

    return _json_table(source, "json", parse, parse())


class _Utf8:
    """Text as the UTF-8 stream that ijson reads."""

    def __init__(self, text: io.TextIOBase) -> None:
        self.text = text

    def read(self, size: int) -> bytes:
        return self.text.read(size // 4).encode()


def _as_row(value: Any, place: str) -> Row:
    if isinstance(value, dict):
        return value
    if isinstance(value, str) or value is None:
        return {"text": value}
    raise InputError(f"{place}: expected an object or a text, and found {str(value)[:40]}")


def _json_table(source: Source, format: str, rows: Any, first_rows: Iterator[Row]) -> Table:
    sample = list(islice(first_rows, _SAMPLE_ROWS))
    columns = list(dict.fromkeys(key for row in sample for key in row)) or ["text"]
    return Table(source.name, format, columns, rows, sample=sample)


def _read_parquet(source: Source) -> Table:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    def parse() -> Iterator[Row]:
        with source.seekable() as stream:
            for batch in ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False).iter_batches(
                1000
            ):
                yield from batch.to_pylist()

    try:
        with source.seekable() as stream:
            schema = ParquetFile(stream).schema_arrow
        sample = list(islice(parse(), _SAMPLE_ROWS))
    except pyarrow.ArrowException as error:
        raise InputError(f"{source.name} is not a Parquet file: {error}") from error
    return Table(source.name, "parquet", schema.names, parse, sample=sample, schema=schema)


def _read_xlsx(source: Source, wanted: str | None, sheet: str | None) -> Table:
    from openpyxl import load_workbook

    try:
        book = load_workbook(source.seekable(), read_only=True, data_only=True)
    except (BadZipFile, KeyError) as error:
        raise InputError(f"{source.name} is not an xlsx workbook") from error
    if sheet and sheet not in book.sheetnames:
        raise InputError(
            f"{source.name} has no sheet {sheet!r}: it has {', '.join(book.sheetnames)}"
        )
    found = {}
    for page in [book[sheet]] if sheet else book.worksheets:
        page.reset_dimensions()  # some programs record a wrong size
        top = list(islice(page.values, _SAMPLE_ROWS))
        if (place := find_header(top, wanted)) is not None:
            width = max(
                i + 1
                for row in top
                for i, cell in enumerate([None, *row], -1)
                if cell is not None or i < 0
            )
            cells = [*top[place], *[None] * width][:width]
            found[page.title] = place, ["" if cell is None else str(cell) for cell in cells]
    named = [
        title for title, (_, header) in found.items() if any(names_text(c, wanted) for c in header)
    ]
    titles = named or list(found)
    if len(titles) != 1:
        choice = f"has several sheets: choose one of {', '.join(titles)} with --sheet"
        raise InputError(f"{source.name} {choice if titles else 'is empty'}")
    place, header = found[titles[0]]
    keys, headers = unique_keys(header)

    def parse() -> Iterator[Row]:
        for number, cells in enumerate(islice(book[titles[0]].values, place + 1, None), place + 2):
            if any(cell is not None for cell in cells[len(keys) :]):
                raise InputError(
                    f"{source.name}, row {number}: a cell lies outside the named columns"
                )
            if len(keys) == 1 or any(cell not in (None, "") for cell in cells):
                yield dict(zip(keys, [*cells, *[None] * len(keys)], strict=False))

    return Table(source.name, "xlsx", keys, parse, headers, list(islice(parse(), _SAMPLE_ROWS)))

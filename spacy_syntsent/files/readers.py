"""Open a user's table, in any format."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from .columns import listed, sentence_columns
from .decoding import LEGACY
from .delimited import ONE_COLUMN, Layout, find_delimiter, read_delimited
from .header import find_header, is_text_name, weigh
from .json_tables import find_rows, read_json, read_jsonl
from .source import Source
from .table import Row, Table, first_rows

FORMATS = ("csv", "tsv", "jsonl", "json", "txt", "xlsx", "parquet")
BINARY_FORMATS = ("xlsx", "parquet")
_ALIASES = {"ndjson": "jsonl", "tab": "tsv", "text": "txt", "pq": "parquet", "xlsm": "xlsx"}


def format_of(path: str | Path) -> str | None:
    """The format that a file's extension names."""
    extension = Path(str(path).lower().removesuffix(".gz")).suffix[1:]
    extension = _ALIASES.get(extension, extension)
    return extension if extension in FORMATS else None


def open_table(
    path: str | Path,
    text_column: str | Sequence[str] | None = None,
    format: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    twice: bool = False,
    target_column: str | None = None,
    question_column: str | None = None,
) -> Table:
    """Open a table and find its text columns. The path "-" is standard input, which is copied to
    disk if it is to be read `twice`.
    """
    names = [text_column] if isinstance(text_column, str) else list(text_column or ())
    text_column = names[0] if names else None
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    source = Source(path, encoding)
    if twice:
        source.spool()
    format = format or _sniff(source, text_column, header_row, sheet)
    if format in ("csv", "tsv"):
        table = read_delimited(source, text_column, header_row)
        table.format = "tsv" if format == "tsv" else table.format
    elif format == "xlsx":
        from .xlsx_reader import read_xlsx

        table = read_xlsx(source, text_column, header_row, sheet)
    elif format == "parquet":
        from .parquet import read_parquet

        table = read_parquet(source)
    elif format == "json":
        table = read_json(source, text_column, sheet)
    else:
        table = read_jsonl(source) if format == "jsonl" else _read_text(source)
    table.rereadable = source.rereadable
    if format not in BINARY_FORMATS and source.encoding in LEGACY:
        table.origin.append(LEGACY[source.encoding])
    table.choose_columns(names, target_column, question_column, "--text-column")
    used = [*table.text_columns, table.target_column, table.question_column]
    others = [name for name in sentence_columns(table.sampled) if name not in used]
    if others and not text_column:
        table.notes["others"] = f"other columns with sentences, not scored: {listed(others, 5)}"
    return table


def _sniff(source: Source, wanted: str | None, header_row: int | None, key: str | None) -> str:
    if source.head.startswith((b"PK\x03\x04", b"PAR1")):
        return "parquet" if source.head.startswith(b"PAR1") else "xlsx"
    if source.head.startswith(b"\xd0\xcf\x11\xe0"):
        advice = "save it as .xlsx or CSV"
        raise InputError(f"{source.name} is an old or encrypted Excel file: {advice}")
    named = format_of(source.name)
    if named not in (None, "txt", "json", "jsonl"):
        return named
    lines = [line.strip() for line in source.head_lines if line.strip()] or [""]
    if (first := _as_object(lines[0])) is not None:
        # One line may be one row, or an object that wraps them all.
        nested = any(isinstance(value, dict | list) for value in first.values())
        alone = len(lines) == 1 and source.is_all_head
        wraps = alone and nested and find_rows(source, wanted, key).kind != "row"
        return "json" if wraps else "jsonl"
    opens = lines[0] in ("[", "{") or lines[0].replace(" ", "").startswith(('[{"', '["', '{"'))
    if named == "jsonl" and lines[0].startswith('{"'):
        return named
    if named == "json" or (named != "txt" and opens):
        return "json"
    if named == "jsonl":
        return named
    return "csv" if header_row is not None or _is_table(source, wanted, named) else "txt"


def _as_object(line: str) -> dict | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(line, strict=False), dict):
            return value
    return None


def _is_table(source: Source, wanted: str | None, named: str | None) -> bool:
    """Whether lines of text have a header, and so are a table."""
    layout = Layout(find_delimiter(source.head_lines, wanted))
    rows = layout.first_rows(source.head_lines)
    if layout.delimiter == ONE_COLUMN:
        top = rows if wanted else rows[: named is None]
        return any(is_text_name(cell, wanted) for row in top for cell in row)
    with suppress(InputError):
        header = find_header(rows, source.name, wanted)
        evidence = weigh(rows, header.start, wanted)
        return bool(header.names and evidence.usual + evidence.over_figures)
    return False


def _read_text(source: Source) -> Table:
    def parse(lines: Iterable[str]) -> Iterator[Row]:
        return ({"text": line.rstrip("\r\n")} for line in lines)

    table = Table(source.name, "txt", ["text"], lambda: parse(source.lines()))
    table.sample, table.origin = first_rows(parse(source.head_lines)), ["a text a line"]
    return table

"""Write a summary by topic: as the sheets of a workbook, or as a file for each table."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO, Any

from ..files.atomic import finished
from ..files.table import Row, Table
from ..files.writers import write_own_rows
from ..files.xlsx_writer import LONGEST_CELL, Book, Sheet
from .scoring import new_names, output_format, zipped
from .topic_summary import Breakdown, TopicSummary
from .units import Result

_MENTION = "topic", "polarity_label", "polarity", "quote"
_WIDTHS = {"topic": 18, "complaints": 50, "praise": 50, "quote": 90, "warning": 30, "value": 60}
_WIDTHS |= {"negative_quotes": 70, "positive_quotes": 70}


def table_paths(output: Path, summary: TopicSummary) -> dict[tuple[str, ...], Path]:
    """Beside summary.csv, the table by hotel is summary.by-hotel.csv."""
    suffix = "".join(output.suffixes[-2 if output.suffix.lower() == ".gz" else -1 :])
    paths: dict[tuple[str, ...], Path] = {(): output}
    for split in list(summary.tallies)[1:] if output_format(output) != "xlsx" else ():
        name = re.sub(r"\W+", "-", split[0]).strip("-").lower()[:40]
        stem = f"{output.name.removesuffix(suffix)}.by-{name}"
        if output.with_name(stem + suffix) in paths.values():
            stem += f"-{len(paths)}"
        paths[split] = output.with_name(stem + suffix)
    return paths


def write_tables(output: Path, summary: TopicSummary) -> None:
    paths = table_paths(output, summary)
    with ExitStack() as stack:
        for split, breakdown in summary.breakdowns():
            write_own_file(stack.enter_context(finished(paths[split])), *breakdown)


def write_own_file(path: Path, columns: Mapping[str, type], rows: Iterable[Row]) -> None:
    with path.open("wb") as file, zipped(file, path) as stream:
        write_own_rows(stream, output_format(path), columns, rows)


def write_workbook(
    stream: IO[bytes],
    summary: TopicSummary,
    table: Table,
    rows: Iterable[tuple[Row, list[Result]]],
    about: Callable[[], Iterable[tuple[str, str]]],
) -> None:
    """It counts the rows as it lists their mentions. `about` is called when that is done."""
    with closing(Book(stream)) as book:
        sheets = {
            split: _add_sheet(book, f"by {split[0]}" if split else "topics", breakdown.columns)
            for split, breakdown in summary.breakdowns()
        }
        _list_mentions(book, summary, table, rows)
        for split, breakdown in summary.breakdowns():
            _fill(sheets[split], breakdown)
        sheet = _add_sheet(book, "about", ["item", "value"])
        for item in about():
            sheet.add(item)


def _list_mentions(
    book: Book, summary: TopicSummary, table: Table, rows: Iterable[tuple[Row, list[Result]]]
) -> None:
    dimensions = [split[0] for split in summary.tallies if split]
    ours = ["row", *["rating"] * bool(summary.ratings), *_MENTION]
    names = list(new_names(dimensions, ours).values())
    header = [names[0], *dimensions, *names[1:]]
    sheet = _add_sheet(book, "mentions", header)
    for place, (row, mentions) in enumerate(rows):
        summary.add(place, mentions)
        rating = [(own and own[0]) for own in summary.ratings[place : place + 1]]
        for mention in mentions:
            if sheet.is_full:
                sheet = _add_sheet(book, "mentions", header)
            cells: list[Any] = [table.number_of(row, place + 1)]
            cells += [*summary.values_of(place, mention).values(), *rating]
            cells += [mention[name] for name in _MENTION]
            sheet.add([*cells[:-1], cells[-1][:LONGEST_CELL]])


def _add_sheet(book: Book, name: str, header: Iterable[str]) -> Sheet:
    sheet = book.add_sheet(name, header := list(header))
    sheet.worksheet.freeze_panes(1, 0)
    for place, column in enumerate(header):
        sheet.worksheet.set_column(place, place, _WIDTHS.get(column, max(len(column) + 3, 14)))
    return sheet


def _fill(sheet: Sheet, breakdown: Breakdown) -> None:
    shares = {i: "0%" for i, name in enumerate(breakdown.columns) if name.startswith("share_")}
    for row in breakdown.rows:
        sheet.add(row.values(), shares)
    sheet.worksheet.autofilter(0, 0, sheet.rows - 1, len(breakdown.columns) - 1)

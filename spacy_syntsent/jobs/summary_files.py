"""Write a summary by topic: as the sheets of a workbook, or as a file for each table."""

import glob
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from math import isnan
from pathlib import Path

from ..errors import InputError
from ..files.atomic import check_output, finished
from ..files.readers import open_table
from ..files.table import Row
from ..files.writers import write_own_rows
from ..files.xlsx_writer import LONGEST_CELL, Book, Sheet
from ..sentiment.scale import LABELS
from .journal import Journal, resumable
from .provenance import provenance, provenance_rows
from .scoring import new_names, opened, output_format
from .topic_summary import CHANGE_COLUMNS, CHANGES, COUNTS, TopicSummary, as_rows
from .units import DECIMALS

_WIDTHS = {"topic": 18, "complaints": 50, "praise": 50, "quote": 90, "warning": 30, "value": 60}
_WIDTHS |= {"negative_quotes": 70, "positive_quotes": 70, "problem": 34, "quotes": 110}


def table_paths(output: Path, summary: TopicSummary) -> list[Path]:
    """Name each table's file. Beside summary.csv, the table by hotel is summary.by-hotel.csv."""
    if output_format(output) == "xlsx":
        return [output]
    paths = [output, *(_beside(output, name) for name in summary.tables[1:])]
    for (dimension,) in summary.splits[1:]:
        name = "by-" + re.sub(r"\W+", "-", dimension).strip("-").lower()[:40]
        is_taken = _beside(output, name) in paths
        paths.append(_beside(output, f"{name}-{len(paths)}" if is_taken else name))
    return paths


def write_summary(output: Path, summary: TopicSummary, options: Mapping) -> None:
    """Run the summary's job, and write its tables. A workbook cites the `options`."""
    paths = table_paths(output, summary)
    with resumable(output) as (draft, journal), ExitStack() as stack:
        if output_format(output) == "xlsx":
            with opened(draft) as stream, closing(Book(stream)) as book:
                return _fill_workbook(book, summary, journal, options)
        summary.count(journal)
        drafts = [draft, *(stack.enter_context(finished(path)) for path in paths[1:])]
        for table, path in zip(_tables(summary), drafts, strict=True):
            write_own_file(path, *table)
    earlier = (_beside(output, name, glob.escape).name for name in ("by-*", CHANGES))
    for path in sorted({path for name in earlier for path in output.parent.glob(name)} - {*paths}):
        with suppress(InputError):  # it is the input, or no table of ours
            check_output(path, summary.job.table.name)
            names = [n.removeprefix("syntsent_") for n in open_table(path, "topic").columns]
            if names[1 : len(COUNTS) + 1] == [*COUNTS] or names == [*CHANGE_COLUMNS]:
                path.unlink()
                summary.job.table.notes[path.name] = f"removed {path}, of the earlier summary"


def _tables(summary: TopicSummary) -> Iterator[tuple[dict[str, type], list[dict]]]:
    tables = *map(summary.table, summary.tables), *map(summary.breakdown, summary.splits[1:])
    return map(as_rows, tables)


def write_own_file(path: Path, columns: Mapping[str, type], rows: Iterable[Row]) -> None:
    with opened(path) as stream:
        write_own_rows(stream, output_format(path), columns, rows)


def _beside(output: Path, name: str, escape: Callable[[str], str] = str) -> Path:
    suffix = "".join(output.suffixes[-2 if output.suffix.lower() == ".gz" else -1 :])
    return output.with_name(f"{escape(output.name.removesuffix(suffix))}.{name}{suffix}")


def _fill_workbook(book: Book, summary: TopicSummary, journal: Journal, options: Mapping) -> None:
    """The sheets of counts come first, though they are filled after the list of mentions."""
    names = [*summary.tables, *(f"by {dimension}" for (dimension,) in summary.splits[1:])]
    sheets, dimensions = [book.add_sheet(name, ()) for name in names], summary.dimensions
    values = summary.ratings.values.tolist() if summary.ratings else []
    ratings = [None if isnan(value) else value for value in values]
    ours = ["row", *["rating"] * bool(ratings), "topic", "polarity_label", "polarity", "quote"]
    first, *others = new_names(dimensions, ours).values()
    sheet = _add_sheet(book, "mentions", header := [first, *dimensions, *others])
    for row, place, mention in summary.mentions(journal):
        if sheet.is_full:
            sheet = _add_sheet(book, "mentions", header)
        index = place // summary.width
        cells = [summary.job.table.number_at(index), *summary.group_of(place, dimensions)]
        cells += [*ratings[index : index + 1], mention.topic, LABELS[mention.label]]
        cells += [round(mention.polarity, DECIMALS) + 0.0, mention.quote[:LONGEST_CELL]]
        sheet.add(cells, hidden=getattr(row, "hidden", False))
    for sheet, (columns, rows) in zip(sheets, _tables(summary), strict=True):
        sheet.rows = 0
        sheet.add(columns)
        _lay_out(sheet, columns)
        shares = {i: "0.0%" for i, name in enumerate(columns) if name.startswith("share")}
        for counts in rows:
            sheet.add(counts.values(), shares)
        sheet.worksheet.autofilter(0, 0, sheet.rows - 1, len(columns) - 1)
    sheet = _add_sheet(book, "about", ["item", "value"])
    job = summary.job
    source = ("input", Path(job.table.name).name), ("rows", str(job.summary.rows))
    for item in (*source, *provenance_rows(provenance(job, options)), *job.table.notes.items()):
        sheet.add(item)


def _add_sheet(book: Book, name: str, header: Iterable[str]) -> Sheet:
    return _lay_out(book.add_sheet(name, header := list(header)), header)


def _lay_out(sheet: Sheet, header: Iterable[str]) -> Sheet:
    sheet.worksheet.freeze_panes(1, 0)
    for place, column in enumerate(header):
        sheet.worksheet.set_column(place, place, _WIDTHS.get(column, max(len(column) + 3, 14)))
    return sheet

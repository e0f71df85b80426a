"""Write a summary by topic: as the sheets of a workbook, or as a file for each table."""

import glob
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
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
from .topic_summary import COUNTS, RATINGS, TopicSummary
from .units import DECIMALS

_WIDTHS = {"topic": 18, "complaints": 50, "praise": 50, "quote": 90, "warning": 30, "value": 60}
_WIDTHS |= {"negative_quotes": 70, "positive_quotes": 70}


def table_paths(output: Path, summary: TopicSummary) -> list[Path]:
    """Name each split's file. Beside summary.csv, the table by hotel is summary.by-hotel.csv."""
    paths = [output]
    for (dimension,) in summary.splits[1:] if output_format(output) != "xlsx" else ():
        name = re.sub(r"\W+", "-", dimension).strip("-").lower()[:40]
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
        for split, path in zip(summary.splits, drafts, strict=True):
            write_own_file(path, *summary.breakdown(split))
    for path in sorted(set(output.parent.glob(_beside(output, "*", glob.escape).name)) - {*paths}):
        with suppress(InputError):  # it is the input, or no table of ours
            check_output(path, summary.job.table.name)
            columns = open_table(path, "share_negative").columns[1:]
            if [n.removeprefix("syntsent_") for n in columns] in ([*COUNTS], [*COUNTS, *RATINGS]):
                path.unlink()
                summary.job.table.notes[path.name] = f"removed {path}, of the earlier summary"


def write_own_file(path: Path, columns: Mapping[str, type], rows: Iterable[Row]) -> None:
    with opened(path) as stream:
        write_own_rows(stream, output_format(path), columns, rows)


def _beside(output: Path, name: str, escape: Callable[[str], str] = str) -> Path:
    suffix = "".join(output.suffixes[-2 if output.suffix.lower() == ".gz" else -1 :])
    return output.with_name(f"{escape(output.name.removesuffix(suffix))}.by-{name}{suffix}")


def _fill_workbook(book: Book, summary: TopicSummary, journal: Journal, options: Mapping) -> None:
    """The sheets of counts come first, though they are filled after the list of mentions."""
    sheets = [
        _add_sheet(book, f"by {split[0]}" if split else "topics", summary.breakdown(split)[0])
        for split in summary.splits
    ]
    dimensions, ratings = summary.dimensions, summary.ratings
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
    for sheet, (columns, rows) in zip(sheets, map(summary.breakdown, summary.splits), strict=True):
        shares = {i: "0%" for i, name in enumerate(columns) if name.startswith("share_")}
        for counts in rows:
            sheet.add(counts.values(), shares)
        sheet.worksheet.autofilter(0, 0, sheet.rows - 1, len(columns) - 1)
    sheet = _add_sheet(book, "about", ["item", "value"])
    job = summary.job
    source = ("input", Path(job.table.name).name), ("rows", str(job.summary.rows))
    for item in (*source, *provenance_rows(provenance(job, options)), *job.table.notes.items()):
        sheet.add(item)


def _add_sheet(book: Book, name: str, header: Iterable[str]) -> Sheet:
    sheet = book.add_sheet(name, header := list(header))
    sheet.worksheet.freeze_panes(1, 0)
    for place, column in enumerate(header):
        sheet.worksheet.set_column(place, place, _WIDTHS.get(column, max(len(column) + 3, 14)))
    return sheet

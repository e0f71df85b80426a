"""Write a job's rows, with their new columns, into a file or a stream."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from ..files.names import plain
from ..files.readers import BINARY_FORMATS, FORMATS, format_of
from ..files.repeats import LONGEST_REPEATED, repeat_of
from ..files.table import Row
from ..files.writers import write_rows
from .job import Job
from .journal import Journal, resumable
from .units import new_columns, new_rows


def new_names(taken: Iterable[Any], new: Iterable[str]) -> dict[str, str]:
    """Name each new column. The user's columns keep their names, so ours give way."""
    spellings = {plain(name) for name in taken}
    names = {}
    for name in new:
        names[name] = name
        while plain(names[name]) in spellings:
            names[name] = f"syntsent_{names[name]}"
    return names


def write_scores(
    job: Job, stream: IO[bytes], format: str, exact: bool, journal: Journal | None = None
) -> None:
    """Write a row of the table once for each of its results."""
    table, columns = job.table, new_columns(job)
    names = new_names(table.all_columns, columns)
    if changed := [given for name, given in names.items() if given != name]:
        table.notes["names"] = f"your columns keep their names, so ours become {', '.join(changed)}"

    def pairs() -> Iterator[tuple[Row, Row]]:
        for row, results in new_rows(job, journal):
            if not table.rereadable and (clash := row.keys() & set(names.values())):
                raise InputError(f"{min(clash)!r} first appears late in {table.name}: give a file")
            again = repeat_of(row) if len(results) > 1 else row
            if again is not row:
                cell = f"a cell of over {LONGEST_REPEATED:,} characters"
                table.notes["long"] = f"{cell} is whole only in its first row"
            if changed:
                results = [{names[name]: cell for name, cell in r.items()} for r in results]
            yield from zip(chain([row], repeat(again)), results, strict=False)

    new = {names[name]: kind for name, kind in columns.items()}
    write_rows(stream, format, table, new, pairs(), exact, long_form=job.plan.per != "text")


def score_to_file(job: Job, output: Path, exact: bool) -> None:
    with resumable(output) as (draft, journal), opened(draft) as stream:
        write_scores(job, stream, output_format(output), exact, journal)


def output_format(output: Path) -> str:
    format = format_of(output)
    if format is None or output.is_dir():
        raise InputError(f"{output} must be a file that ends in one of .{', .'.join(FORMATS)}")
    if format in BINARY_FORMATS and output.suffix.lower() == ".gz":
        raise InputError(f"{format} is compressed already: write {output.with_suffix('')}")
    return format


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """Open a file to write. A gzip's header gets no time, so the same job gives the same bytes."""
    is_zipped = path.suffix.lower() == ".gz"
    with gzip.GzipFile(path, "wb", 6, mtime=0) if is_zipped else path.open("wb") as file:
        yield file

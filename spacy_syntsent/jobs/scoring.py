"""Score a table into a file or a stream."""

import gzip
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from ..errors import InputError
from ..files.atomic import check_output, publish
from ..files.names import plain
from ..files.readers import BINARY_FORMATS, FORMATS, format_of
from ..files.repeats import LONGEST_REPEATED, repeat_of
from ..files.table import Row, Table, counted
from ..files.writers import write_rows
from .journal import Journal, fingerprint
from .plan import Outcome, Plan
from .scorer import RowScorer
from .summary import Summary, progress
from .units import Result
from .workers import chunks, run_chunks


def outcomes(
    summary: Summary,
    scorer: RowScorer,
    plan: Plan,
    workers: int = 1,
    journal: Journal | None = None,
    bar: bool = True,
) -> Iterator[tuple[Row, list[Result]]]:
    """Every row of the summary's table with its results, in order."""
    work = chunks(summary.table.texts())

    def batches() -> Iterator[tuple[list[Row], list[Outcome]]]:
        for found in journal.replay() if journal else ():
            yield next(work)[0], found
        for rows, found in run_chunks(scorer, work, workers, plan):
            if journal:
                journal.add(found)
            yield rows, found

    without = 0
    with progress(bar) as counter:
        for rows, found in batches():
            for row, (langs, problems, results) in zip(rows, found, strict=True):
                summary.add_row(langs, problems)
                summary.written += len(results)
                without += not results and None in problems
                yield row, results
            counter.update(len(rows))
            sys.stdout.flush()
    if without:
        summary.table.notes["without"] = f"no {plan.per} was found in {counted(without, 'row')}"


def scored_rows(
    summary: Summary,
    scorer: RowScorer,
    plan: Plan,
    workers: int = 1,
    journal: Journal | None = None,
) -> Iterator[tuple[Row, Result]]:
    """A row comes once for each of its results."""
    table = summary.table
    for row, results in outcomes(summary, scorer, plan, workers, journal):
        again = repeat_of(row, table.text_columns) if len(results) > 1 else row
        if again is not row:
            table.notes["long"] = (
                f"a text of over {LONGEST_REPEATED:,} characters is whole only in its first row"
            )
        yield from zip(chain([row], repeat(again)), results, strict=False)


def new_names(own: Iterable[Any], new: Iterable[str]) -> dict[str, str]:
    """What to call each new column. The user's own columns keep their names, so ours give way."""
    taken = {plain(name) for name in own}
    names = {}
    for name in new:
        names[name] = name
        while plain(names[name]) in taken:
            names[name] = f"syntsent_{names[name]}"
    return names


def write_scores(
    stream: IO[bytes],
    format: str,
    table: Table,
    columns: Mapping[str, type],
    pairs: Iterable[tuple[Row, Result]],
    exact: bool = False,
) -> None:
    names = new_names(table.all_columns, columns)
    if changed := [given for name, given in names.items() if given != name]:
        table.notes["names"] = f"your columns keep their names, so ours become {', '.join(changed)}"

    def renamed() -> Iterator[tuple[Row, Row]]:
        for row, result in pairs:
            if not table.rereadable and (clash := row.keys() & set(names.values())):
                raise InputError(
                    f"the field {min(clash)!r} first appears late in {table.name}: give a file"
                )
            yield row, dict(zip(names.values(), result.values(), strict=True))

    new = {names[name]: kind for name, kind in columns.items()}
    write_rows(stream, format, table, new, renamed(), exact)


def output_format(output: Path) -> str:
    format = format_of(output)
    if format is None or output.is_dir():
        raise InputError(f"{output} must be a file that ends in one of .{', .'.join(FORMATS)}")
    if format in BINARY_FORMATS and output.suffix.lower() == ".gz":
        raise InputError(f"{format} is compressed already: write {output.with_suffix('')}")
    return format


def score_to_file(
    table: Table,
    scorer: RowScorer,
    plan: Plan,
    output: Path,
    reading: dict[str, Any],
    workers: int = 1,
    exact: bool = False,
) -> Summary:
    """The work lies in a folder beside the output until it is complete. `reading` has the options
    by which the table was opened.
    """
    format = output_format(output)
    check_output(output, table.name)
    summary = Summary(table)
    folder = output.with_name(f".{output.name}.partial")
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=1):
            journal = None
            if Path(table.name).is_file():
                journal = Journal(
                    folder, fingerprint(Path(table.name), scorer.settings, plan, reading)
                )
            draft = folder / "output"
            try:
                with draft.open("wb") as file, zipped(file, output) as stream:
                    pairs = scored_rows(summary, scorer, plan, workers, journal)
                    write_scores(stream, format, table, plan.columns(scorer.settings), pairs, exact)
                publish(draft, output)
            finally:
                draft.unlink(missing_ok=True)
    except Timeout as error:
        raise InputError(f"another job is writing {output}") from error
    except InputError:
        if not any(path.stat().st_size for path in folder.glob("*.jsonl")):
            shutil.rmtree(folder)
        raise
    shutil.rmtree(folder)
    return summary


def zipped(file: IO[bytes], output: Path) -> Any:
    """With no time in its header, the same job gives the same bytes."""
    if output.suffix.lower() == ".gz":
        return gzip.GzipFile(output.name, "wb", 6, file, mtime=0)
    return nullcontext(file)

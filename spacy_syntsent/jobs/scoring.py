"""Score a table into a file or a stream."""

import gzip
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from ..errors import InputError
from ..files.atomic import check_output, publish
from ..files.names import plain
from ..files.readers import BINARY_FORMATS, FORMATS, format_of
from ..files.table import Row, Table
from ..files.writers import write_rows
from .journal import Journal, fingerprint
from .scorer import PROBLEM, Result, RowScorer
from .summary import Summary, progress
from .workers import chunks, run_chunks


def scored_rows(
    summary: Summary,
    scorer: RowScorer,
    workers: int = 1,
    journal: Journal | None = None,
    bar: bool = True,
) -> Iterator[tuple[Row, Result]]:
    """Every row of the summary's table with its result, in order."""
    work = chunks(summary.table.texts())

    def batches() -> Iterator[tuple[list[Row], list[Result]]]:
        for results in journal.replay() if journal else ():
            yield next(work)[0], results
        for rows, results in run_chunks(scorer, work, workers):
            if journal:
                journal.add(results)
            yield rows, results

    with progress(bar) as counter:
        for rows, results in batches():
            for row, result in zip(rows, results, strict=True):
                problem = result.pop(PROBLEM, None)
                summary.add(result.get("lang", None if problem else scorer.settings.lang), problem)
                yield row, result
            counter.update(len(rows))
            sys.stdout.flush()


def new_names(own: Iterable[Any], new: Iterable[str]) -> dict[str, str]:
    """What to call each new column. The user's own columns keep their names, so ours give way."""
    taken = {plain(name) for name in own}
    names = {}
    for name in new:
        names[name] = name
        while names[name] in taken:
            names[name] = f"syntsent_{names[name]}"
    return names


def write_scores(
    stream: IO[bytes],
    format: str,
    table: Table,
    scorer: RowScorer,
    pairs: Iterable[tuple[Row, Result]],
    exact: bool = False,
) -> None:
    columns = scorer.settings.columns()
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
                journal = Journal(folder, fingerprint(Path(table.name), scorer.settings, reading))
            draft = folder / "output"
            try:
                with draft.open("wb") as file, _zipped(file, output) as stream:
                    pairs = scored_rows(summary, scorer, workers, journal)
                    write_scores(stream, format, table, scorer, pairs, exact)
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


def _zipped(file: IO[bytes], output: Path) -> Any:
    """With no time in its header, the same job gives the same bytes."""
    if output.suffix.lower() == ".gz":
        return gzip.GzipFile(output.name, "wb", 6, file, mtime=0)
    return nullcontext(file)

"""Score a table into a file or a stream."""

import gzip
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout
from tqdm import tqdm

from ..errors import InputError
from ..files.atomic import check_output, publish
from ..files.cleaning import cell_text
from ..files.columns import plain
from ..files.readers import FORMATS, format_of
from ..files.table import Row, Table
from ..files.writers import write_rows
from .journal import Journal, fingerprint
from .scorer import PROBLEM, Result, RowScorer
from .workers import chunks, run_chunks

_ROWS_NAMED = 5  # of those in an unsupported language


def sample_texts(table: Table, column: str) -> list[str]:
    return [cell_text(row.get(column)) for row in table.sample]


def note(message: str) -> None:
    tqdm.write(f"syntsent: {message}", file=sys.stderr)


def progress(show: bool = True) -> tqdm:
    """A bar that shows only on a terminal."""
    return tqdm(unit=" rows", disable=None if show else True, leave=False, delay=0.2)


def scored_rows(
    table: Table,
    column: str,
    scorer: RowScorer,
    workers: int = 1,
    journal: Journal | None = None,
    bar: bool = True,
) -> Iterator[tuple[Row, Result]]:
    """Every row with its result, in order. Rows that get no score are reported by number."""
    work = chunks(table.rows(), column)

    def batches() -> Iterator[tuple[list[Row], list[Result]]]:
        for results in journal.replay() if journal else ():
            yield next(work)[0], results
        for rows, results in run_chunks(scorer, work, workers):
            if journal:
                journal.add(results)
            yield rows, results

    number = 0
    foreign: Counter[str] = Counter()
    with progress(bar) as counter:
        for rows, results in batches():
            for row, result in zip(rows, results, strict=True):
                number += 1
                if problem := result.pop(PROBLEM, None):
                    if lang := result.get("lang"):
                        foreign[lang] += 1
                    if not lang or foreign.total() <= _ROWS_NAMED:
                        note(
                            f"row {number} has no score: {problem}" + (f" ({lang})" if lang else "")
                        )
                yield row, result
            counter.update(len(rows))
            sys.stdout.flush()
    if foreign.total() > _ROWS_NAMED:
        languages = ", ".join(lang for lang, _ in foreign.most_common(_ROWS_NAMED))
        note(
            f"{foreign.total()} rows in other languages ({languages}) have "
            "no score; --lang scores all"
        )


def new_names(own: Iterable[str], new: Iterable[str]) -> dict[str, str]:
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
) -> None:
    columns = scorer.settings.columns()
    names = new_names(table.survey, columns)
    for name, given in names.items():
        if given != name:
            note(f"{table.name} has a column {name}, so ours is named {given}")

    def renamed() -> Iterator[tuple[Row, Row]]:
        for row, result in pairs:
            if not table.rereadable and (clash := row.keys() & set(names.values())):
                raise InputError(
                    f"the field {min(clash)!r} first appears late in {table.name}: give a file"
                )
            yield row, dict(zip(names.values(), result.values(), strict=True))

    write_rows(
        stream, format, table, {names[name]: kind for name, kind in columns.items()}, renamed()
    )


def output_format(output: Path) -> str:
    format = format_of(output)
    if format is None or output.is_dir():
        raise InputError(f"{output} must be a file that ends in one of .{', .'.join(FORMATS)}")
    return format


def score_to_file(
    table: Table, column: str, scorer: RowScorer, output: Path, workers: int = 1, *choices: object
) -> None:
    """The work lies in a folder beside the output until it is complete. `choices` are any other
    settings by which the table was read.
    """
    format = output_format(output)
    check_output(output, table.name)
    folder = output.with_name(f".{output.name}.partial")
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=1):
            journal = None
            if Path(table.name).is_file():
                job = fingerprint(Path(table.name), scorer.settings, column, table.format, choices)
                journal = Journal(folder, job)
            draft = folder / "output"
            try:
                with (
                    gzip.open(draft, "wb", 6)
                    if output.suffix.lower() == ".gz"
                    else draft.open("wb") as stream
                ):
                    pairs = scored_rows(table, column, scorer, workers, journal)
                    write_scores(stream, format, table, scorer, pairs)  # type: ignore[arg-type]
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

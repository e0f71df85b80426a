"""Score on Dask: a DataFrame, or a folder of files."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.atomic import check_folder_output, publish
from ..files.readers import format_of, open_table
from .journal import fingerprint
from .scorer import RowScorer, Settings
from .scoring import sample_texts, score_to_file
from .workers import default_workers

_lock = threading.Lock()
_loaded: list[RowScorer] = []


@contextmanager
def worker_scorer(settings: Settings) -> Iterator[RowScorer]:
    """This process's scorer, which is loaded once. Its threads take turns, as they would anyway."""
    with _lock:
        if not _loaded or _loaded[0].settings != settings:
            _loaded[:] = [RowScorer(settings)]
        yield _loaded[0]


def score_folder(
    folder: Path,
    output: Path,
    configure: Callable[[list[str]], RowScorer],
    reading: dict[str, Any],
    scheduler: str | None = None,
    workers: int | None = None,
) -> None:
    """Score each table in a folder into one of the same name. Workers must see both folders."""
    files = sorted(
        path
        for path in folder.rglob("*")
        if format_of(path)
        and path.is_file()
        and not any(p[0] in "._" for p in path.relative_to(folder).parts)
    )
    if not files:
        raise InputError(f"{folder} holds no CSV, Parquet or other table")
    check_folder_output(output, folder)
    if folder.resolve() in output.resolve().parents:
        raise InputError(f"the output {output} must lie outside the input folder")
    scorer = configure(sample_texts(*open_table(files[0], **reading)))
    draft = output.absolute().with_name(f".{output.name}.partial")
    draft.mkdir(exist_ok=True)
    # A stamp says that a file is done, and for what input and settings.
    stamps = {f".{fingerprint(file, scorer.settings, reading)}.done": file for file in files}
    outputs = {name: draft / file.relative_to(folder) for name, file in stamps.items()}
    jobs = [
        (file.absolute(), outputs[name], draft / name)
        for name, file in stamps.items()
        if not (draft / name).exists()
    ]
    if scheduler:
        _run_on_cluster(scheduler, jobs, scorer.settings, reading)
    else:
        for job in jobs:
            _score_file(job, scorer, reading, workers or default_workers(job[0]))
    for stale in {path for path in draft.rglob("*") if path.is_file()} - set(outputs.values()):
        stale.unlink()
    publish(draft, output)


def _score_file(
    job: tuple[Path, Path, Path], scorer: RowScorer, reading: dict, workers: int = 1
) -> None:
    source, scored, stamp = job
    scored.parent.mkdir(parents=True, exist_ok=True)
    score_to_file(*open_table(source, **reading), scorer, scored, workers, reading)
    stamp.touch()


def _score_on_worker(job: tuple[Path, Path, Path], settings: Settings, reading: dict) -> None:
    with worker_scorer(settings) as scorer:
        _score_file(job, scorer, reading)


def _run_on_cluster(address: str, jobs: list, settings: Settings, reading: dict) -> None:
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask: install this package with its dask extra"
        ) from error
    try:
        client = Client(address, timeout=15)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with client:
        futures = client.map(
            _score_on_worker, jobs, settings=settings, reading=reading, pure=False, retries=1
        )
        for future in as_completed(futures):
            future.result()

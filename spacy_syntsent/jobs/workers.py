"""Score chunks of rows in order, in this process or in several."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, TypeVar

from ..errors import InputError
from ..files.table import Row
from .scorer import RowScorer, Settings

T = TypeVar("T")

CHUNK_ROWS = 1000
CHUNK_CHARACTERS = 150_000
# Below this size of file, starting a worker costs more than it saves.
LARGE_FILE = 3_000_000
MOST_ON_WINDOWS = 61  # workers that a ProcessPoolExecutor can wait for

Chunk = tuple[list[Row], list[str]]  # rows, and their texts one after another
Task = Callable[[RowScorer, Sequence[str]], T]

_scorer: RowScorer


def chunks(rows: Iterable[tuple[Row, list[str]]]) -> Iterator[Chunk]:
    chunk: Chunk = [], []
    size = 0
    for row, texts in rows:
        chunk[0].append(row)
        chunk[1].extend(texts)
        size += sum(map(len, texts))
        if len(chunk[1]) >= CHUNK_ROWS or size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = ([], []), 0
    if chunk[0]:
        yield chunk


def default_workers(path: str | Path) -> int:
    path = Path(path)
    packed = path.suffix.lower() in (".gz", ".parquet", ".xlsx")
    if not path.is_file() or path.stat().st_size * (3 if packed else 1) < LARGE_FILE:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunks(
    scorer: RowScorer,
    work: Iterable[Chunk],
    workers: int,
    task: Task[T],
) -> Iterator[tuple[list[Row], T]]:
    """Each chunk's rows and what `task` makes of its texts. Few chunks are held at a time."""
    if workers <= 1:
        for rows, texts in work:
            yield rows, task(scorer, texts)
        return
    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (scorer.settings,))
    pending: deque[tuple[list[Row], Future]] = deque()
    try:
        for rows, texts in work:
            pending.append((rows, pool.submit(_run, task, texts)))
            if len(pending) > 3 * workers:
                rows, future = pending.popleft()
                yield rows, future.result()
        for rows, future in pending:
            yield rows, future.result()
    except BrokenProcessPool as error:
        raise InputError(
            "a worker was killed, perhaps for memory: run the command again"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(settings: Settings) -> None:
    global _scorer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    collect_rarely()
    _scorer = RowScorer(settings)


def collect_rarely() -> None:
    """For a process of our own. Scoring makes many small objects and hardly any cycles."""
    gc.set_threshold(100_000, 5, 5)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Task, texts: list[str]) -> Any:
    return task(_scorer, texts)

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
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.table import Row
from .scorer import Item, RowScorer, Settings

CHUNK_ROWS = 1000
CHUNK_CHARACTERS = 150_000
# The characters that one process scores in some three times a worker's start-up, with the rules
# alone and with the polarity tagger. Workers start by themselves only for more than that.
WORTH_WORKERS, WORTH_WORKERS_TAGGED = 2_500_000, 750_000
WORKER_MEMORY = 700_000_000  # bytes, with both languages loaded
MOST_ON_WINDOWS = 61  # workers that a ProcessPoolExecutor can wait for
_ROW_COST = 30  # the characters that take as long as a row does beside its text
_TAGGED = None, "default"  # presets
_CGROUP = Path("/sys/fs/cgroup")

Task = Callable[[RowScorer, Sequence[Item]], list]

_run_task: Callable[[Sequence[Item]], Any]  # in a worker


class Chunk(NamedTuple):
    rows: list[Row]
    items: list[Item]  # those of the first row, then those of the next


def chunks(rows: Iterable[tuple[Row, list[Item]]]) -> Iterator[Chunk]:
    chunk, size = Chunk([], []), 0
    for row, items in rows:
        chunk.rows.append(row)
        chunk.items.extend(items)
        size += sum([len(item.text) for item in items])
        if len(chunk.items) >= CHUNK_ROWS or size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = Chunk([], []), 0
    if chunk.rows:
        yield chunk


def usable_workers() -> int:
    """Count the workers that there are cores and memory for, within a container's limits too."""
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()]
    with suppress(AttributeError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // WORKER_MEMORY - 1)
    with suppress(OSError, ValueError):  # each file reads "max" where there is no limit
        limits.append(int((_CGROUP / "memory.max").read_text()) // WORKER_MEMORY - 1)
    with suppress(OSError, ValueError):
        quota, period = map(int, (_CGROUP / "cpu.max").read_text().split())
        limits.append(round(quota / period))
    return max(min(limit or 1 for limit in limits), 1)


def run_chunks(
    scorer: RowScorer, work: Iterator[Chunk], workers: int | None, task: Task
) -> Iterator[tuple[Chunk, list]]:
    """Yield each chunk with what `task` makes of its items. Few chunks are held at a time."""
    if workers is None:
        workers, work = _choose_workers(scorer.settings, work)
    if workers <= 1:
        yield from ((chunk, task(scorer, chunk.items)) for chunk in work)
        return
    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (scorer.settings, task))
    pending: deque[tuple[Chunk, Future]] = deque()
    try:
        for chunk in work:
            pending.append((chunk, pool.submit(_run, chunk.items)))
            if len(pending) > 3 * workers:
                chunk, future = pending.popleft()
                yield chunk, future.result()
        yield from ((chunk, future.result()) for chunk, future in pending)
    except BrokenProcessPool as error:
        raise InputError("a worker was killed, perhaps for memory: run again") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _choose_workers(settings: Settings, work: Iterator[Chunk]) -> tuple[int, Iterator[Chunk]]:
    """Read ahead to see whether workers would pay. Give their number, and all the work again."""
    is_plain = settings.rules_only or settings.only_entries or settings.preset not in _TAGGED
    left, ahead = WORTH_WORKERS if is_plain else WORTH_WORKERS_TAGGED, []
    workers = usable_workers()
    while workers > 1 and left > 0 and (chunk := next(work, None)):
        ahead.append(chunk)
        left -= sum(len(item.text) + _ROW_COST for item in chunk.items)
    return workers if left <= 0 and len(ahead) > 1 else 1, chain(iter(ahead), work)


def _start_worker(settings: Settings, task: Task) -> None:
    global _run_task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    collect_rarely()
    _run_task = partial(task, RowScorer(settings))


def collect_rarely() -> None:
    """Slow the cycle collector, in a process of our own. Scoring makes hardly any cycles."""
    gc.set_threshold(100_000, 5, 5)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(items: list[Item]) -> Any:
    return _run_task(items)

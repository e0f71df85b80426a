"""Run jobs on Dask's workers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import InputError
from .scorer import RowScorer, Settings

_lock = threading.Lock()
_loaded: list[RowScorer] = []


@contextmanager
def worker_scorer(settings: Settings) -> Iterator[RowScorer]:
    """This process's scorer, which is loaded once. Its threads take turns, as they would anyway."""
    with _lock:
        if not _loaded or _loaded[0].settings != settings:
            _loaded[:] = [RowScorer(settings)]
        yield _loaded[0]


def run_on_cluster(
    address: str, task: Callable[[Any, RowScorer], None], jobs: Sequence[Any], settings: Settings
) -> None:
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
        futures = client.map(_run, jobs, task=task, settings=settings, pure=False, retries=1)
        for future in as_completed(futures):
            future.result()


def _run(job: Any, task: Callable[[Any, RowScorer], None], settings: Settings) -> None:
    with worker_scorer(settings) as scorer:
        task(job, scorer)

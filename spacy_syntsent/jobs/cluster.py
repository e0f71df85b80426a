"""Run jobs on Dask's workers."""

from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError
from .scorer import RowScorer, Settings

_loaded: list[RowScorer] = []


def process_scorer(scorer: RowScorer) -> RowScorer:
    """Return this process's last scorer if its settings are the same, so that it loads once."""
    scorer = next((last for last in _loaded if last.settings == scorer.settings), scorer)
    _loaded[:] = [scorer]
    return scorer.for_job()


def run_on_cluster(
    address: str, task: Callable[[Any, RowScorer], None], jobs: Sequence[Any], settings: Settings
) -> None:
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise InputError("--scheduler needs this package's dask extra: install it") from error
    try:
        client = Client(address, timeout=15)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with client:
        futures = client.map(_run, jobs, task=task, settings=settings, pure=False, retries=1)
        for future in as_completed(futures):
            future.result()


def _run(job: Any, task: Callable[[Any, RowScorer], None], settings: Settings) -> None:
    task(job, process_scorer(RowScorer(settings)))

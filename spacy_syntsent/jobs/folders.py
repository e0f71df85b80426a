"""Score a folder of tables, each as if it were alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.atomic import check_folder_output, publish
from ..files.columns import listed
from ..files.readers import format_of, open_table
from ..files.table import counted
from .cluster import run_on_cluster
from .journal import fingerprint
from .request import Request
from .scorer import RowScorer
from .scoring import score_to_file
from .summary import note
from .workers import default_workers


@dataclass(frozen=True)
class _Job:
    source: Path
    draft: Path
    stamp: Path  # says that the file is done, for what input and settings, and holds its summary
    output: Path  # where the draft will be in the end
    request: Request
    reading: dict[str, Any]
    workers: int
    exact: bool


def score_folder(
    folder: Path,
    output: Path,
    scorer: RowScorer,
    request: Request,
    reading: dict[str, Any],
    scheduler: str | None = None,
    workers: int | None = None,
    exact: bool = False,
) -> None:
    """Score each table in a folder into one of the same name. Workers must see both folders."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    tables = [name for name in names if _is_table(name)]
    if not tables:
        raise InputError(f"{folder} holds no CSV, Parquet or other table")
    check_folder_output(output, folder)
    if folder.resolve() in output.resolve().parents:
        raise InputError(f"the output {output} must lie outside the input folder")
    request = request.with_topics(scorer, (open_table(folder / n, **reading) for n in tables))
    draft = output.absolute().with_name(f".{output.name}.partial")
    draft.mkdir(exist_ok=True)
    jobs = [
        _Job(
            (folder / name).absolute() if scheduler else folder / name,
            draft / name,
            draft / f".{fingerprint(folder / name, scorer.settings, request, reading, exact)}.done",
            output / name,
            request,
            reading,
            1 if scheduler else workers or default_workers(folder / name),
            exact,
        )
        for name in tables
    ]
    for stale in set(draft.glob(".*.done")) - {job.stamp for job in jobs}:
        stale.unlink()
    waiting = [job for job in jobs if not job.stamp.exists()]
    if scheduler:
        run_on_cluster(scheduler, _score_file, waiting, scorer.settings)
    else:
        for job in waiting:
            _score_file(job, scorer)
    summaries = [job.stamp.read_text("utf-8") for job in jobs]
    for stale in {path for path in draft.rglob("*") if path.is_file()} - {j.draft for j in jobs}:
        stale.unlink()
    publish(draft, output)
    for summary in summaries:
        note(summary)
    skipped = [str(name) for name in names if not _is_table(name)]
    rest = f"; skipped, as hidden or not tables: {listed(skipped)}" if skipped else ""
    note(f"scored {counted(len(jobs), 'file')} of {folder}{rest}")


def _is_table(name: Path) -> bool:
    """Spark and its like keep their own records in "_delta_log/" or "_manifest.json"."""
    format = format_of(name)
    private = name.parts if format == "json" else name.parts[:-1]
    hidden = any(part.startswith((".", "~$")) for part in name.parts)
    return bool(format) and not hidden and not any(part.startswith("_") for part in private)


def _score_file(job: _Job, scorer: RowScorer) -> None:
    job.draft.parent.mkdir(parents=True, exist_ok=True)
    table = open_table(job.source, **job.reading)
    own = scorer.for_texts(table.first_texts())
    plan = job.request.plan_for(table)
    summary = score_to_file(table, own, plan, job.draft, job.reading, job.workers, job.exact)
    text = summary.text(f"wrote {summary.written:,} to {job.output}")
    job.stamp.write_text(text, "utf-8", "backslashreplace")

"""Score a folder of tables, each as if it were alone."""

from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.atomic import check_folder_output, finished
from ..files.columns import listed
from ..files.readers import format_of, open_table
from ..files.table import counted
from .cluster import run_on_cluster
from .job import Job
from .journal import digest, work_folder
from .plan import Plan
from .scorer import RowScorer, stamp
from .scoring import score_to_file
from .summary import note


class FolderJob(NamedTuple):
    folder: Path
    output: Path
    plan: Plan
    reading: dict[str, Any]  # the arguments of `open_table`
    exact: bool
    workers: int | None

    def run(self, scorer: RowScorer, scheduler: str | None) -> None:
        """Score each table into one of the same name. A cluster's workers must see both folders."""
        folder, output = self.folder, self.output
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        if not (tables := [name for name in names if _is_table(name)]):
            raise InputError(f"{folder} holds no CSV, Parquet or other table")
        check_folder_output(output, folder)
        if folder.resolve() in output.resolve().parents:
            raise InputError(f"the output {output} must lie outside the input folder")
        with finished(output) as draft:
            opened = (open_table(folder / name, **self.reading) for name in tables)
            job = self._replace(plan=self.plan.with_topics(scorer, opened))
            work = work_folder(output)
            choices = digest(scorer.settings, job.plan, job.reading, job.exact)
            # A receipt says that a file is done, with these choices, and holds its summary.
            receipts = {n: work / f".{digest(stamp(folder / n), n, choices)}.done" for n in tables}
            for stale in set(work.glob(".*.done")) - set(receipts.values()):
                stale.unlink()
            waiting = [pair for pair in receipts.items() if not pair[1].exists()]
            if scheduler:
                job = job._replace(folder=folder.absolute(), workers=1)
                run_on_cluster(scheduler, job.score_file, waiting, scorer.settings)
            for pair in () if scheduler else waiting:
                job.score_file(pair, scorer)
            summaries = [receipt.read_text("utf-8") for receipt in receipts.values()]
            for stale in {p for p in work.rglob("*") if p.is_file()} - {work / n for n in tables}:
                stale.unlink()
            work.chmod(draft.parent.stat().st_mode)  # no longer private, as any new folder
            work.replace(draft)
        for summary in summaries:
            note(summary)
        skipped = [str(name) for name in names if not _is_table(name)]
        rest = f"; skipped, as hidden or not tables: {listed(skipped)}" if skipped else ""
        note(f"scored {counted(len(tables), 'file')} of {folder}{rest}")

    def score_file(self, paths: tuple[Path, Path], scorer: RowScorer) -> None:
        name, receipt = paths
        job = Job(open_table(self.folder / name, **self.reading), scorer, self.plan, self.workers)
        (receipt.parent / name).parent.mkdir(parents=True, exist_ok=True)
        score_to_file(job, receipt.parent / name, self.exact)
        summary = job.summary.text(f"wrote {job.summary.written:,} to {self.output / name}")
        receipt.write_text(summary, "utf-8", "backslashreplace")


def _is_table(name: Path) -> bool:
    """Spark and its like keep their own records in "_delta_log/" or "_manifest.json"."""
    format = format_of(name)
    private = name.parts if format == "json" else name.parts[:-1]
    hidden = any(part.startswith((".", "~$")) for part in name.parts)
    return bool(format) and not hidden and not any(part.startswith("_") for part in private)

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from typer import Option

from ..errors import InputError
from . import options as o


def score(
    source: o.Input = "-",
    output: Path | None = Option(None, "--output", "-o", help="A file, in its name's format."),
    per: Literal["text", "sentence", "opinion", "topic"] = Option("text", help="What gets a row."),
    explain: bool = Option(False, "--explain", help="Add each row's terms and opinions."),
    exact: bool = Option(False, "--exact", help="Put no apostrophe before CSV cells such as =1+1."),
    target_column: o.TargetColumn = None,
    workers: o.Workers = None,
    scheduler: str | None = Option(None, metavar="ADDRESS", help="A Dask scheduler, for a folder."),
    *,
    reading: o.ReadingColumns,
    asking: o.Asking,
    scoring: o.Scoring,
) -> None:
    """Add polarity, polarity_label and stars to every row of a file, or of a folder of files.

    Without --output, the rows go to standard output.
    """
    output = None if str(output) == "-" else output
    if Path(source).is_dir() or (scheduler and Path(source).exists()):
        if not output or not Path(source).is_dir():
            raise InputError("a folder, and --scheduler, need a folder as INPUT and as --output")
        from ..jobs.folders import FolderJob

        plan = asking.plan(per, explain)
        opening = asdict(reading) | {"target_column": target_column}
        folder = FolderJob(Path(source), output, plan, opening, exact, workers)
        return folder.run(o.make_scorer(scoring), scheduler)
    twice = bool(output) or (per in ("opinion", "topic") and not asking.topics)
    job = o.open_job(source, reading, scoring, workers, asking, per, explain, twice, target_column)

    from ..files.atomic import check_output
    from ..files.readers import BINARY_FORMATS
    from ..jobs.scoring import output_format, score_to_file, write_scores

    job.may_grow = True
    if output:
        output_format(output)
        check_output(output, source, asking.topics, *(scoring.lexicons or ()))
        score_to_file(job, output, exact)
    elif not sys.stdout.isatty() or (explain and job.table.format not in BINARY_FORMATS):
        write_scores(job, sys.stdout.buffer, job.table.format, exact)
    else:
        from ..views.terminal import print_scores

        print_scores(job)
    job.summary.report(f"wrote {job.summary.written:,} to {output or 'standard output'}")

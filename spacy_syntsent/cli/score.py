import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


def score(
    source: o.Input = "-",
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", help="Its extension sets the format. Without it, standard output."
        ),
    ] = None,
    per: Annotated[o.Unit, Option(help="What to write a row for.")] = o.Unit.text,
    explain: Annotated[
        bool, Option("--explain", help="Add each row's terms and opinions.")
    ] = False,
    exact: Annotated[
        bool,
        Option("--exact", help="For programs: put no apostrophe before a CSV cell such as =1+1."),
    ] = False,
    workers: o.Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, to score a folder of files.")
    ] = None,
    *,
    reading: o.ReadingColumns,
    asking: o.Asking,
    scoring: o.Scoring,
) -> None:
    """Add polarity, polarity_label and stars to every row of a file, or of a folder of files."""
    output = None if str(output) == "-" else output
    if Path(source).is_dir() or (scheduler and Path(source).exists()):
        if not output or not Path(source).is_dir():
            raise InputError(
                "a folder, and --scheduler, need a folder as INPUT and another as --output"
            )
        from ..jobs.folders import FolderJob

        folder = FolderJob(
            Path(source), output, asking.plan(per, explain), asdict(reading), exact, workers
        )
        return folder.run(o.make_scorer(scoring), scheduler)
    twice = bool(output) or (per in ("opinion", "topic") and not asking.topics)
    job = o.open_job(source, reading, scoring, workers, asking, per, explain, twice)

    from ..files.atomic import check_output
    from ..files.readers import BINARY_FORMATS
    from ..jobs.scoring import output_format, score_to_file, write_scores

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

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
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Add polarity, polarity_label and stars to every row of a file, or of a folder of files."""
    output = None if str(output) == "-" else output
    if Path(source).is_dir() or (scheduler and Path(source).exists()):
        if not output or not Path(source).is_dir():
            raise InputError(
                "a folder, and --scheduler, need a folder as INPUT and another as --output"
            )
        from ..jobs.folders import score_folder

        scorer = o.make_scorer(scoring, explain)
        score_folder(Path(source), output, scorer, asdict(reading), scheduler, workers, exact)
        return
    table, scorer = o.open_job(source, reading, scoring, explain)

    from ..files.atomic import check_output
    from ..files.readers import BINARY_FORMATS
    from ..jobs.scoring import score_to_file, scored_rows, write_scores
    from ..jobs.summary import Summary
    from ..jobs.workers import default_workers

    workers = workers or default_workers(source)
    summary = Summary(table)
    if output:
        check_output(output, *(scoring.lexicons or ()))
        summary = score_to_file(table, scorer, output, asdict(reading), workers, exact)
    elif not sys.stdout.isatty() or (explain and table.format not in BINARY_FORMATS):
        pairs = scored_rows(summary, scorer, workers)
        write_scores(sys.stdout.buffer, table.format, table, scorer, pairs, exact)
    else:
        from rich.console import Console

        from ..views.terminal import print_score

        console = Console()
        for row, result in scored_rows(summary, scorer, workers, bar=False):
            ((_, text),) = table.texts([row])
            print_score(
                text, result["polarity"], result["polarity_label"], result["stars"], console
            )
    summary.report(f"wrote {summary.rows:,} to {output or 'standard output'}")

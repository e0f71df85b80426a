import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


class Unit(StrEnum):
    text = "text"
    sentence = "sentence"
    opinion = "opinion"
    topic = "topic"


def score(
    source: o.Input = "-",
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", help="Its extension sets the format. Without it, standard output."
        ),
    ] = None,
    per: Annotated[Unit, Option(help="What to write a row for.")] = Unit.text,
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
        from ..jobs.folders import score_folder
        from ..jobs.plan import Plan

        scorer, request = o.make_scorer(scoring), o.make_request(asking, Plan(per.value, explain))
        score_folder(
            Path(source), output, scorer, request, asdict(reading), scheduler, workers, exact
        )
        return
    finds_topics = per in (Unit.opinion, Unit.topic) and not asking.topics
    table, scorer = o.open_job(source, reading, scoring, twice=finds_topics)

    from ..files.atomic import check_output
    from ..files.readers import BINARY_FORMATS
    from ..jobs.plan import Plan
    from ..jobs.scoring import outcomes, output_format, score_to_file, scored_rows, write_scores
    from ..jobs.summary import Summary
    from ..jobs.workers import default_workers

    if output:
        output_format(output)
        check_output(output, source, asking.topics, *(scoring.lexicons or ()))
    request = o.make_request(asking, Plan(per.value, explain))
    plan = request.with_topics(scorer, [table]).plan_for(table)
    workers = workers or default_workers(source)
    summary = Summary(table)
    if output:
        summary = score_to_file(table, scorer, plan, output, asdict(reading), workers, exact)
    elif not sys.stdout.isatty() or (explain and table.format not in BINARY_FORMATS):
        pairs = scored_rows(summary, scorer, plan, workers)
        columns = plan.columns(scorer.settings)
        write_scores(sys.stdout.buffer, table.format, table, columns, pairs, exact)
    else:
        from ..views.terminal import print_scores

        print_scores(table, plan, outcomes(summary, scorer, plan, workers, bar=False))
    summary.report(f"wrote {summary.written:,} to {output or 'standard output'}")

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


def topics(
    source: o.Input = "-",
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Its extension sets the format. An .xlsx lists every mention too.",
        ),
    ] = None,
    period: Annotated[o.Period, Option(help="What --date-column is counted by.")] = o.Period.month,
    save_topics: Annotated[
        Path | None, Option(metavar="FILE", help="Write the table of topics, to edit for --topics.")
    ] = None,
    workers: o.Workers = None,
    *,
    splitting: o.Splitting,
    asking: o.Asking,
    reading: o.ReadingColumns,
    scoring: o.Scoring,
) -> None:
    """Count what is praised and complained about, by topic, group and month."""
    output = None if str(output) == "-" else output
    table, scorer = o.open_job(source, reading, scoring, twice=True)

    from ..by_topic.table import TopicRow, rows_to_save
    from ..files.atomic import check_output, finished
    from ..files.table import counted
    from ..files.writers import write_own_rows
    from ..jobs import summary_files
    from ..jobs.facets import read_facets
    from ..jobs.plan import Plan
    from ..jobs.provenance import provenance, provenance_line, provenance_rows
    from ..jobs.scoring import outcomes, output_format
    from ..jobs.summary import Summary
    from ..jobs.topic_summary import TopicSummary
    from ..jobs.workers import default_workers
    from ..views.terminal import print_topics

    piped = not output and not sys.stdout.isatty()
    facets = read_facets(table, **asdict(splitting))
    counts = TopicSummary(facets, period.value, len(table.text_columns) > 1, crossed=piped)
    paths = list(summary_files.table_paths(output, counts).values()) if output else []
    for path in [*paths, *filter(None, [save_topics])]:
        output_format(path)
        check_output(path, source, asking.topics, *(scoring.lexicons or ()))
    if save_topics and (save_topics.exists() or save_topics.resolve() in map(Path.resolve, paths)):
        raise InputError(f"{save_topics} may hold your edits: choose another name, or remove it")
    request = o.make_request(asking, Plan("topic", with_said=True))
    plan = request.with_topics(scorer, [table]).plan_for(table)
    summary = Summary(table)
    rows = outcomes(summary, scorer, plan, workers or default_workers(source))
    options = o.given(splitting, asking, reading, scoring, period=facets.dates and period.value)

    def facts() -> dict:
        return provenance(scorer, summary.languages, table.text_columns, options)

    def about() -> list[tuple[str, str]]:
        own = ("input", Path(table.name).name), ("rows", str(summary.rows))
        return [*own, *provenance_rows(facts()), *table.notes.items()]

    if output and output_format(output) == "xlsx":
        with finished(output) as draft, draft.open("wb") as file:
            summary_files.write_workbook(file, counts, table, rows, about)
    else:
        for place, (_, mentions) in enumerate(rows):
            counts.add(place, mentions)
        if output:
            summary_files.write_tables(output, counts)
        for split, breakdown in () if output else counts.breakdowns():
            if piped:
                write_own_rows(sys.stdout.buffer, "csv", *breakdown)
            else:
                print_topics(split, breakdown)
    if save_topics:
        with finished(save_topics) as draft:
            saved = rows_to_save(plan.topics, summary.languages or [scorer.settings.lang])
            summary_files.write_own_file(draft, dict.fromkeys(TopicRow._fields, str), saved)
        table.notes["saved"] = f"saved the table of topics in {save_topics}"
    table.notes["made with"] = provenance_line(facts())
    where = ", ".join(map(str, paths)) or "standard output"
    summary.report(f"counted {counted(summary.written, 'mention')} of topics in {where}")

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from typer import Option

from ..errors import InputError
from . import options as o


def topics(
    source: o.Input = "-",
    output: Path | None = Option(None, "--output", "-o", help="An .xlsx lists every mention too."),
    period: o.Period = Option("month", help="What --date-column is counted by."),
    table_name: Literal["topics", "problems", "changes"] | None = Option(
        None, "--table", help="The one table to print. A pipe gets topics, and -o writes all."
    ),
    save_topics: Path | None = Option(None, metavar="FILE", help="Write the topics, for --topics."),
    workers: o.Workers = None,
    *,
    splitting: o.Splitting,
    asking: o.Asking,
    reading: o.ReadingColumns,
    scoring: o.Scoring,
) -> None:
    """Name what is complained about, what it costs and what changed, and count it by topic."""
    output = None if str(output) == "-" else output
    job = o.open_job(source, reading, scoring, workers, asking, "topic", twice=True)

    from ..by_topic.table import TopicRow, rows_to_save
    from ..files.atomic import check_output, finished
    from ..files.table import counted
    from ..files.writers import write_own_rows
    from ..jobs.facets import read_facets
    from ..jobs.provenance import provenance, provenance_line
    from ..jobs.scoring import output_format
    from ..jobs.summary_files import table_paths, write_own_file, write_summary
    from ..jobs.topic_summary import TopicSummary, as_rows
    from ..views.terminal_summary import print_summary

    table, piped = job.table, not output and not sys.stdout.isatty()
    facets = read_facets(table, **asdict(splitting))
    summary = TopicSummary(job, facets, period, crossed=piped)
    if table_name and output:
        raise InputError("-o writes every table: leave out --table, or send that table to a pipe")
    summary.check(table_name or "topics")
    paths = table_paths(output, summary) if output else []
    for path in [*paths, *filter(None, [save_topics])]:
        output_format(path)
        check_output(path, source, asking.topics, *(scoring.lexicons or ()))
    if save_topics and (save_topics.exists() or save_topics.resolve() in map(Path.resolve, paths)):
        raise InputError(f"{save_topics} may hold your edits: choose another name, or remove it")
    options = o.given(splitting, asking, reading, scoring, period=facets.dates and period)

    if output:
        write_summary(output, summary, options)
    elif piped:
        shown = summary.count().table(table_name or "topics")
        write_own_rows(sys.stdout.buffer, "csv", *as_rows(shown))
    else:
        print_summary(summary.count(), table_name)
    if save_topics:
        with finished(save_topics) as draft:
            columns = dict.fromkeys(TopicRow._fields, str)
            write_own_file(draft, columns, rows_to_save(job.plan.topics))
        table.notes["saved"] = f"saved the table of topics in {save_topics}"
    table.notes["made with"] = provenance_line(provenance(job, options))
    where = ", ".join(map(str, paths)) or "standard output"
    job.summary.report(f"counted {counted(job.summary.written, 'mention')} of topics in {where}")

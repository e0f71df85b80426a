from dataclasses import asdict
from pathlib import Path

from typer import Option

from . import options as o


def report(
    source: o.Input,
    output: Path = Option(..., "--output", "-o", help="The HTML file to write."),
    period: o.Period | None = Option(None, help="The trend's unit, if not what suits the dates."),
    id_column: str | None = Option(None, help="A column to show with each quote."),
    page_lang: o.PageLang = None,
    workers: o.Workers = None,
    *,
    splitting: o.Splitting,
    asking: o.Asking,
    reading: o.ReadingColumns,
    scoring: o.Scoring,
) -> None:
    """Write one HTML page on a whole file, in which every number opens onto its texts."""
    job = o.open_job(source, reading, scoring, workers, asking, "topic", twice=True)

    from ..by_topic.periods import timelines
    from ..files.atomic import check_page_output
    from ..files.table import counted
    from ..jobs.facets import read_facets
    from ..jobs.journal import resumable
    from ..jobs.provenance import provenance, provenance_line
    from ..views.phrases import Phrases
    from ..views.report.contents import Contents
    from ..views.report.page import ReportPage

    check_page_output(output, source, asking.topics, *(scoring.lexicons or ()))
    table, summary = job.table, job.summary
    phrases = Phrases.choose(page_lang, job.scorer.settings.lang)
    facets, ids = read_facets(table, **asdict(splitting)), id_column and table.column(id_column)
    periods = timelines(facets.dates, period) if facets.dates else []
    options = o.given(splitting, asking, reading, scoring, period=periods and periods[0].unit)
    with resumable(output) as (draft, journal):
        contents = Contents(job, facets, ids, journal)
        facts = provenance(job, options | {"id_column": id_column, "page_lang": page_lang})
        cited = facts | {"fields": job.plan.fields}
        page = ReportPage(contents, periods, phrases, cited, own_topics=bool(asking.topics))
        draft.write_text(page.html(), encoding="utf-8", errors="replace")
    if periods and (strays := periods[0].strays):
        table.notes["strays"] = f"the trend sets aside {counted(strays, 'stray date')}"
    if (held := len(contents.sample)) < summary.rows:
        table.notes["sample"] = f"the page counts every row, and quotes a sample of {held:,}"
    table.notes["made with"] = provenance_line(facts)
    summary.report(f"reported on {summary.used:,} in {output}")

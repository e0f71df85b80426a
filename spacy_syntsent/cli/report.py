from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from . import options as o


def report(
    source: o.Input,
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")],
    period: Annotated[
        o.Period | None, Option(help="What --date-column is counted by, if not what suits it.")
    ] = None,
    id_column: Annotated[str | None, Option(help="A column to show with each quote.")] = None,
    page_lang: o.PageLang = None,
    workers: o.Workers = None,
    *,
    splitting: o.Splitting,
    asking: o.Asking,
    reading: o.ReadingColumns,
    scoring: o.Scoring,
) -> None:
    """Write one HTML page on a whole file, in which every number opens onto its texts."""
    table, scorer = o.open_job(source, reading, scoring, twice=True)

    from ..files.atomic import check_page_output, finished
    from ..files.table import counted
    from ..jobs.facets import read_facets
    from ..jobs.plan import Plan
    from ..jobs.provenance import provenance, provenance_line
    from ..jobs.summary import Summary
    from ..jobs.workers import default_workers
    from ..views.phrases import Phrases
    from ..views.report.contents import gather
    from ..views.report.page import ReportPage
    from ..views.report.periods import timeline

    check_page_output(output, source, asking.topics, *(scoring.lexicons or ()))
    phrases = Phrases.choose(page_lang, scorer.settings.lang)
    facets, ids = read_facets(table, **asdict(splitting)), id_column and table.column(id_column)
    periods = timeline(facets.dates, period and period.value) if facets.dates else None
    plan = o.make_request(asking, Plan("topic")).with_topics(scorer, [table]).plan_for(table)
    summary = Summary(table)
    contents = gather(summary, scorer, plan, facets, ids, workers or default_workers(source))
    own = {"period": periods and periods.unit, "id_column": id_column, "page_lang": page_lang}
    options = o.given(splitting, asking, reading, scoring, **own)
    facts = provenance(scorer, summary.languages, table.text_columns, options)
    page = ReportPage(contents, periods, phrases, facts, own_topics=bool(asking.topics))
    with finished(output) as draft:
        draft.write_text(page.html(), encoding="utf-8", errors="replace")
    if periods and periods.strays:
        table.notes["strays"] = f"the trend sets aside {counted(periods.strays, 'stray date')}"
    if (held := len(contents.sample)) < summary.rows:
        table.notes["sample"] = f"the page counts every row, and quotes a sample of {held:,}"
    table.notes["made with"] = provenance_line(facts)
    summary.report(f"reported on {summary.used:,} in {output}")

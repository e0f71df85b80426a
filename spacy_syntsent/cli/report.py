from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


def report(
    source: o.Input,
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")],
    group_by: Annotated[str | None, Option(help="A column whose groups to compare.")] = None,
    date_column: Annotated[str | None, Option(help="A column of dates, for a trend.")] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    year_first: Annotated[bool, Option("--year-first", help="Read 24-03-15 as in 2024.")] = False,
    label_column: Annotated[
        str | None,
        Option(
            "--label-column",
            "--rating-column",
            help="A column of ratings to compare with. One named stars or rating is found.",
        ),
    ] = None,
    label_scale: o.LabelScale = None,
    workers: o.Workers = None,
    *,
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Write one HTML page on a whole file: what is praised and criticised, and why."""
    table, scorer = o.open_job(source, reading, scoring)

    from ..files.atomic import check_page_output, finished
    from ..files.cleaning import cell_text
    from ..files.dates import read_dates
    from ..files.names import plain
    from ..jobs.facets import open_ratings
    from ..jobs.summary import Summary, progress
    from ..jobs.workers import chunks, default_workers, run_chunks
    from ..views.digest import digest_texts
    from ..views.report import Columns, Report

    check_page_output(output, source, *(scoring.lexicons or ()))
    columns = Columns()
    if group_by:
        columns.group_name = table.column(group_by)
        columns.groups = [
            cell_text(cell).strip()[:200] or "(empty)" for cell in table.cells(group_by)
        ]
    if date_column:
        columns.dates = read_dates(table.cells(date_column), date_column, day_first, year_first)
        if days := [day for day in columns.dates if day]:
            table.notes["dates"] = f"dates: {date_column}, from {min(days)} to {max(days)}"
    # In a file that we have scored, `stars` is our own.
    usual = ("rating",) if "polarity" in table.columns else ("rating", "stars", "estrellas")
    if name := label_column or next((name for name in table.columns if plain(name) in usual), None):
        columns.rating_name = table.column(name)
        columns.rating_cells = table.cells(name)
        try:
            columns.ratings = open_ratings(table, name, label_scale)
        except InputError as error:
            if label_column:
                raise
            table.notes["ratings"] = f"the report leaves the ratings out: {error}"
    page = Report(Path(table.name).name, columns)
    summary, work = Summary(table), chunks(table.texts())
    with progress() as bar:
        for _, digests in run_chunks(
            scorer, work, workers or default_workers(source), digest_texts
        ):
            for lang, digest in digests:
                summary.add(lang, digest if isinstance(digest, str) else None)
                page.add(None if isinstance(digest, str) else digest)
            bar.update(len(digests))
    with finished(output) as draft:
        draft.write_text(page.page(), encoding="utf-8", errors="replace")
    summary.report(f"reported on {summary.used:,} in {output}")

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
    label_column: Annotated[
        str | None,
        Option(
            "--label-column",
            "--rating-column",
            help="A column of ratings to compare with. One named stars or rating is found.",
        ),
    ] = None,
    label_scale: o.LabelScale = None,
    lang: o.Lang = None,
    text_column: o.TextColumn = None,
    lexicons: o.Lexicons = None,
    only_lexicons: o.OnlyLexicons = False,
    model: o.Model = None,
    preset: o.Preset = None,
    workers: o.Workers = None,
    format: o.Format = None,
    sheet: o.Sheet = None,
) -> None:
    """Write one HTML page on a whole file: what is praised and criticised, and why."""
    reading = {"text_column": text_column, "format": format, "sheet": sheet}
    table, column, scorer = o.open_job(
        source,
        reading,
        lang=lang,
        model=model,
        lexicons=lexicons,
        only_lexicons=only_lexicons,
        preset=preset,
    )

    from ..files.atomic import check_output, finished
    from ..files.cleaning import cell_text
    from ..files.columns import plain
    from ..files.dates import read_dates
    from ..files.ratings import read_ratings
    from ..jobs.scoring import note, progress
    from ..jobs.workers import chunks, default_workers, run_chunks
    from ..views.digest import digest_texts
    from ..views.report import Columns, Report

    check_output(output, source, *(lexicons or ()))
    columns = Columns()
    if group_by:
        columns.group_name = table.column(group_by)
        columns.groups = [
            cell_text(cell).strip()[:200] or "(empty)" for cell in table.cells(columns.group_name)
        ]
    if date_column:
        columns.dates = read_dates(table.cells(date_column), date_column, day_first)
    # In a file that we have scored, `stars` is our own.
    usual = ("rating",) if "polarity" in table.columns else ("rating", "stars", "estrellas")
    if name := label_column or next((name for name in table.columns if plain(name) in usual), None):
        columns.rating_name = table.column(name)
        columns.rating_cells = table.cells(columns.rating_name)
        try:
            columns.ratings = read_ratings(columns.rating_cells, name, label_scale)
        except InputError as error:
            if label_column:
                raise
            note(f"the report leaves the ratings out: {error}")
    page = Report(Path(table.name).name, columns)
    work = chunks(table.rows(), column)
    with progress() as bar:
        for _, digests in run_chunks(
            scorer, work, workers or default_workers(source), digest_texts
        ):
            for digest in digests:
                page.add(digest)
            bar.update(len(digests))
    with finished(output) as draft:
        draft.write_text(page.page(), encoding="utf-8", errors="replace")

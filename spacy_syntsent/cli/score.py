import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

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
    lang: o.Lang = None,
    text_column: o.TextColumn = None,
    lexicons: o.Lexicons = None,
    only_lexicons: o.OnlyLexicons = False,
    model: o.Model = None,
    preset: o.Preset = None,
    explain: Annotated[
        bool, Option("--explain", help="Add each row's terms and opinions.")
    ] = False,
    workers: o.Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, to score a folder of files.")
    ] = None,
    format: o.Format = None,
    sheet: o.Sheet = None,
) -> None:
    """Add polarity, polarity_label and stars to every row of a file, or of a folder of files."""
    reading = {"text_column": text_column, "format": format, "sheet": sheet}
    choices: dict[str, Any] = {
        "lang": lang,
        "model": model,
        "lexicons": lexicons,
        "only_lexicons": only_lexicons,
        "preset": preset,
        "explain": explain,
    }
    output = None if str(output) == "-" else output
    if Path(source).is_dir() or (scheduler and Path(source).exists()):
        if not output or not Path(source).is_dir():
            raise InputError(
                "a folder, and --scheduler, need a folder as INPUT and another as --output"
            )
        from ..jobs.cluster import score_folder
        from ..jobs.scorer import RowScorer

        score_folder(
            Path(source),
            output,
            partial(RowScorer.configure, **choices),
            reading,
            scheduler,
            workers,
        )
        return
    table, column, scorer = o.open_job(source, reading, **choices)

    from ..files.atomic import check_output
    from ..jobs.scoring import score_to_file, scored_rows, write_scores
    from ..jobs.workers import default_workers

    workers = workers or default_workers(source)
    if output:
        check_output(output, *(lexicons or ()))
        score_to_file(table, column, scorer, output, workers, sheet)
    elif not sys.stdout.isatty() or (explain and table.format not in ("xlsx", "parquet")):
        write_scores(
            sys.stdout.buffer,
            table.format,
            table,
            scorer,
            scored_rows(table, column, scorer, workers),
        )
    else:
        from rich.console import Console

        from ..files.cleaning import cell_text
        from ..views.terminal import print_score

        console = Console()
        for row, result in scored_rows(table, column, scorer, workers, bar=False):
            print_score(
                cell_text(row.get(column)),
                result["polarity"],
                result["polarity_label"],
                result["stars"],
                console,
            )

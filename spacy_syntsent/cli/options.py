"""The options that several commands share, and the opening of their input."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

if TYPE_CHECKING:
    from ..files.table import Table
    from ..jobs.scorer import RowScorer

Input = Annotated[
    str,
    Argument(
        metavar="INPUT",
        help="A CSV, TSV, JSON Lines, JSON, text, xlsx or Parquet file, or - for standard input.",
    ),
]
TextColumn = Annotated[str | None, Option(help="The column of texts, where that is not obvious.")]
Format = Annotated[
    str | None, Option("--format", help="The input's format, where its name does not say.")
]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook.")]
Lang = Annotated[str | None, Option(help="en or es. Without it, the language is detected.")]
Model = Annotated[str | None, Option(help="A pipeline's folder or package name.")]
Lexicons = Annotated[
    list[str] | None,
    Option(
        "--lexicon",
        help="A file or registered lexicon to put before the pipeline's own. Repeat it for more.",
    ),
]
OnlyLexicons = Annotated[bool, Option("--only-lexicons", help="Use no lexicon but those given.")]
Preset = Annotated[str | None, Option(help="default, selsp, gins, gins-vote or window.")]
Workers = Annotated[
    int | None, Option(min=1, help="Processes to use. A large file gets one for each core.")
]
LabelColumn = Annotated[str, Option(help="The column of ratings: stars, numbers or class names.")]
LabelScale = Annotated[
    tuple[float, float] | None,
    Option(metavar="WORST BEST", help="The range of the ratings, where they do not show it."),
]
Folder = Annotated[
    Path, Option("--output", "-o", metavar="DIR", help="A new folder for the result.")
]
HoldOut = Annotated[float, Option(min=0.05, max=0.9, help="The share of rows to test on.")]
Seed = Annotated[int, Option(min=0, help="The seed of all that is random.")]


def open_job(
    source: str, reading: dict[str, Any], **choices: Any
) -> tuple["Table", str, "RowScorer"]:
    """The table, its text column and a scorer for it. A bad file fails before spaCy is imported."""
    from ..files.readers import open_table

    table, column = open_table(source, **reading)

    from ..jobs.scorer import RowScorer
    from ..jobs.scoring import sample_texts
    from ..jobs.workers import collect_rarely

    collect_rarely()
    return table, column, RowScorer.configure(sample_texts(table, column), **choices)

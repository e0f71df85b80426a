"""The options that several commands share, and the opening of their input."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from ..files.ratings import Ratings
    from ..files.table import Table
    from ..jobs.scorer import RowScorer

Input = Annotated[
    str,
    Argument(
        metavar="INPUT",
        help="A CSV, TSV, JSON Lines, JSON, text, xlsx or Parquet file, or - for standard input.",
    ),
]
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


@dataclass(frozen=True)
class Reading:
    """How to read the input: the arguments of `open_table`."""

    text_column: Annotated[
        str | None,
        Option(help="The column of texts, where that is not obvious. In JSON, as in review.text."),
    ] = None
    header_row: Annotated[
        int | None, Option(min=0, help="The header's line, counted from 1, or 0 if there is none.")
    ] = None
    sheet: Annotated[
        str | None, Option(help="The sheet of a workbook, or the list of rows in a JSON object.")
    ] = None
    encoding: Annotated[
        str | None, Option(help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252.")
    ] = None
    format: Annotated[
        str | None, Option("--format", help="The input's format, where its name does not say.")
    ] = None


@dataclass(frozen=True)
class Parsing:
    """What to parse with."""

    lang: Annotated[str | None, Option(help="en or es, in place of detecting it.")] = None
    model: Annotated[str | None, Option(help="A pipeline's folder or package name.")] = None


@dataclass(frozen=True)
class Scoring(Parsing):
    """What to score with: the arguments of `RowScorer.configure`."""

    lexicons: Annotated[
        list[str] | None,
        Option(
            "--lexicon",
            help="A file or registered lexicon to put before the pipeline's own. Repeatable.",
        ),
    ] = None
    only_lexicons: Annotated[
        bool, Option("--only-lexicons", help="Use no lexicon but those given.")
    ] = False
    preset: Annotated[str | None, Option(help="default, selsp, gins, gins-vote or window.")] = None


def open_input(source: str, reading: Reading) -> "Table":
    from ..files.readers import open_table

    return open_table(source, **asdict(reading))


def make_scorer(choices: Parsing, explain: bool = False) -> "RowScorer":
    from ..jobs.scorer import RowScorer
    from ..jobs.workers import collect_rarely

    collect_rarely()
    return RowScorer.configure(**asdict(choices), explain=explain)


def open_job(
    source: str, reading: Reading, choices: Parsing, explain: bool = False
) -> tuple["Table", "RowScorer"]:
    """The table, and a scorer for it. A bad file fails before spaCy is imported."""
    table = open_input(source, reading)
    return table, make_scorer(choices, explain).for_texts(table.first_texts())


def open_ratings(table: "Table", column: str, scale: tuple[float, float] | None) -> "Ratings":
    from ..files.ratings import read_ratings

    ratings = read_ratings(table.cells(column), column, scale)
    strays = f", without the stray {ratings.strays}" if ratings.strays else ""
    table.notes["ratings"] = f"ratings: {column}, as {ratings.description}{strays}"
    return ratings

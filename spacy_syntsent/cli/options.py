"""The options that several commands share, and the opening of their input."""

from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import InputError

if TYPE_CHECKING:
    from ..jobs.job import Job
    from ..jobs.plan import Plan
    from ..jobs.scorer import RowScorer

Input = Annotated[
    str,
    Argument(
        metavar="INPUT",
        help="A CSV, TSV, JSON Lines, JSON, text, xlsx or Parquet file, or - for standard input.",
    ),
]
Workers = Annotated[
    int | None,
    Option(min=1, help="Processes to use. A large file gets one for each core by itself."),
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
PageLang = Annotated[
    str | None, Option(help="en or es: the language of the page, if not that of the texts.")
]


class Unit(StrEnum):
    text = "text"
    sentence = "sentence"
    opinion = "opinion"
    topic = "topic"


class Period(StrEnum):
    day = "day"
    week = "week"
    month = "month"
    quarter = "quarter"
    year = "year"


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
class ReadingColumns(Reading):
    """The same, where several columns can be scored."""

    text_column: Annotated[
        list[str] | None,
        Option(
            help="The column of texts, where that is not obvious. In JSON, as in review.text. "
            "Repeatable."
        ),
    ] = None  # type: ignore[assignment]


@dataclass(frozen=True)
class Asking:
    """What the texts answer, and the topics to look for in them."""

    lean: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN=negative",
            help='A column answers "what should improve?", or with positive "what did you like?". '
            "Repeatable.",
        ),
    ] = None
    topics: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your own table, with the columns topic and term."),
    ] = None

    def plan(self, per: str, explain: bool) -> "Plan":
        from ..jobs.plan import Plan

        leans: dict[str, str] = {}
        for given in self.lean or ():
            column, equals, side = given.rpartition("=")
            if not equals or column in leans:
                raise InputError("give --lean once for a column, as in --lean cons=negative")
            leans[column] = side
        return Plan.checked(str(per), explain, leans, self.topics)


@dataclass(frozen=True)
class Splitting:
    """The columns to split by and compare with: the arguments of `read_facets`."""

    group_by: Annotated[
        list[str] | None, Option(help="A column whose groups to compare. Repeatable.")
    ] = None
    date_column: Annotated[str | None, Option(help="A column of dates, for a trend.")] = None
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None
    year_first: Annotated[bool | None, Option("--year-first", help="Read 24-03-15 as in 2024.")] = (
        None
    )
    label_column: Annotated[
        str | None,
        Option(
            "--label-column",
            "--rating-column",
            help="A column of ratings to compare with. One named stars or rating is found.",
        ),
    ] = None
    label_scale: LabelScale = None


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
    rules_only: Annotated[
        bool, Option("--rules-only", help="Score by the rules alone, with no polarity tagger.")
    ] = False


def make_scorer(choices: Parsing) -> "RowScorer":
    from ..jobs.scorer import RowScorer
    from ..jobs.workers import collect_rarely

    collect_rarely()
    return RowScorer.configure(**asdict(choices))


def open_job(
    source: str,
    reading: Reading,
    choices: Parsing,
    workers: int | None = 1,
    asking: Asking = Asking(),
    per: str = "text",
    explain: bool = False,
    twice: bool = False,
) -> "Job":
    """Open the input as a job. A bad file fails before spaCy is imported."""
    from ..files.readers import open_table

    table = open_table(source, **asdict(reading), twice=twice)

    from ..jobs.job import Job

    return Job(table, make_scorer(choices), asking.plan(per, explain), workers)


def given(*groups: Any, **others: Any) -> dict[str, Any]:
    """Collect the options of these groups that the user gave, and add the others."""
    values = {
        field.name: value
        for group in groups
        for field in fields(group)
        if (value := getattr(group, field.name)) != field.default
    }
    values.pop("text_column", None)
    return values | others

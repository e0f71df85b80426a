"""The options that several commands share, and the opening of their input."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from ..errors import InputError

if TYPE_CHECKING:
    from ..jobs.job import Job
    from ..jobs.plan import Plan
    from ..jobs.scorer import RowScorer

_INPUT = "A CSV, TSV, JSON Lines, JSON, text, xlsx or Parquet file, or - for standard input."
Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT)]
LabelColumn = Annotated[str, Option(help="The column of ratings: stars, numbers or class names.")]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="A new folder to save in.")]
Workers = Annotated[int | None, Option(min=1, help="Processes: by default, as many as pay.")]
_SCALE = "The range of the ratings, where they do not show it."
LabelScale = Annotated[tuple[float, float] | None, Option(metavar="WORST BEST", help=_SCALE)]
HoldOut = Annotated[float, Option(min=0.05, max=0.9, help="The share of rows to test on.")]
Seed = Annotated[int, Option(min=0, help="The seed of all that is random.")]
PageLang = Annotated[str | None, Option(help="en or es: the page's language, if not the texts'.")]
Period = Literal["day", "week", "month", "quarter", "year"]
_TARGETS = "A column of names: score what each row's text says of its name."
TargetColumn = Annotated[str | None, Option(help=_TARGETS)]
_LEAN = (
    'A text column or a question asks "what should improve?", or with positive "what did you '
    'like?". Repeatable.'
)
Lean = Annotated[list[str] | None, Option(metavar="NAME=negative", help=_LEAN)]
_TEXT_COLUMN = "The column of texts, where that is not obvious. In JSON, as in review.text."


@dataclass(frozen=True)
class Reading:
    """How to read the input: the arguments of `open_table`."""

    text_column: str | None = Option(None, help=_TEXT_COLUMN)
    header_row: int | None = Option(None, min=0, help="The header's line, from 1, or 0 for none.")
    sheet: str | None = Option(None, help="A workbook's sheet, or a JSON object's list of rows.")
    encoding: str | None = Option(None, help="The input's encoding, where it is not found.")
    format: str | None = Option(None, "--format", help="The input's format, if it is not found.")


@dataclass(frozen=True)
class ReadingAnswers(Reading):
    """The same, where the rows may answer different questions."""

    question_column: str | None = Option(None, help="The column of what each row's text answers.")


@dataclass(frozen=True)
class ReadingColumns(ReadingAnswers):
    """The same, where several columns can be scored."""

    text_column: list[str] | None = Option(None, help=f"{_TEXT_COLUMN} Repeatable.")  # type: ignore[assignment]


@dataclass(frozen=True)
class Asking:
    """What the texts answer, and the topics to look for in them."""

    lean: Lean = None
    topics: Path | None = Option(None, metavar="FILE", help="Your own table of topic and term.")
    fields: list[str] | None = Option(
        None, "--field", help="Such as hotels or apps, if not what the texts show. Repeatable."
    )

    def plan(self, per: str, explain: bool) -> "Plan":
        from ..jobs.plan import Plan

        leans: dict[str, str] = {}
        for given in self.lean or ():
            column, equals, side = given.rpartition("=")
            if not equals or column in leans:
                example = "--lean cons=negative"
                raise InputError(f"give --lean once for a column or question, as in {example}")
            leans[column] = side
        return Plan.checked(per, explain, leans, self.topics, self.fields)


@dataclass(frozen=True)
class Splitting:
    """The columns to split by and compare with: the arguments of `read_facets`."""

    group_by: list[str] | None = Option(None, help="A column whose groups to compare. Repeatable.")
    date_column: str | None = Option(None, help="A column of dates, for a trend.")
    day_first: bool | None = Option(None, "--day-first/--month-first", help="How to read 01/02/24.")
    year_first: bool | None = Option(None, "--year-first", help="Read 24-03-15 as in 2024.")
    label_column: str | None = Option(
        None, "--label-column", "--rating-column", help="Your ratings, if not stars or rating."
    )
    label_scale: LabelScale = None


@dataclass(frozen=True)
class Parsing:
    """What to parse with."""

    lang: str | None = Option(None, help="en or es, in place of detecting it.")
    model: str | None = Option(None, help="A pipeline's folder or package name.")


@dataclass(frozen=True)
class Scoring(Parsing):
    """What to score with: the arguments of `RowScorer.configure`."""

    lexicons: list[str] | None = Option(
        None, "--lexicon", help="A file or registered lexicon to put before ours. Repeatable."
    )
    only_lexicons: bool = Option(False, "--only-lexicons", help="Use no lexicon but those given.")
    preset: str | None = Option(None, help="default, selsp, gins, gins-vote or window.")
    rules_only: bool = Option(False, "--rules-only", help="Score with no polarity tagger: faster.")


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
    asking: Asking = Asking(None, None, None),
    per: str = "text",
    explain: bool = False,
    twice: bool = False,
    target_column: str | None = None,
) -> "Job":
    """Open the input as a job. A bad file fails before spaCy is imported."""
    from ..files.readers import open_table

    table = open_table(source, **asdict(reading), twice=twice, target_column=target_column)

    from ..jobs.job import Job

    return Job(table, make_scorer(choices), asking.plan(per, explain), workers)


def given(*groups: Any, **others: Any) -> dict[str, Any]:
    """Collect these groups' options for `provenance`, which drops None, and add the others."""
    pairs = (pair for group in groups for pair in asdict(group).items() if pair[0] != "text_column")
    # The default of each is None or False, but for --month-first, which is day_first as False.
    return {name: v for name, v in pairs if v is not False or name == "day_first"} | others

"""The columns of a table that results are split by or set beside: groups, dates and ratings."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..files.cells import as_text
from ..files.cleaning import tidy_name
from ..files.contents import is_missing
from ..files.dates import PERIODS, period_of, read_dates
from ..files.names import plain
from ..files.ratings import Range, Ratings, read_ratings
from ..files.table import Table, counted
from ..spelling import fold

NO_GROUP, NO_DATE = "(empty)", "(no date)"
_UNKNOWN = re.compile(
    r"\W*|empty|blank|unknown|undefined|missing|unspecified"
    r"|not (set|specified|given|available|known)"
    r"|desconocid[oa]|vacio|sin (datos?|especificar|definir)|no (consta|disponible|especificad[oa])"
)
_USUAL_RATINGS = "rating", "stars", "estrellas", "nps", "nps_score"


@dataclass
class Facets:
    """The groups, dates and ratings of a table. Each list has an item for each row."""

    groups: dict[str, list[str]] = field(default_factory=dict)  # by the column's key
    dates: list[datetime.date | None] | None = None
    ratings: Ratings | None = None
    rating_column: str = ""

    def periods(self, unit: str) -> list[str]:
        if unit not in PERIODS:
            raise InputError(f"unknown period {unit!r}: choose from {', '.join(PERIODS)}")
        names = {date: period_of(date, unit) if date else NO_DATE for date in set(self.dates or ())}
        return [names[date] for date in self.dates or ()]


def read_facets(
    table: Table,
    group_by: Sequence[str] | None = None,
    date_column: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    label_column: str | None = None,
    label_scale: Range | None = None,
) -> Facets:
    """Read these columns. Without `label_column`, one that is named like ratings is tried."""
    names = [*filter(None, [table.question_column]), *(group_by or ())]
    facets = Facets({table.column(name): group_names(table.cells(name)) for name in names})
    if date_column:
        cells = table.cells(date_column)
        order = day_first, bool(year_first)
        facets.dates = read_dates(cells, date_column, *order, table.number_at, table.epoch)
        days = [day for day in facets.dates if day]
        rest = f"; no date in {counted(len(cells) - len(days), 'row')}" * (len(days) < len(cells))
        span = f", from {min(days)} to {max(days)}" if days else ""
        table.notes["dates"] = f"dates: {date_column}{span}{rest}"
    if name := label_column or _usual_ratings(table):
        try:
            facets.ratings = open_ratings(table, name, label_scale)
            facets.rating_column = table.column(name)
        except InputError as error:
            if label_column:
                raise
            table.notes["ratings"] = f"the ratings are left out: {error}"
    return facets


def open_ratings(table: Table, column: str, scale: Range | None) -> Ratings:
    ratings = read_ratings(table.cells(column), column, scale, table.number_at)
    strays = f", without the stray {ratings.strays}" if ratings.strays else ""
    table.notes["ratings"] = f"ratings: {column}, as {ratings.description}{strays}"
    return ratings


def group_names(cells: Iterable[Any]) -> list[str]:
    """Give names that differ only in letter case or spacing their commonest spelling."""
    # pandas holds whole numbers as floats where one is missing.
    cells = (int(c) if isinstance(c, float) and c.is_integer() else c for c in cells)
    names = [tidy_name(as_text(cell)) or NO_GROUP for cell in cells]
    spellings: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, count in Counter(names).items():
        spellings[name.casefold()].append((-count, name))
    chosen = {name: min(forms)[1] for forms in spellings.values() for _, name in forms}
    return [chosen[name] for name in names]


def is_unknown(name: str) -> bool:
    """Tell a group that only stands for a missing value."""
    return is_missing(name) or bool(_UNKNOWN.fullmatch(fold(name).strip("()[]<>. ")))


def in_order(name: str) -> tuple:
    """Sort "Store 2" before "Store 10", "v2.9" before "v2.10", and "(empty)" last."""
    padded = re.sub(r"\d+", lambda match: match[0].zfill(20), fold(name))
    return name.startswith("("), padded, name


def _usual_ratings(table: Table) -> str | None:
    """Find a column of ratings. In a scored file, `stars` is ours unless `syntsent_stars` is."""
    names = {plain(name): name for name in table.columns}
    is_scored = ("polarity_label", "stars") in pairwise(map(plain, table.columns))
    if is_scored and "syntsent_stars" not in names:
        del names["stars"]
        table.notes["ratings"] = "the column stars is an earlier score, and not taken as ratings"
    return next((names[name] for name in _USUAL_RATINGS if name in names), None)

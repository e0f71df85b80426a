"""The summary of a table by topic, and by topic within groups and periods."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..by_topic.tally import Tally
from ..sentiment.scale import LABELS, POSITIVE
from .facets import Facets
from .scoring import new_names
from .units import Result

PERIOD, COLUMN = "period", "column"


class Breakdown(NamedTuple):
    columns: dict[str, type]
    rows: list[dict[str, Any]]


class TopicSummary:
    """It counts the rows of `--per topic`, once for each of the `splits`.

    A split names the dimensions that its counts are kept apart by, and () is the whole table.
    """

    def __init__(
        self, facets: Facets, period: str, several_columns: bool, crossed: bool = False
    ) -> None:
        """With `crossed` there is one split, by all the groups and the period at once."""
        own = new_names(facets.groups, [PERIOD, COLUMN])
        self.column_dimension = own[COLUMN] if several_columns else None
        self.dimensions: dict[str, Sequence[str]] = dict(facets.groups)
        if facets.dates is not None:
            self.dimensions[own[PERIOD]] = facets.periods(period)
        splits: list[tuple[str, ...]] = [tuple(self.dimensions)]
        if not crossed:
            names = [*self.dimensions, *filter(None, [self.column_dimension])]
            splits = [(), *((name,) for name in names)]
        self.tallies = {split: Tally(with_words=crossed or not split) for split in splits}
        self.ratings: Sequence[tuple[float, bool] | None] = ()
        if ratings := facets.ratings:
            high = ratings.classes == LABELS.index(POSITIVE)
            pairs = zip(ratings.values.tolist(), high.tolist(), strict=True)
            shared: dict[tuple, tuple] = {}
            self.ratings = [shared.setdefault(p, p) if p[0] == p[0] else None for p in pairs]

    def add(self, place: int, mentions: Iterable[Result]) -> None:
        """`place` is the row's, counted from 0."""
        rating = self.ratings[place] if self.ratings else None
        for mention in mentions:
            values = self.values_of(place, mention)
            for split, tally in self.tallies.items():
                tally.add(tuple(map(values.__getitem__, split)), mention, rating)

    def values_of(self, place: int, mention: Result) -> Mapping[str, str]:
        """The mention's value in each dimension."""
        values = {name: column[place] for name, column in self.dimensions.items()}
        if self.column_dimension:
            values[self.column_dimension] = mention["column"]
        return values

    def breakdowns(self) -> Iterator[tuple[tuple[str, ...], Breakdown]]:
        """A column of ours gives way to a group's of the same name."""
        for split, tally in self.tallies.items():
            own = tally.columns(bool(self.ratings))
            names = new_names(split, own)
            columns = dict.fromkeys(split, str) | {names[name]: own[name] for name in own}
            rows = [
                dict(zip(columns, (*key, *row.values()), strict=True))
                for key, row in tally.rows(bool(self.ratings))
            ]
            yield split, Breakdown(columns, rows)

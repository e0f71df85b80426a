"""One page on a whole file. Digests are added up as they come, and only the best quotes
are kept.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..files.ratings import Ratings
from ..learning.metrics import UNSCORED, Estimate, confusion, mean_interval, proportion
from ..sentiment.scale import LABELS
from . import charts
from .digest import Digest, Quote

_SHOWN = 15
_QUOTES = 5
_GROUPS = 30
_ADJECTIVES = 40
_DISAGREEMENTS = 10
_TEXTS_PER_PERIOD = 8
_MOST_PERIODS = 60
_PERIODS = {
    "day": lambda date: date,
    "week": lambda date: date - datetime.timedelta(date.weekday()),
    "month": lambda date: date.replace(day=1),
    "quarter": lambda date: date.replace(month=(date.month - 1) // 3 * 3 + 1, day=1),
    "year": lambda date: date.replace(month=1, day=1),
}


@dataclass
class Columns:
    """The user's other columns, with one item a row."""

    group_name: str = ""
    groups: Sequence[str] = ()
    dates: Sequence[datetime.date | None] = ()
    rating_name: str = ""
    rating_cells: Sequence[Any] = ()
    ratings: Ratings | None = None


class Target(NamedTuple):
    name: str
    texts: int
    opposed: int
    quotes: list[Quote]


class Report:
    def __init__(self, name: str, columns: Columns) -> None:
        self.name = name
        self.columns = columns
        self.polarities: list[float] = []
        self.classes: list[int] = []
        self.mentions: Counter[tuple[str, bool]] = Counter()
        self.quotes: dict[tuple[str, bool], list[tuple[float, Quote]]] = defaultdict(list)
        self.uses: Counter[str] = Counter()
        self.weights: dict[str, float] = defaultdict(float)
        self.adjectives: Counter[str] = Counter()
        self.disagreements: list[tuple[float, Quote]] = []

    def add(self, digest: Digest | None) -> None:
        self.polarities.append(digest.polarity if digest else np.nan)
        self.classes.append(LABELS.index(digest.label) if digest else UNSCORED)
        if digest is None:
            return
        row = len(self.polarities)
        self.adjectives.update(digest.adjectives)
        for word, share in digest.shares:
            self.uses[word] += 1
            self.weights[word] += share
        for name, polarity, quote in digest.mentions:
            self.mentions[name, polarity > 0] += 1
            # A clear opinion, in a text that agrees with it, is the likeliest to be read right.
            merit = min(abs(polarity), 0.6) + digest.polarity * np.sign(polarity)
            _keep(self.quotes[name, polarity > 0], merit, quote._replace(row=row), _QUOTES)
        if (
            self.columns.ratings
            and (level := self.columns.ratings.levels[row - 1]) * digest.polarity < 0
        ):
            _keep(
                self.disagreements,
                -level * digest.polarity,
                digest.quote._replace(row=row),
                _DISAGREEMENTS,
            )

    def page(self) -> str:
        polarities, classes = np.array(self.polarities), np.array(self.classes)
        scored = classes != UNSCORED
        if not scored.any():
            raise InputError(f"{self.name} has no text that could be scored")
        edges = np.linspace(-1.025, 1.025, 42)
        counts = np.stack(
            [np.histogram(polarities[classes == place], edges)[0] for place in range(UNSCORED)]
        )
        drawn = {"distribution": charts.histogram(edges, counts)}
        groups = sorted(self._means(self.columns.groups), key=lambda group: -group[1])
        shown = sorted(groups[:_GROUPS], key=lambda group: -group[2].value)
        if shown:
            drawn["groups"] = charts.intervals(shown)
        period, trend = self._trend()
        if trend:
            drawn["trend"] = charts.trend(trend, period)
        ranked = sorted(self.weights, key=self.weights.__getitem__)
        return charts.page(
            "report.html",
            drawn,
            name=self.name,
            scored=int(scored.sum()),
            unscored=int((~scored).sum()),
            mean=self._means([""] * len(scored))[0][2],
            shares=[(LABELS[i], counts[i].sum() / scored.sum(), i - 1) for i in (2, 1, 0)],
            targets=[
                ("Most praised", 1, self._targets(True)),
                ("Most criticised", -1, self._targets(False)),
            ],
            drivers=[
                ("Raising", self._drivers(ranked[::-1], 1)),
                ("Lowering", self._drivers(ranked, -1)),
            ],
            group_name=self.columns.group_name,
            groups=shown,
            more_groups=len(groups) - len(shown),
            period=period,
            undated=int(scored.sum()) - sum(count for _, count, _ in trend),
            adjectives=sorted(
                (item for item in self.adjectives.items() if item[1] > 1),
                key=lambda item: (-item[1], item[0]),
            )[:_ADJECTIVES],
            **self._agreement(classes),
        )

    def _means(self, keys: Sequence[Hashable]) -> list[tuple[Any, int, Estimate]]:
        sums: dict[Any, list] = defaultdict(lambda: [0, 0.0, 0.0])
        for key, polarity in zip(keys, self.polarities, strict=False):
            if key is not None and not np.isnan(polarity):
                sums[key] = [
                    a + b for a, b in zip(sums[key], (1, polarity, polarity**2), strict=True)
                ]
        return [(key, own[0], mean_interval(*own)) for key, own in sums.items()]

    def _trend(self) -> tuple[str, list[tuple[str, int, Estimate]]]:
        """By the shortest period that gives few enough points, and enough texts to each."""
        dates = set(filter(None, self.columns.dates))
        most = max(min(_MOST_PERIODS, len(self.polarities) // _TEXTS_PER_PERIOD), 6)
        period = next(
            (name for name, start in _PERIODS.items() if len(set(map(start, dates))) <= most),
            "year",
        )
        starts = [date and _PERIODS[period](date).isoformat() for date in self.columns.dates]
        return period, sorted(self._means(starts))

    def _targets(self, praised: bool) -> list[Target]:
        names = [name for (name, sign), _ in self.mentions.most_common() if sign == praised][
            :_SHOWN
        ]
        return [
            Target(
                name,
                self.mentions[name, praised],
                self.mentions[name, not praised],
                [q for _, q in self.quotes[name, praised]],
            )
            for name in names
        ]

    def _drivers(self, ranked: list[str], sign: int) -> list[tuple[str, int, float]]:
        return [
            (word, self.uses[word], self.weights[word])
            for word in ranked[:_SHOWN]
            if self.weights[word] * sign > 0
        ]

    def _agreement(self, classes: np.ndarray) -> dict[str, Any]:
        ratings = self.columns.ratings
        if not ratings or not (both := ratings.known & (classes != UNSCORED)).any():
            return {"agreement": None}
        matrix = confusion(ratings.classes[both], classes[both])[:, :UNSCORED]
        return {
            "agreement": proportion(int(np.trace(matrix)), int(both.sum())),
            "rating_name": self.columns.rating_name,
            "rating_description": ratings.description,
            "labels": LABELS,
            "matrix": matrix.tolist(),
            "disagreements": [
                (self.columns.rating_cells[q.row - 1], self.polarities[q.row - 1], q)
                for _, q in self.disagreements
            ],
        }


def _keep(best: list[tuple[float, Quote]], merit: float, quote: Quote, limit: int) -> None:
    if (len(best) < limit or merit > best[-1][0]) and all(
        quote.pieces != kept.pieces for _, kept in best
    ):
        best.append((merit, quote))
        best.sort(key=lambda item: -item[0])
        del best[limit:]

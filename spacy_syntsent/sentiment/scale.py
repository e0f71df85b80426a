"""From the values of terms to a polarity, a label and stars."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

LABELS = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"


class Scale(NamedTuple):
    """Polarity is the sum of the values over `smoothing` plus the sum of the weights."""

    smoothing: float
    low: float  # the neutral band, which includes its ends
    high: float
    star_cuts: Sequence[float]  # the least polarity of 2, 3, 4 and 5 stars

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Scale":
        low, high = table.get("neutral", (-0.1, 0.1))
        cuts = table.get("star_cuts", (-0.35, -0.1, 0.15, 0.45))
        return cls(table.get("smoothing", 1.0), low, high, tuple(cuts))

    def label(self, polarity: float) -> str:
        return NEGATIVE if polarity < self.low else POSITIVE if polarity > self.high else NEUTRAL

    def stars(self, polarity: float) -> int:
        return 1 + bisect_right(self.star_cuts, polarity)


def denominator(smoothing: float, values: Iterable[float], weights: Iterable[float]) -> float:
    """What each value is divided by to give its share. It keeps a polarity within [-1, 1]."""
    return max(smoothing + sum(weights), abs(sum(values))) or 1.0

"""From the values of terms to a polarity, a label and stars.

The functions take one number or an array of them, so that scoring and learning share them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

LABELS = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"


def side_of_band(scores: Any, low: float, high: float) -> Any:
    """-1, 0 or 1, for a band that includes its ends."""
    return 1 * (scores > high) - 1 * (scores < low)


class Scale(NamedTuple):
    """Polarity is the sum of the values over `smoothing` plus the sum of the weights.

    A polarity of exactly 0 says nothing, so it is neutral and has 3 stars wherever the cuts lie.
    """

    smoothing: float
    low: float  # the neutral band
    high: float
    star_cuts: Sequence[float]  # the least polarity of 2, 3, 4 and 5 stars

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Scale":
        low, high = table.get("neutral", (-0.1, 0.1))
        cuts = table.get("star_cuts", (-0.35, -0.1, 0.15, 0.45))
        return cls(table.get("smoothing", 1.0), low, high, tuple(cuts))

    def classes(self, polarity: Any) -> Any:
        """Places in LABELS."""
        return 1 + (polarity != 0) * side_of_band(polarity, self.low, self.high)

    def label(self, polarity: float) -> str:
        return LABELS[self.classes(polarity)]

    def stars(self, polarity: Any) -> Any:
        return 3 + (polarity != 0) * (sum(polarity >= cut for cut in self.star_cuts) - 2)

    def pool(self, values: Sequence[float], weights: Sequence[float]) -> "Score":
        """Sum the values of some terms into a score."""
        total = sum(values, 0.0)
        # It keeps a polarity within [-1, 1].
        divisor = max(self.smoothing + sum(weights), abs(total)) or 1.0
        return Score(total / divisor, divisor, self)


class Score(NamedTuple):
    """What some terms come to. A term's share of the polarity is its value over the divisor."""

    polarity: float
    divisor: float
    scale: Scale

    @property
    def label(self) -> str:
        return self.scale.label(self.polarity)

    @property
    def stars(self) -> int:
        return self.scale.stars(self.polarity)


class Damping(NamedTuple):
    """A term weighs its size, and `share` more of the first `limit` of it."""

    share: float
    limit: float

    def weight(self, values: np.ndarray) -> np.ndarray:
        return np.abs(values) + self.share * np.minimum(np.abs(values), self.limit)

    def slope(self, values: np.ndarray) -> np.ndarray:
        """The derivative of `weight`."""
        return np.sign(values) * (1 + self.share * (np.abs(values) < self.limit))

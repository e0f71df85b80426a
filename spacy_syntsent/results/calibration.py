"""What a calibration found: a neutral band, the stars' cut points, and how well they do."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..sentiment.scale import Scale

Band = tuple[float, float]


class Quartiles(NamedTuple):
    first: float
    median: float
    third: float

    @property
    def skewness(self) -> float:
        """Bowley's skewness, from -1 to 1."""
        spread = self.third - self.first
        return (self.third + self.first - 2 * self.median) / spread if spread else 0.0


@dataclass
class Calibration:
    scores: np.ndarray
    quartiles: Quartiles
    splits: list[tuple[float, Band, float, float]]
    band: Band  # the one that was found
    matrices: dict[str, np.ndarray]  # on the rows held out, for each band compared
    star_errors: tuple[float, float] | None  # before and after
    scale: Scale  # with what was found, where that is better on the rows held out
    shortage: tuple[str, int] | None  # a class with too few rows to change the scale, and its rows

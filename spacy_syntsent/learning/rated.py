"""A user's rated texts, parsed and split into rows to learn from and rows held out."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..files.ratings import Ratings
from ..results.metrics import confusion, hold_out
from ..sentiment.analyzer import Analyzer
from .parsed import polarities

LEAST_ROWS = 50


def copies_of(docs: list[Doc]) -> np.ndarray:
    """A number for each Doc, which Docs with the same words share."""
    numbers: dict[bytes, int] = {}
    return np.array(
        [numbers.setdefault(doc.to_array("LOWER").tobytes(), len(numbers)) for doc in docs]
    )


@dataclass
class Rated:
    docs: list[Doc]
    ratings: Ratings
    rows: np.ndarray  # their places in the user's table

    def __getitem__(self, chosen: np.ndarray) -> "Rated":
        docs = [doc for doc, keep in zip(self.docs, chosen, strict=True) if keep]
        return Rated(docs, self.ratings[chosen], self.rows[chosen])

    @property
    def stars(self) -> np.ndarray:
        return 3 + 2 * self.ratings.levels

    def split(self, share: float, seed: int) -> tuple["Rated", "Rated"]:
        """Copies of a text fall on one side, so that none is both learned from and tested on."""
        self.ratings.require(LEAST_ROWS)
        copies = copies_of(self.docs)
        held = hold_out(self.ratings.classes, share, seed, copies)
        if not held.any() or len(np.unique(self.ratings.classes[~held])) < 2:
            raise InputError(
                f"there are too few different texts ({copies.max() + 1}) to "
                f"hold {share:.0%} of them out"
            )
        return self[~held], self[held]

    def confusion(self, analyzer: Analyzer) -> np.ndarray:
        predicted = analyzer.scale.classes(polarities(analyzer, self.docs))
        return confusion(self.ratings.classes, predicted)

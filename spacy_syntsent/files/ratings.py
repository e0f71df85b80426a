"""Understand a column of ratings: stars, numbers or the names of classes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..sentiment.scale import LABELS
from ..spelling import fold

_NAMES = {
    -1.0: "very negative|strongly negative|extremely negative|muy negativo|n+|--|very bad|terrible|"
    "very dissatisfied|very unsatisfied|muy malo|muy insatisfecho",
    -0.5: "negative|neg|n|-|bad|poor|no|false|dislike|unhappy|dissatisfied|unsatisfied|detractor|"
    "somewhat negative|somewhat dissatisfied|not recommended|bearish|negativo|negativa|malo|mala|"
    "insatisfecho|👎",
    0.0: "neutral|neu|neut|none|mixed|objective|ok|okay|average|fair|passive|conflict|"
    "neutro|neutra|mixto|regular|normal",
    0.5: "positive|pos|p|+|good|yes|y|true|like|happy|satisfied|promoter|somewhat positive|"
    "somewhat satisfied|recommended|bullish|positivo|positiva|bueno|buena|satisfecho|si|👍",
    1.0: "very positive|strongly positive|extremely positive|muy positivo|p+|++|"
    "very good|excellent|very satisfied|muy bueno|excelente|muy satisfecho",
}
_LEVELS = {name: level for level, names in _NAMES.items() for name in names.split("|")}
_MISSING = {"", "na", "n/a", "nan", "null"}
_NUMBER = re.compile(
    r"([+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?)"
    r"(?: ?(?:/|out of|of|de) ?(\d+))?"
    r"[ -]?(stars?|estrellas?|[*★⭐])?"
)
_STAR_WORDS = re.compile(r"star|estrella|rating")

Range = tuple[float, float]


@dataclass
class Ratings:
    levels: np.ndarray  # from -1 to 1, and NaN where a row has no rating
    description: str  # how the column was understood, to tell the user
    are_stars: bool = False
    band: float = 0.2  # levels up to this far from 0 are neutral

    @property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.levels)

    @property
    def classes(self) -> np.ndarray:
        """Places in LABELS. They mean nothing where a row has no rating."""
        return 1 + (self.levels > self.band).astype(int) - (self.levels < -self.band)

    @property
    def grades(self) -> np.ndarray:
        """0 to 4, which for stars is one less than the stars."""
        return 2 + (self.classes - 1) * (1 + (np.abs(self.levels) > 0.7))

    def __getitem__(self, rows: np.ndarray) -> "Ratings":
        return Ratings(self.levels[rows], self.description, self.are_stars, self.band)

    def require(self, least: int) -> None:
        """Refuse ratings that nothing can be learned from."""
        if (count := int(self.known.sum())) < least:
            raise InputError(
                f"only {count} rows have a text and a rating: at least {least} are needed"
            )
        if len(present := np.unique(self.classes[self.known])) < 2:
            raise InputError(
                f"every rating is {LABELS[present[0]]}: at least two classes are needed"
            )


def read_numbers(values: Sequence[Any], column: str) -> np.ndarray:
    """Numbers in any usual spelling, and NaN for an empty cell."""
    numbers = [_parse(_spelled(value))[0] for value in values]
    if None in numbers:
        row = numbers.index(None)
        raise InputError(
            f"{str(values[row])[:40]!r} in row {row + 1} of {column!r} is not a number"
        )
    return np.array(numbers, dtype=float)


def read_ratings(values: Sequence[Any], column: str, scale: Range | None = None) -> Ratings:
    """`scale` is the worst and the best number, for a column where the numbers do not say."""
    spelled = [_spelled(value) for value in values]
    parsed = {text: _parse(text) for text in dict.fromkeys(spelled)}
    names = {text: text.replace("_", " ").removeprefix("label ").strip(" .") for text in parsed}
    words = [text for text, (number, _) in parsed.items() if number is None]
    given = [text for text in parsed if text not in _MISSING]
    if not given:
        raise InputError(f"the column {column!r} has no ratings")
    for text in words:
        if names[text] not in _LEVELS or len(words) < len(given):
            row = spelled.index(text)
            problem = "mixes numbers with names" if names[text] in _LEVELS else "is not understood"
            raise InputError(
                f"the rating {str(values[row])[:40]!r} in row {row + 1} of {column!r} {problem}: "
                "use stars, numbers, or positive, neutral and negative"
            )
    if words:
        return Ratings(
            np.array([_LEVELS.get(names[text], np.nan) for text in spelled]), "class names"
        )
    numbers = np.array([parsed[text][0] for text in spelled], dtype=float)
    seen = np.unique(numbers[~np.isnan(numbers)])
    tops = {top for _, top in parsed.values() if top}
    low, high = scale or (
        (min(1, seen[0]), tops.pop()) if len(tops) == 1 else _guess_range(seen, column)
    )
    if low == high or not min(low, high) <= seen[0] <= seen[-1] <= max(low, high):
        raise InputError(
            f"{column!r} runs from {seen[0]:g} to {seen[-1]:g}, outside "
            f"the scale {low:g} to {high:g}"
        )
    # On a scale around 0, such as -4 to 4, the sign is the class.
    band = 0.05 / abs(high) - 1e-9 if low == -high else 0.2
    levels = 2 * (numbers - low) / (high - low) - 1
    if len(seen) <= 3 and abs(high - low) <= 2:
        levels /= 2  # three classes, with no "very"
    return Ratings(levels, f"a scale from {low:g} to {high:g}", (low, high) == (1, 5), band)


def _guess_range(seen: np.ndarray, column: str) -> Range:
    low, high = seen[0], seen[-1]
    if low < 0:
        reach = math.ceil(max(-low, high))
        return -reach, reach
    starred = bool(_STAR_WORDS.search(fold(column)))
    if high <= 1:
        return (1, 5) if low == 1 and starred else (0, 1)
    if low == 0 and high in (2, 4, 10):
        return 0, high
    if low >= 1 and high <= 5 and (high > 4 or starred or (high == 4 and len(seen) == 1)):
        return 1, 5
    if 0 < low < 1 and 4 < high <= 5:
        return 0.5, 5
    if 5 < high <= 10 and low >= 1:
        return 1, 10
    if 50 < high <= 100:
        return 0, 100
    raise InputError(
        f"{column!r} runs from {low:g} to {high:g}, which fits several scales: "
        "give the worst and the best rating, as in --label-scale 1 5"
    )


def _spelled(value: Any) -> str:
    return "" if value is None else " ".join(fold(str(value)).replace("−", "-").split())


def _parse(text: str) -> tuple[float | None, float | None]:
    """A number, and the top of its scale if it names one."""
    if text in _MISSING:
        return math.nan, None
    if re.fullmatch("[*★⭐]{1,5}☆*", text):
        return len(text.rstrip("☆")), 5
    match = _NUMBER.fullmatch(re.sub(r"^(label|class)[ _]|^'", "", text))
    if not match:
        return None, None
    return float(match[1].replace(",", ".")), float(match[2]) if match[2] else 5 if match[
        3
    ] else None

"""Understand a column of ratings: stars, numbers or the names of classes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..sentiment.scale import LABELS
from ..spelling import fold
from .table import Numbering, counted, from_one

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
_STAR_WORDS = re.compile(r"star(?!t)|estrella")
# What surveys and databases put for "no answer".
_LOW_CODES = [-1, -7, -8, -9, -66, -77, -88, -97, -98, -99, -999, -9999]
_HIGH_CODES = [66, 77, 88, 97, 98, 99, 888, 997, 998, 999, 9998, 9999]

Range = tuple[float, float]


@dataclass
class Ratings:
    levels: np.ndarray  # from -1 to 1, and NaN where a row has no rating
    description: str  # how the column was understood, to tell the user
    are_stars: bool = False
    band: float = 0.2  # levels up to this far from 0 are neutral
    strays: str = ""  # the codes that were left out, to tell the user
    numbers: np.ndarray | None = None  # as they were given, unless they were names

    @property
    def values(self) -> np.ndarray:
        return self.levels if self.numbers is None else self.numbers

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
        return replace(self, levels=self.levels[rows], numbers=self.values[rows])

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


def read_numbers(values: Sequence[Any], column: str, number_at: Numbering = from_one) -> np.ndarray:
    """Numbers in any usual spelling, and NaN for an empty cell."""
    numbers = [_parse(_spelled(value))[0] for value in values]
    if None in numbers:
        row = numbers.index(None)
        raise InputError(
            f"{str(values[row])[:40]!r} in row {number_at(row)} of {column!r} is not a number"
        )
    return np.array(numbers, dtype=float)


def read_ratings(
    values: Sequence[Any], column: str, scale: Range | None = None, number_at: Numbering = from_one
) -> Ratings:
    """`scale` is the worst and the best number, for a column where the numbers do not say."""
    spelled = [_spelled(value) for value in values]
    if "+" not in spelled:  # with no plus, a dash is no answer
        spelled = ["" if text == "-" else text for text in spelled]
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
                f"the rating {str(values[row])[:40]!r} in row {number_at(row)} of {column!r} "
                f"{problem}: use stars, numbers, or positive, neutral and negative"
            )
    if words:
        return Ratings(
            np.array([_LEVELS.get(names[text], np.nan) for text in spelled]), "class names"
        )
    numbers = np.array([parsed[text][0] for text in spelled], dtype=float)
    tops = {top for _, top in parsed.values() if top}
    if len(tops) > 1:
        raise InputError(f"{column!r} mixes ratings out of {min(tops):g} and of {max(tops):g}")
    if tops and not scale:
        scale = numbers[numbers >= 0].min(initial=1), tops.pop()
    return _on_scale(numbers, column, scale)


def _on_scale(numbers: np.ndarray, column: str, scale: Range | None) -> Ratings:
    seen = np.unique(numbers[~np.isnan(numbers)])
    strays = _outside(seen, scale, column) if scale else _stray_codes(seen)
    counts = [f"{code:g} ({counted(int((numbers == code).sum()), 'row')})" for code in strays]
    numbers, seen = np.where(np.isin(numbers, strays), np.nan, numbers), np.setdiff1d(seen, strays)
    low, high = scale or _only_scale(numbers[~np.isnan(numbers)], column)
    # On a scale around 0, such as -4 to 4, the sign is the class.
    band = 0.05 / abs(high) - 1e-9 if low == -high else 0.2
    levels = 2 * (numbers - low) / (high - low) - 1
    if len(seen) <= 3 and abs(high - low) <= 2:
        levels /= 2  # three classes, with no "very"
    description = f"a scale from {low:g} to {high:g}"
    return Ratings(levels, description, (low, high) == (1, 5), band, ", ".join(counts), numbers)


def _outside(seen: np.ndarray, scale: Range, column: str) -> np.ndarray:
    """The values off a known scale. More than codes and one other mean that it is the wrong one."""
    outside = seen[(seen < min(scale)) | (seen > max(scale))]
    others = np.setdiff1d(outside, [0, *_LOW_CODES, *_HIGH_CODES])
    if scale[0] == scale[1] or len(others) > 1 or len(outside) == len(seen):
        raise InputError(
            f"{column!r} runs from {seen[0]:g} to {seen[-1]:g}, outside "
            f"the scale {scale[0]:g} to {scale[1]:g}"
        )
    return outside


def _stray_codes(seen: np.ndarray) -> np.ndarray:
    """Codes that lie far from the other values: -1 or 99 among 1 to 5."""
    rest = np.setdiff1d(seen, [*_LOW_CODES, *_HIGH_CODES])
    if not len(rest):
        return seen[:0]
    reach = np.abs(rest).max()
    strays = np.abs(seen) > max(6 * reach, 1)
    if rest[0] >= 0:
        # -1 beside 0 to 4 may be the low end of a scale around 0.
        clear = reach >= 10 or (rest[0] >= 1 and reach >= 4)
        strays |= (seen < -1) | ((seen == -1) & clear)
    return seen[strays]


def _only_scale(numbers: np.ndarray, column: str) -> Range:
    """The scale of these ratings, if no other is likely."""
    seen = np.unique(numbers)
    low, high = seen[0], seen[-1]
    whole = bool((seen == seen.round()).all())
    starred = bool(_STAR_WORDS.search(fold(column)))
    # A lone 10 above a full set of stars is a slip or a code.
    gap = not ((seen > 5) & (seen < high)).any() and (seen <= 5).sum() > 2
    if low < 0:
        if -2 * low > high or not whole:
            reach = math.ceil(max(-low, high))
            return -reach, reach
    elif high <= 1:
        return (1, 5) if low == 1 and (starred or "rating" in fold(column)) else (0, 1)
    elif low == 0 and (high in (2, 4) or (high == 10 and not gap)):
        return 0, high
    elif low >= 1 and high <= 5 and (high > 4 or starred or low == 4):
        return 1, 5
    elif 0 < low < 1 and 4 < high <= 5:
        return 0.5, 5
    elif low >= 1 and 9 < high <= 10 and not gap:
        return 1, 10
    elif 50 < high <= 100 and (numbers > 10).mean() >= 0.5:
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
    top = float(match[2]) if match[2] else 5 if match[3] else None
    return float(match[1].replace(",", ".")), top

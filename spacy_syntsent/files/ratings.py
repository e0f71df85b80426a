"""Understand a column of ratings: stars, numbers or the names of classes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..sentiment.scale import LABELS
from ..spelling import fold
from .contents import is_missing
from .table import Numbering, counted, from_one

_NAMES = {
    -1.0: "n+|--|terrible|awful|pesimo",
    -0.5: "negative|neg|n|-|bad|poor|no|false|dislike|unhappy|dissatisfied|unsatisfied|detractor|"
    "unlikely|disagree|bearish|thumbs down|negativo|malo|mal|"
    "insatisfecho|en desacuerdo|👎",
    0.0: "neutral|neu|neut|none|mixed|objective|ok|okay|average|fair|passive|conflict|"
    "neutro|mixto|regular|normal|pasivo|indiferente",
    0.5: "positive|pos|p|+|good|yes|y|true|like|happy|satisfied|promoter|recommended|likely|agree|"
    "bullish|thumbs up|positivo|bueno|bien|satisfecho|recomendado|recomendable|promotor|de acuerdo|"
    "lo recomiendo|si|👍",
    1.0: "p+|++|excellent|excelente",
}
_LEVELS = {name: level for level, names in _NAMES.items() for name in names.split("|")}
_DEGREE = re.compile(
    r"(?:(very|strongly|extremely|completely|highly|muy|totalmente|extremadamente) "
    r"|(not at all|nada) |(not|no|poco) |(?:somewhat|slightly|fairly|algo|bastante) )?(.*)"
)
# "4", "4/5", "Rated 4 out of 5 stars", "4 - Satisfied" or "Satisfied (4)"
_NUMBER = re.compile(
    r"(?:(?:rated|scored|rating|valorad[oa]|calificad[oa]|valoracion|calificacion)(?: con)?:? "
    r"|(?P<before>[^\W\d]\D*?) ?(?:\(|[-=:] ))?"
    r"\(?(?P<number>[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?)"
    r"(?: stars?(?= out)| estrellas?(?= de))?(?: ?(?:/|out of|of|de|sobre) ?(?P<top>\d+))?"
    r"[ -]?(?P<stars>stars?|estrellas?|[*★⭐])?"
    r"[.)]?(?:(?P<mark> ?[-–—=:.()] ?)?(?P<after> ?[^\W\d]\D*?)\)?)?"
)
_NO_ANSWER = re.compile(r"n/?a|ns/nc|not applicable|no aplica|(don.t|do not) know|no sabe.*")
_STAR_WORDS = re.compile(r"star(?!t)|estrella")
_NPS = re.compile(r"(?<![a-z])e?nps(?![a-z])|net.?promoter|(likel|probab).*recomm?end")
# The levels of the answers from 0 to 10: detractors up to 6, passives, and promoters from 9.
_NPS_LEVELS = [0, 6, 7, 8, 9, 10], [-1, -0.3, -0.1, 0.1, 0.6, 1]
# What surveys and databases put for "no answer".
_LOW_CODES = [-1, -7, -8, -9, -66, -77, -88, -97, -98, -99, -999, -9999]
_HIGH_CODES = [66, 77, 88, 97, 98, 99, 888, 997, 998, 999, 9998, 9999]

Range = tuple[float, float]


class _Number(NamedTuple):
    value: float | None  # None for a cell that holds no number
    top: float | None = None  # of its scale, if the cell names it
    level: float | None = None  # of the words beside it, if they are known


@dataclass
class Ratings:
    """A column of ratings, on one scale."""

    levels: np.ndarray  # from -1 to 1, and NaN where a row has no rating
    description: str  # how the column was understood, to tell the user
    are_stars: bool = False
    band: float = 0.2  # levels up to this far from 0 are neutral
    strays: str = ""  # the codes that were left out, to tell the user
    numbers: np.ndarray | None = None  # as they were given, unless they were names
    is_nps: bool = False

    @property
    def values(self) -> np.ndarray:
        return self.levels if self.numbers is None else self.numbers

    @property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.levels)

    @property
    def classes(self) -> np.ndarray:
        """Each rating's place in LABELS. It means nothing where a row has none."""
        return 1 + (self.levels > self.band).astype(int) - (self.levels < -self.band)

    @property
    def grades(self) -> np.ndarray:
        """Each rating from 0 to 4, which for stars is one less than the stars."""
        return 2 + (self.classes - 1) * (1 + (np.abs(self.levels) > 0.7))

    def for_losses(self) -> dict[str, np.ndarray]:
        """Give each row's rating, with the best highest, by the name of its column of losses."""
        sign = -1 if np.nansum((self.values - np.nanmean(self.values)) * self.levels) < 0 else 1
        nps = np.where(self.known, 100.0 * (self.classes - 1), np.nan)
        return {"stars_lost": sign * self.values} | ({"nps_lost": nps} if self.is_nps else {})

    def __getitem__(self, rows: np.ndarray) -> "Ratings":
        return replace(self, levels=self.levels[rows], numbers=self.values[rows])

    def require(self, least: int) -> None:
        """Refuse ratings that nothing can be learned from."""
        if (count := int(self.known.sum())) < least:
            needed = f"at least {least} are needed"
            raise InputError(f"only {count} rows have a text and a rating: {needed}")
        if len(present := np.unique(self.classes[self.known])) < 2:
            raise InputError(f"every rating is {LABELS[present[0]]}: two classes are needed")


def read_numbers(values: Sequence[Any], column: str, number_at: Numbering = from_one) -> np.ndarray:
    """Numbers in any usual spelling, and NaN for an empty cell."""
    numbers = [_parse(_spelled(value)).value for value in values]
    if None in numbers:
        row = numbers.index(None)
        place = f"in row {number_at(row)} of {column!r}"
        raise InputError(f"{str(values[row])[:40]!r} {place} is not a number")
    return np.array(numbers, dtype=float)


def read_ratings(
    values: Sequence[Any], column: str, scale: Range | None = None, number_at: Numbering = from_one
) -> Ratings:
    """Read a column of ratings. `scale` is the worst and the best number, if they do not show."""
    spelled = [_spelled(value) for value in values]
    if "+" not in spelled:  # with no plus, a dash is no answer
        spelled = ["" if text == "-" else text for text in spelled]
    parsed = {text: _parse(text) for text in dict.fromkeys(spelled) if text}
    levels = {text: _level(text) for text, number in parsed.items() if number.value is None}
    if not parsed:
        raise InputError(f"the column {column!r} has no ratings")
    for text, level in levels.items():
        if level is None or len(levels) < len(parsed):
            row = spelled.index(text)
            problem = "is not understood" if level is None else "mixes numbers with names"
            raise InputError(
                f"the rating {str(values[row])[:40]!r} in row {number_at(row)} of {column!r} "
                f"{problem}: use stars, numbers, or positive, neutral and negative"
            )
    if levels:
        return Ratings(np.array([levels.get(text, np.nan) for text in spelled]), "class names")
    numbers = np.array([parsed[text].value if text else np.nan for text in spelled], dtype=float)
    tops = {number.top for number in parsed.values() if number.top}
    if len(tops) > 1:
        raise InputError(f"{column!r} mixes ratings out of {min(tops):g} and of {max(tops):g}")
    if tops and not scale:
        scale = numbers[numbers >= 0].min(initial=1), tops.pop()
    ratings = _on_scale(numbers, column, scale)
    # On some forms the best comes first: "1 - Very satisfied".
    words = np.array([(text and parsed[text].level) or 0 for text in spelled])
    if np.nansum(words * ratings.levels) < 0:
        raise InputError(
            f"the words in {column!r} do not fit {ratings.description}: give the worst and the "
            "best rating, as in --label-scale 5 1"
        )
    return ratings


def _on_scale(numbers: np.ndarray, column: str, scale: Range | None) -> Ratings:
    seen = np.unique(numbers[~np.isnan(numbers)])
    strays = _outside(seen, scale, column) if scale else _stray_codes(seen)
    counts = [f"{code:g} ({counted(int((numbers == code).sum()), 'row')})" for code in strays]
    numbers, seen = np.where(np.isin(numbers, strays), np.nan, numbers), np.setdiff1d(seen, strays)
    is_nps = _NPS.search(fold(column)) and seen[0] >= 0 and (scale or 5 < seen[-1] <= 10)
    if is_nps and tuple(scale or (0, 10)) in ((0, 10), (1, 10)):
        description = "NPS: 0 to 6 are detractors, and 9 and 10 promoters"
        levels = np.interp(numbers, *_NPS_LEVELS)
        return Ratings(levels, description, False, 0.2, ", ".join(counts), numbers, True)
    low, high = scale or _only_scale(numbers[~np.isnan(numbers)], column)
    # On a scale around 0, such as -4 to 4, the sign is the class.
    band = 0.05 / abs(high) - 1e-9 if low == -high else 0.2
    levels = 2 * (numbers - low) / (high - low) - 1
    if len(seen) <= 3 and abs(high - low) <= 2:
        levels /= 2  # three classes, with no "very"
    description = f"a scale from {low:g} to {high:g}"
    return Ratings(levels, description, (low, high) == (1, 5), band, ", ".join(counts), numbers)


def _outside(seen: np.ndarray, scale: Range, column: str) -> np.ndarray:
    """The values off a given scale. Beyond codes and one other, the scale must be wrong."""
    outside = seen[(seen < min(scale)) | (seen > max(scale))]
    others = np.setdiff1d(outside, [0, *_LOW_CODES, *_HIGH_CODES])
    if scale[0] == scale[1] or len(others) > 1 or len(outside) == len(seen):
        span = f"{column!r} runs from {seen[0]:g} to {seen[-1]:g}"
        raise InputError(f"{span}, outside the scale {scale[0]:g} to {scale[1]:g}")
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
    """A cell in lower case with no accents, or "" for no answer."""
    text = "" if value is None else " ".join(fold(str(value)).replace("−", "-").split())
    missing = is_missing(str(value)) and text not in ("-", "none")
    return "" if missing or _NO_ANSWER.fullmatch(text.lstrip("0123456789 -=:.")) else text


def _level(text: str) -> float | None:
    """The level of a name such as "pos", "Very satisfied" or "Satisfecho/a"."""
    text = re.sub(r"/a$|\(a\)$", "", text.replace("_", " ").removeprefix("label ").strip(" ."))
    if re.fullmatch(r"(neither|ni) .+ (nor|ni) .+", text):
        return 0.0
    very, not_at_all, negated, name = _DEGREE.findall(text)[0]
    level = _LEVELS.get(name, _LEVELS.get(re.sub("a$", "o", name)))
    if not_at_all or negated:  # "Not bad" has no clear level
        return (-1.0 if not_at_all else -0.5) if level and level > 0 else None
    return math.copysign(1, level) if very and level else level


def _parse(text: str) -> _Number:
    if not text:
        return _Number(math.nan)
    if re.fullmatch("[*★⭐]{1,5}☆*", text):
        return _Number(len(text.rstrip("☆")), 5)
    if not (match := _NUMBER.fullmatch(re.sub(r"^(label|class)[ _]|^'", "", text[:200]))):
        return _Number(None)
    top = float(match["top"]) if match["top"] else 5 if match["stars"] else None
    level = _level(match["before"] or match["after"] or "")
    if match["after"] and level is None and not (match["mark"] or top):
        return _Number(None)  # "3 people found this helpful"
    return _Number(float(match["number"].replace(",", ".")), top, level)

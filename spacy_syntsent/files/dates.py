"""Read a column of dates, without guessing at 01/02/2024 or 24-03-15."""

import datetime
import re
from collections.abc import Sequence
from typing import Any

from dateutil import parser

from ..errors import InputError
from ..spelling import fold
from .contents import is_missing
from .table import EPOCH, Numbering, from_one

_TIME = re.compile(
    r"(^|(?<=\d)t|[, ]+)(at |a las? )?\d\d?:\d\d(:\d\d([.,]\d+)?)?\s?([ap]\.?\s?m\b\.?)?"
    r" ?(z|utc|gmt|[a-z]{1,3}[sd]t|cet)? ?([+-]\d\d?(:?\d\d)?)?( \(.*\))?"
)
# Three numbers, perhaps after the day of the week.
_NUMBERS = re.compile(r"(?:[a-z]+\.?,? ?)?(\d{1,4})([/. -]) ?(\d\d?)\2 ?(\d{1,4})(?:[ ,t].*)?")
_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
PERIODS = "day", "week", "month", "quarter", "year"

_OPTIONS = {"dmy": "--day-first", "mdy": "--month-first", "ymd": "--year-first"}


_MONTH_NAMES = [
    (*english, spanish, spanish[:3])
    for english, spanish in zip(parser.parserinfo.MONTHS, _MONTHS.split(), strict=True)
]


class _Words(parser.parserinfo):
    JUMP, MONTHS = [*parser.parserinfo.JUMP, "de", "del"], _MONTH_NAMES


_WORDS = _Words()
_MONTH = f"(?:{'|'.join(name.lower() for names in _MONTH_NAMES for name in names)})"
_DAY, _GAP = r"\d\d?(?:st|nd|rd|th)?", r"[ ,./'-]+(?:(?:of|del?) )?"
_YEAR = r"(?:\d{4}|\d\d(?![ ,]*\d))"
# A date among other words, such as a weekday: "mar, 9 abr 2024" is a Tuesday.
_DATE = re.compile(
    rf"\b(?:\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}}|{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}"
    rf"|{_MONTH}{_GAP}(?:{_DAY}{_GAP}{_YEAR}|\d{{4}}))\b(?![/.-]\d)"
)


def read_dates(
    values: Sequence[Any],
    column: str,
    day_first: bool | None = None,
    year_first: bool = False,
    number_at: Numbering = from_one,
    epoch: datetime.date = EPOCH,
) -> list[datetime.date | None]:
    """The date in each cell, or None. It is an error if half of the filled cells hold none.

    Any date in the column may settle the order of day, month and year. A number counts the days
    from `epoch`.
    """
    texts = ["" if is_missing(str(value)) else _date_text(str(value or "")) for value in values]
    matches = map(_NUMBERS.fullmatch, dict.fromkeys(texts))
    unclear = {match[0]: match for match in matches if match and len(match[1]) <= 2}

    def place(text: str) -> str:
        row = texts.index(text)
        return f"{str(values[row])[:40]!r} in row {number_at(row)} of {column!r}"

    if year_first and day_first is not None:
        raise InputError("give only one of --day-first, --month-first and --year-first")
    orders = ["ymd"] if year_first else ["dmy" if day_first else "mdy"]
    if day_first is None and not year_first:
        orders = _possible_orders(list(unclear.values()))
    for text, match in unclear.items():
        if len({_from_numbers(match, order) for order in orders}) > 1:
            options = " or ".join(_OPTIONS[order] for order in orders)
            raise InputError(f"{place(text)} could be read in more than one order: give {options}")
    dates = {text: _read(text, orders[0], epoch) for text in dict.fromkeys(texts)}
    given = [text for text in texts if text]
    strays = [text for text in given if not dates[text]]
    if strays and len(strays) >= len(given) / 2:
        raise InputError(f"{place(strays[0])} is not a date such as 2024-01-31")
    return [dates[text] for text in texts]


def period_of(date: datetime.date, unit: str) -> str:
    """A name that sorts in the order of time: "2024-03", "2024-Q1", "2024-W09"."""
    if unit == "week":
        return "{:04d}-W{:02d}".format(*date.isocalendar())
    if unit == "quarter":
        return f"{date.year:04d}-Q{(date.month + 2) // 3}"
    return date.isoformat()[: {"day": 10, "month": 7, "year": 4}[unit]]


def _date_text(cell: str) -> str:
    """A cell without its time of day, and without the words around its one date."""
    text = _TIME.sub(" ", fold(cell)).strip(" ,'")
    dates = _DATE.findall(text)
    return dates[0] if len(dates) == 1 else text


def _possible_orders(matches: list[re.Match[str]]) -> list[str]:
    """The orders that the most dates fit. A short year comes first only where something suggests
    so: dashes, as in ISO dates, or a last number that varies more than the first.
    """
    varied = len({match[4] for match in matches}) > len({match[1] for match in matches})
    dashed = any(match[2] == "-" for match in matches)
    orders = ["dmy", "mdy", "ymd"] if varied or dashed else ["dmy", "mdy"]
    fits = {order: sum(bool(_from_numbers(m, order)) for m in matches) for order in orders}
    return [order for order in orders if fits[order] == max(fits.values())]


def _from_numbers(match: re.Match[str], order: str) -> datetime.date | None:
    parts = dict(zip("ymd" if len(match[1]) > 2 else order, match.group(1, 3, 4), strict=True))
    if len(parts["y"]) not in (2, 4):
        return None
    try:
        return datetime.date(_WORDS.convertyear(int(parts["y"])), int(parts["m"]), int(parts["d"]))
    except ValueError:
        return None


def _read(text: str, order: str, epoch: datetime.date) -> datetime.date | None:
    if match := _NUMBERS.fullmatch(text):
        return _from_numbers(match, order)
    if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", text):  # Unix time, in seconds or milliseconds
        return datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC).date()
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a spreadsheet's count of days
        return epoch + datetime.timedelta(int(text[:5]))
    # Without a month's name or a year at its start, the order would be a guess.
    if not re.search(rf"^(1[89]|2\d)\d\d(\d{{4}}|\D|$)|(?<![a-z]){_MONTH}(?![a-z])", text):
        return None
    default = datetime.datetime(1, 1, 1)
    try:
        date = parser.parse(text, _WORDS, default=default, yearfirst=order == "ymd", ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return None if date.year == default.year else date.date()

"""Read a column of dates, without guessing at 01/02/2024."""

import datetime
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from dateutil import parser

from ..errors import InputError

_TIME = re.compile(r"[T, ]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AaPp][Mm])? ?(Z|UTC|[+-]\d\d:?\d\d)?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d\d(\d\d)?")
_SPANISH = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
)


class _Words(parser.parserinfo):
    def __init__(self) -> None:
        self.JUMP = [*parser.parserinfo.JUMP, "de", "del"]
        pairs = zip(parser.parserinfo.MONTHS, _SPANISH.split(), strict=True)
        self.MONTHS = [(*own, name, name[:3]) for own, name in pairs]
        super().__init__()


def read_dates(
    values: Sequence[Any], column: str, day_first: bool | None = None
) -> list[datetime.date | None]:
    """The order of day and month is taken from any date in the column that settles it."""
    texts = [_TIME.sub("", "" if value is None else str(value)).strip() for value in values]
    pairs = {
        text: (int(m[1]), int(m[2]))
        for text in dict.fromkeys(texts)
        if (m := _DAY_AND_MONTH.fullmatch(text))
    }
    if day_first is None:
        orders = {first > 12 for first, second in pairs.values() if max(first, second) > 12}
        unclear = next((text for text, (first, second) in pairs.items() if first != second), None)
        if unclear and len(orders) != 1:
            raise InputError(
                f"{unclear} in row {texts.index(unclear) + 1} of {column!r} could have "
                "its day or its month first: give --day-first or --month-first"
            )
        day_first = True in orders

    @cache
    def read(text: str) -> datetime.date | None:
        if text.lower() in ("", "na", "n/a", "nan", "nat", "null"):
            return None
        try:
            if re.fullmatch(r"\d{10}(\d{3})?", text):  # Unix time, in seconds or milliseconds
                return datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC).date()
            if re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's count of days
                return datetime.date(1899, 12, 30) + datetime.timedelta(int(text[:5]))
            if text in pairs and pairs[text][day_first] > 12:
                raise ValueError
            default = datetime.datetime(1, 1, 1)
            date = parser.parse(
                text, _Words(), default=default, dayfirst=day_first and text in pairs, ignoretz=True
            )
            if date.year == default.year:
                raise ValueError
        except (ValueError, OverflowError):
            raise InputError(
                f"{text[:40]!r} in row {texts.index(text) + 1} of {column!r} is "
                "not a date such as 2024-01-31"
            ) from None
        return date.date()

    return list(map(read, texts))

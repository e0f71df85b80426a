"""Put dates into periods for a trend, with its gaps kept and stray dates set aside."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from ..files.dates import PERIODS, period_of

_MOST_FILLED, _MOST_PERIODS, _LEAST_PERIODS = 40, 120, 6
_DAYS = dict(zip(PERIODS, (1, 7, 28, 90, 365), strict=True))  # the fewest that each has
_ROWS_PER_PERIOD = 15
_LEAST_DATES, _LAST_DAY = 4, date.max.toordinal()
# Dates at either end are stray if they are at most this share of all, and are parted from the rest
# by a gap of so many times the rest's span, and of so many days.
_STRAY = (0.02, 1, 365), (0.25, 5, 15 * 365)


class Timeline(NamedTuple):
    unit: str
    names: list[str]  # every period from the first to the last, as `period_of` names them
    codes: np.ndarray  # each row's period; one past them for no date, and two for a stray date
    partial: Collection[int] = ()  # the periods at the ends that the file only partly covers

    @property
    def strays(self) -> int:
        return int((self.codes > len(self.names)).sum())


def timelines(dates: Sequence[date | None], unit: str | None) -> list[Timeline]:
    """Give the timeline of a `unit`, or else the one that suits the dates and that of months."""
    chosen, months = timeline(dates, unit), timeline(dates, "month")
    is_other = not unit and chosen.unit != "month" and 2 < len(months.names) <= 2 * _MOST_PERIODS
    return [chosen, months] if is_other else [chosen]


def timeline(dates: Sequence[date | None], unit: str | None = None) -> Timeline:
    """Put dates into periods: without a `unit`, the shortest that are few and full enough."""
    days = np.sort([day.toordinal() for day in dates if day])
    if not len(days):
        return Timeline(unit or "month", [], np.zeros(len(dates), int))
    first, last = _usual_range(days)
    usual = {day for day in dates if day and first <= day.toordinal() <= last}
    most = max(min(_MOST_FILLED, len(days) // _ROWS_PER_PERIOD), _LEAST_PERIODS)
    for chosen in [unit] if unit else PERIODS:
        is_few = len({period_of(day, chosen) for day in usual}) <= most
        if is_few and (last - first) / _DAYS[chosen] < _MOST_PERIODS:
            break
    every = [*range(first, last, _DAYS[chosen]), last]
    names = list(dict.fromkeys(period_of(date.fromordinal(day), chosen) for day in every))
    places = {name: place for place, name in enumerate(names)}
    codes: dict[date | None, int] = {day: places[period_of(day, chosen)] for day in usual}
    codes[None] = len(names)
    # The days just outside the file must be more than its dates are usually apart.
    gaps = np.diff(sorted({day.toordinal() for day in usual}))
    margin = max(int(np.quantile(gaps, 0.9)) if len(gaps) else 1, _DAYS[chosen] // 7)
    outside = map(date.fromordinal, np.clip([first - margin, last + margin], 1, _LAST_DAY))
    partial = {places[name] for day in outside if (name := period_of(day, chosen)) in places}
    by_row = np.array([codes.get(day, len(names) + 1) for day in dates])
    return Timeline(chosen, names, by_row, partial)


def _usual_range(days: np.ndarray) -> tuple[int, int]:
    """Give the first and the last of these sorted days that are not stray."""
    first, last, gaps = 0, len(days) - 1, np.diff(days)
    for share, times, least in _STRAY if len(days) >= _LEAST_DATES else ():
        low = max(int(share * len(days)), 1)
        high = len(days) - 1 - low
        wide = np.flatnonzero(gaps > max(times * (days[high] - days[low]), least))
        first = max([first, *(wide[wide < low] + 1)])
        last = min([last, *wide[wide >= high]])
    return int(days[first]), int(days[last])

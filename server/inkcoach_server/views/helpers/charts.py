"""Lines over time, as points for templates/reports/chart.html."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple, TypeVar

from inkcoach_school.reports import practice

Value = TypeVar("Value")

WIDTH, HEIGHT = 480, 150  # of the plot, in the unit of the chart's viewBox
DAILY_UP_TO = timedelta(days=21)  # a longer story is told by the week


class Plot(NamedTuple):
    top: float
    first: date
    last: date
    lines: list[list[tuple[int, int]]]


def plot(series: Sequence[Mapping[date, float]], top: float | None = None) -> Plot | None:
    """The y axis starts at 0 and, without `top`, ends at an even number so that its middle is whole."""
    days = [day for line in series for day in line]
    if not days:
        return None
    first, last = min(days), max(days)
    high = top or 2 * math.ceil(max(value for line in series for value in line.values()) / 2) or 2

    def place(day: date, value: float) -> tuple[int, int]:
        along = (day - first) / (last - first) if last > first else 0.5
        return round(WIDTH * along), round(HEIGHT * (1 - min(max(value / high, 0), 1)))

    return Plot(high, first, last, [[place(*each) for each in sorted(line.items())] for line in series])


def _periods(daily: Mapping[date, Value]) -> dict[date, list[Value]]:
    """By each point of a chart: the day itself, or in a long story its Monday."""
    weekly = bool(daily) and max(daily) - min(daily) > DAILY_UP_TO
    gathered = defaultdict(list)
    for day, value in daily.items():
        gathered[day - timedelta(days=day.weekday() * weekly)].append(value)
    return gathered


def means(daily: Mapping[date, float]) -> dict[date, float]:
    return {period: fmean(values) for period, values in _periods(daily).items()}


def of_practice(daily: Mapping[date, practice.Counts]) -> dict[str, dict[date, float]]:
    """Each line that can be drawn from it. `free` and `traced` are the percentages right."""
    sums = {period: practice.total(counts) for period, counts in _periods(daily).items()}.items()
    return {
        "minutes": {period: each.minutes for period, each in sums},
        "free": {period: 100 * each.free_right / each.free for period, each in sums if each.free},
        "traced": {period: 100 * each.traced_right / each.traced for period, each in sums if each.traced},
        "impulses": {period: each.impulses / each.timed for period, each in sums if each.timed},
        "pauses": {period: each.pauses / each.timed for period, each in sums if each.timed},
    }

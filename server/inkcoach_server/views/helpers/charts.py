"""Lines over time, as points for templates/reports/chart.html."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from inkcoach_school.reports.story import periods

WIDTH, HEIGHT = 480, 150  # of the plot, in the unit of the chart's viewBox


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


def by_period(values: Iterable[tuple[date, float]]) -> dict[date, float]:
    """Daily values, as weekly means if they span a long time."""
    daily, gathered = dict(values), defaultdict(list)
    for day, period in periods(daily).items():
        gathered[period].append(daily[day])
    return {period: fmean(each) for period, each in gathered.items()}

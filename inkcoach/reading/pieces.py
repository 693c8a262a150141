"""Over-segmentation: the body of the writing as one trail cut into pieces, and its dots and bars set aside."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from inkcoach.errors import InkError
from inkcoach.ink.kernel import Integers, kernel
from inkcoach.ink.paths import spaced, travelled
from inkcoach.ink.strokes import Array
from inkcoach.reading.layout import boxes_of, turns

STEP = 0.1  # between the points of a trail: ten to the shortest letter
TURN_DEPTH = 0.12  # the shallowest dip that may lie between letters, as in the bridge that leaves an o
RISE_CUT = 0.6  # a piece that could be a join is cut this often
DOT = 0.3  # a stroke smaller than this is a dot wherever it is
ACCENT = 1.0  # one smaller than this is a mark if it floats over or under a letter
CEDILLA = 0.8  # the tallest that hangs under one
OVER = 0.6  # how far to the side of its letter it may then be
TOUCH = 0.2  # strokes nearer than this meet
LONGEST_BAR = 5.0  # one bar may cross both letters of tt
WAVY_BAR = 0.7  # a long wavy stroke that is higher than this is a run of small letters
MAX_PIECES = 1000  # cursive averages 7 to a letter


class Mark(NamedTuple):
    """A stroke that may be written after the rest of the word."""

    stroke: int
    kind: Literal["above", "below", "bar"]
    host: int  # the trail's point that it belongs to
    points: Array


@dataclass(frozen=True, slots=True)
class Trail:
    """The strokes that are not marks, in reading order, at even steps."""

    points: Array
    order: list[int]  # the strokes that it runs through
    starts: Integers  # where each of them starts in `points`, then the end
    cuts: Integers  # where each piece starts, then the end
    marks: list[Mark]

    @classmethod
    def of(cls, strokes: list[Array]) -> "Trail":
        """The strokes are upright and in letter heights."""
        lengths = [travelled(stroke)[-1] for stroke in strokes]
        even = [spaced(stroke, round(length / STEP) + 2) for stroke, length in zip(strokes, lengths, strict=True)]
        boxes = boxes_of(even)
        kinds = _mark_kinds(even, boxes)
        order = reading_order([i for i in range(len(even)) if i not in kinds], boxes)
        points = np.concatenate([even[i] for i in order])
        starts = np.cumsum([0] + [len(even[i]) for i in order])
        cuts = [start + cut for i, start in zip(order, starts, strict=False) for cut in _cuts(even[i])]
        if len(cuts) > MAX_PIECES:
            raise InkError(f"the ink turns too often for a word: the limit is {MAX_PIECES:,} pieces")
        marks = [_attached(i, even[i], kind, points) for i, kind in kinds.items()]
        return cls(points, order, starts, np.array([*cuts, len(points)]), marks)

    def places(self, k: int, stroke: Array) -> Array:
        """Where on the trail each point of its `k`-th stroke lies."""
        along = travelled(stroke)
        first, last = int(self.starts[k]), int(self.starts[k + 1]) - 1
        return first + along * ((last - first) / float(along[-1] or 1.0))

    def stroke_at(self, point: int) -> int:
        return self.order[int(self.starts.searchsorted(point, "right")) - 1]

    def between(self, first: int, last: int) -> list[Array]:
        """The strokes from point `first` up to point `last`."""
        inside = self.starts[(self.starts > first) & (self.starts < last)]
        return [self.points[a:b] for a, b in pairwise([first, *inside, last])]


def _mark_kinds(strokes: list[Array], boxes: Array) -> dict[int, str]:
    """The strokes that float or cross, smallest first. The largest is never one, so some body remains."""
    extents = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    aside = np.maximum(boxes[:, None, 0] - boxes[:, 2], boxes[:, 0] - boxes[:, None, 2])
    level = float(np.median(np.concatenate(strokes)[:, 1]))
    kinds: dict[int, str] = {}
    for i in np.argsort(extents, kind="stable")[:-1].tolist():
        hosts = [j for j in np.flatnonzero(aside[i] < OVER).tolist() if j != i and j not in kinds]
        if extents[i] < DOT:
            kinds[i] = "floating"
        elif hosts and extents[i] < LONGEST_BAR:
            near = np.concatenate([strokes[j] for j in hosts])
            if _is_bar(strokes[i], near, sum(len(strokes[j]) for j in hosts if j < i)):
                kinds[i] = "bar"
            elif extents[i] < ACCENT and _floats(strokes[i], near, level):
                kinds[i] = "floating"
    return kinds


def _is_bar(stroke: Array, near: Array, earlier: int) -> bool:
    """A flat stroke that meets other ink, as in t; or a sloping one whose middle crosses `earlier` points, as in x."""
    width, height = np.ptp(stroke, axis=0)
    straight = (len(stroke) - 2.5) * STEP < 1.2 * np.hypot(width, height)
    if height < (0.5 * width if straight else min(0.3 * width, WAVY_BAR)):
        return bool(distances_to(stroke, near).min() < TOUCH)
    middle = stroke[len(stroke) // 3 : 2 * len(stroke) // 3 + 1]
    return bool(straight and earlier and height < 2.5 * width and distances_to(middle, near[:earlier]).min() < STEP)


def _floats(stroke: Array, near: Array, level: float) -> bool:
    """Over or under other ink, and off the middle of the line."""
    x, y = near[_host(stroke, near)]
    top, bottom = stroke[:, 1].min(), stroke[:, 1].max()
    slack = (bottom - top) / 4  # a cedilla touches its letter
    clear = y > bottom - slack or (y < top + slack and bottom - top < CEDILLA)
    return bool(clear and abs(x - stroke[:, 0].mean()) < OVER and not top < level < bottom)


@kernel
def distances_to(mark: Array, body: Array) -> Array:
    """How far each point of the body is from the mark."""
    squares = np.full(len(body), 1e18)
    for j in range(len(mark)):
        for i in range(len(body)):
            squares[i] = min(squares[i], (body[i, 0] - mark[j, 0]) ** 2 + (body[i, 1] - mark[j, 1]) ** 2)
    gaps: Array = np.sqrt(squares)
    return gaps


def _host(mark: Array, body: Array) -> int:
    """The body's point nearest to a floating mark, which strays much further upward than sideways."""
    return int((((body - mark.mean(axis=0)) * (1.0, 0.35)) ** 2).sum(axis=1).argmin())


def _attached(stroke: int, points: Array, kind: str, body: Array) -> Mark:
    centre = points.mean(axis=0)
    if kind == "bar":
        away = distances_to(points, body) + 0.1 * np.abs(body[:, 0] - centre[0])
        return Mark(stroke, "bar", int(away.argmin()), points)
    host = _host(points, body)
    around = body[np.abs(body[:, 0] - body[host, 0]) < 0.5]
    return Mark(stroke, "above" if centre[1] < around[:, 1].mean() else "below", host, points)


def reading_order(strokes: list[int], boxes: Array) -> list[int]:
    """As written, except that a stroke added later goes back before those that lie to its right."""
    centres = (boxes[:, 0] + boxes[:, 2]) / 2
    order: list[int] = []
    for i in strokes:
        after = (k for k, j in enumerate(order) if centres[i] < boxes[j, 0] and boxes[i, 2] < centres[j] + TOUCH)
        order.insert(next(after, len(order)), i)
    return order


def _cuts(stroke: Array) -> list[int]:
    """At every top and bottom, and along whatever rises or runs forward as joins do."""
    cuts = []
    for first, last in pairwise(turns(stroke[:, 1].copy(), TURN_DEPTH).tolist()):
        across, down = stroke[last] - stroke[first]
        most = 3 if across < -2 * down else 6  # Arabic letters part anywhere along a level join
        parts = min(int((last - first) * STEP / RISE_CUT) + 1, most) if across > max(down, 0) else 1
        cuts += [first + (last - first) * part // parts for part in range(parts)]
    return sorted({0, *(cut for cut in cuts if 1 < cut < len(stroke) - 2)})

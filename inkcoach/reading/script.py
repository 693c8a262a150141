"""An alphabet as words need it: each drawing with and without its entry and exit strokes, and its place on the line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkcoach.ink.strokes import Array, as_strokes
from inkcoach.reading.layout import letter_height, slant, turns
from inkcoach.reading.likeness import Looks, looks_of
from inkcoach.reading.pieces import TURN_DEPTH, Trail
from inkcoach.reading.spelling import TATWEEL
from inkcoach.samples import Lines, Sample

SHORTEST_JOIN = 3  # points of a trail: less is a hook, not an entry or exit stroke
JOINED_SHARE = 0.75  # of the letters have an exit stroke in a cursive alphabet; print with flicks has under half


class Drawing(NamedTuple):
    """One drawing by the teacher: upright, in its own letter heights, mirrored if it is written leftward."""

    label: str
    strokes: list[Array]
    trail: Trail
    core: tuple[int, int]  # the trail's points between the entry stroke and the exit stroke
    height: float  # the letter height, in the teacher's unit
    lines: Lines | None  # in the teacher's unit


class Script:
    """Built once for a model and never changed, so threads can share it."""

    def __init__(self, samples: Sequence[Sample], right_to_left: bool = False) -> None:
        self.right_to_left = right_to_left
        self.labels = list(dict.fromkeys(sample.label for sample in samples))
        self.index = {label: i for i, label in enumerate(self.labels)}
        samples = sorted(samples, key=lambda sample: self.index[sample.label])
        inks = [[s[:, :2] * (-1 if right_to_left else 1, 1) for s in as_strokes(sample.strokes)] for sample in samples]
        heights = [letter_height(ink) for ink in inks]
        self.slant = slant([stroke / height for ink, height in zip(inks, heights, strict=True) for stroke in ink])
        self.drawings: list[Drawing] = []
        for sample, ink, height in zip(samples, inks, heights, strict=True):
            strokes = [stroke @ np.array([[1, 0], [-self.slant, 1]]) / height for stroke in ink]
            trail = Trail.of(strokes)
            self.drawings.append(Drawing(sample.label, strokes, trail, _core(trail), height, sample.lines))
        self.taught = {drawing.label: drawing for drawing in reversed(self.drawings)}
        leaving = [drawing.core[1] < len(drawing.trail.points) for drawing in self.taught.values()]
        self.joined = bool(np.mean(leaving) >= JOINED_SHARE) or any(TATWEEL in label for label in self.labels)

        # A template is a run of one drawing: the whole of it, or its core.
        runs = [np.array(sorted({(0, len(drawing.trail.points)), drawing.core})) for drawing in self.drawings]
        each = [looks_of(drawing.trail, own) for drawing, own in zip(self.drawings, runs, strict=True)]
        looks = Looks(*map(np.concatenate, zip(*each, strict=True)))
        self.templates = [(d, int(a), int(b)) for d, own in zip(self.drawings, runs, strict=True) for a, b in own]
        self.firsts = np.searchsorted([self.index[d.label] for d, _, _ in self.templates], range(len(self.labels) + 1))
        self.paths = np.ascontiguousarray(looks.paths.transpose(1, 2, 0))
        self.pictures = np.ascontiguousarray(looks.pictures.T)
        self.marks = looks.marks
        self.unit = letter_height([stroke for ink in inks for stroke in ink])
        self.heights, self.levels = np.array([self._place(label) for label in self.labels]).T

    def _place(self, label: str) -> tuple[float, float]:
        """The letter's height, and that of its centre over the base line (NaN without lines), in letter heights."""
        drawing = self.taught[label]
        heights = drawing.trail.points[:, 1] * drawing.height
        if (lines := drawing.lines) and lines.base > lines.middle:
            small = lines.base - lines.middle
            return np.ptp(heights) / small, ((heights.min() + heights.max()) / 2 - lines.base) / small
        if any(other.lines for other in self.taught.values()):
            return np.nan, np.nan
        own = [np.ptp(other.trail.points[:, 1]) * other.height for other in self.drawings if other.label == label]
        return float(np.median(own)) / self.unit, np.nan


def _core(trail: Trail) -> tuple[int, int]:
    """An entry stroke rises from the left of the rest of the letter; an exit stroke is the same, seen upside down."""
    points, starts = trail.points, trail.starts
    first = _entry(points, int(starts[1]))
    last = len(points) - _entry(-points[::-1], len(points) - int(starts[-2]))
    return (first, last) if last - first > 2 * SHORTEST_JOIN else (0, len(points))


def _entry(points: Array, stroke_end: int) -> int:
    top = int(turns(points[:stroke_end, 1].copy(), TURN_DEPTH)[1])
    if top >= len(points) - 1 or points[top, 1] > points[0, 1]:
        return 0
    length = int(np.argmax(points[: top + 1, 0] >= points[top:, 0].min() - 0.1))
    return length if length >= SHORTEST_JOIN else 0

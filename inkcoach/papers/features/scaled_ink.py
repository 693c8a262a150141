"""A drawing as HBF49 and the fuzzy histograms see it: scaled to 128 and resampled every 8."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkcoach.ink.paths import stepped, travelled, unit_box
from inkcoach.ink.strokes import Array

SIZE = 128.0  # the longer side of the box, after Delaye and Anquetil 2013
STEP = 8.0  # between points, in the same unit
THINNEST = 0.4 * SIZE  # a grid is never narrower, or the wobble of an I would fill it
MOST_POINTS = 1000  # a longer scribble is sampled more coarsely, which bounds the cost; a W has about 60


class ScaledInk(NamedTuple):
    points: Array  # (points, 2), centred on the origin; or (traces, points, 2) for several that share `stroke`
    stroke: NDArray[np.intp]  # the stroke of each point
    box: Array  # width and height of the letter, at least THINNEST

    @classmethod
    def of(cls, strokes: Sequence[Array]) -> "ScaledInk":
        scaled = [stroke * SIZE for stroke in unit_box(strokes)]
        step = max(STEP, sum(travelled(stroke)[-1] for stroke in scaled) / MOST_POINTS)
        even = [stepped(stroke, step) for stroke in scaled]
        points = np.concatenate(even)
        stroke = np.repeat(np.arange(len(even)), [len(each) for each in even])
        return cls(points, stroke, np.maximum(np.ptp(points, axis=0), THINNEST))

    def strokes(self) -> list[Array]:
        return np.split(self.points, np.flatnonzero(np.diff(self.stroke)) + 1)

    def segments(self) -> tuple[Array, Array]:
        """The middle and the vector of each step made with the pen down."""
        starts = np.flatnonzero(self.stroke[1:] == self.stroke[:-1])
        before, after = self.points[..., starts, :], self.points[..., starts + 1, :]
        return (before + after) / 2, after - before

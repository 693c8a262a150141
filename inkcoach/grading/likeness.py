"""How alike an attempt and a known shape are."""

from typing import NamedTuple

import numpy as np

from inkcoach.grading import fusion
from inkcoach.grading.fit import SIDE, fit
from inkcoach.grading.letter import Shape
from inkcoach.ink.kernel import Floats


class Match(NamedTuple):
    odds: float  # log-odds that the two are one letter
    known: Shape
    moved: Floats  # the known trace, laid over the attempt
    measures: Floats

    @property
    def misfit(self) -> float:
        """How far the two lie apart once slant and proportions are allowed for, in letter sizes."""
        return float(self.measures[2 * SIDE + 2] + self.measures[3 * SIDE + 2]) / 2

    @property
    def worst(self) -> float:
        """The widest gap that bending leaves between them, in letter sizes."""
        return float(max(self.measures[4 * SIDE + 3], self.measures[5 * SIDE + 3]))


def match(known: Shape, attempt: Shape) -> Match:
    measures = np.empty(fusion.MEASURES, np.float32)
    moved = fit(known.rows, attempt.rows, measures)
    return Match(fusion.odds(measures, known.summary, attempt.summary), known, moved, measures)


def gauge(odds: float) -> float:
    return min(max(0.5 + odds / 16, 0.0), 1.0)

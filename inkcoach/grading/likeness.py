"""How alike an attempt and a known shape are."""

from typing import NamedTuple

import numpy as np

from inkcoach.grading.fit import MEASURES, SIDE, fit
from inkcoach.grading.letter import Shape
from inkcoach.ink.kernel import Floats


class Match(NamedTuple):
    odds: float  # log-odds that the two are one letter
    known: Shape
    moved: Floats  # the known trace, laid over the attempt


def match(known: Shape, attempt: Floats) -> Match:
    measures = np.empty(MEASURES, np.float32)
    moved = fit(known.rows, attempt, measures)
    first, second = measures[2 * SIDE : 3 * SIDE].tolist(), measures[3 * SIDE : 4 * SIDE].tolist()
    return Match(12 - 40 * (first[2] + second[2]) - 10 * (first[4] + second[4]), known, moved)


def gauge(odds: float) -> float:
    return min(max(0.5 + odds / 16, 0.0), 1.0)

"""Ink that draws itself in a page with no script: the times of SVG's own animation, for reports/take_home.html."""

import math
from itertools import pairwise
from typing import NamedTuple

from inkcoach.ink.strokes import Ink
from inkcoach_school.progression.copybook import thinned

SPEED = 450  # box units a second: a little slower than a teacher at the board
LIFT = 0.5  # seconds before each stroke
REST = 1.5  # and at the end


class Stroke(NamedTuple):
    path: str
    length: int
    begins: float  # as shares of the whole time
    ends: float


class Animation(NamedTuple):
    strokes: list[Stroke]
    seconds: float


def animation(ink: Ink) -> Animation:
    strokes = [thinned(stroke) for stroke in ink if len(stroke)]
    lengths = [math.ceil(sum(math.dist(*step) for step in pairwise(stroke))) + 1 for stroke in strokes]
    seconds = sum(lengths) / SPEED + LIFT * len(strokes) + REST
    timed, clock = [], 0.0
    for stroke, length in zip(strokes, lengths, strict=True):
        begins, clock = clock + LIFT, clock + LIFT + length / SPEED
        path = "M" + " ".join(f"{x} {y}" for x, y in stroke) + "h1"  # so that a dot has a length
        timed.append(Stroke(path, length, round(begins / seconds, 4), round(clock / seconds, 4)))
    return Animation(timed, round(seconds, 1))

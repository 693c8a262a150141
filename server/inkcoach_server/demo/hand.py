"""Ink for simulated children: the teacher's letter, wobbly and timed, and now and then backwards."""

import random
from typing import Any, TypeAlias

import numpy as np

from inkcoach.ink.distort import distort
from inkcoach.ink.paths import spaced, travelled
from inkcoach.ink.strokes import Array, as_strokes
from inkcoach_school.lessons import kinds

Strokes: TypeAlias = list[list[list[int]]]

VARIANTS = 24  # of each drawing: made once, so that a thousand tablets cost little more than one
POINTS = 90  # of a letter: a second and a half at 60 Hz
POINT_MS = 1000 / 60


class SimulatedHand:
    def __init__(self) -> None:
        self._rng = np.random.default_rng(0)
        self._variants: dict[tuple[Any, ...], list[Strokes]] = {}

    @staticmethod
    def key(exercise: dict[str, Any]) -> tuple[Any, ...]:
        return exercise["kind"], exercise["label"], str(exercise["part"])

    def knows(self, exercise: dict[str, Any]) -> bool:
        return self.key(exercise) in self._variants

    def study(self, exercise: dict[str, Any], model: Strokes) -> None:
        variants = self.vary(exercise, as_strokes(model))
        self._variants[self.key(exercise)] = [[each.round().astype(int).tolist() for each in ink] for ink in variants]

    def vary(self, exercise: dict[str, Any], model: list[Array]) -> list[list[Array]]:
        is_word = not kinds.of(exercise["kind"]).single
        points = POINTS * (len(exercise["label"]) if is_word else 1)
        wobble = 0.25 if is_word else 0.8  # a word tilts far less than one letter does
        wobble /= 5 if kinds.of(exercise["kind"]).wraps else 1
        return [_timed(distort(model, self._rng, wobble), points) for _ in range(VARIANTS)]

    def write(self, exercise: dict[str, Any], slips: float) -> Strokes:
        """`slips` is the share of attempts with a stroke drawn backwards."""
        first, *rest = random.choice(self._variants[self.key(exercise)])
        return [backwards(first) if random.random() < slips else first, *rest]


def backwards(stroke: list[list[int]]) -> list[list[int]]:
    """The same path from its other end, at the same times."""
    return [[*back[:2], *forth[2:]] for back, forth in zip(stroke[::-1], stroke, strict=True)]


def _timed(strokes: list[Array], points: int) -> list[Array]:
    lengths = np.array([travelled(stroke)[-1] for stroke in strokes]) + 1
    paths = [
        spaced(stroke, max(2, round(points * share)))
        for stroke, share in zip(strokes, lengths / lengths.sum(), strict=True)
    ]
    starts = np.cumsum([0, *map(len, paths)])
    return [
        np.column_stack([path, POINT_MS * (start + np.arange(len(path)))])
        for path, start in zip(paths, starts, strict=False)
    ]

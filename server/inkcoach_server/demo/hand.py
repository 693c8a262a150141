"""Ink for simulated children: the teacher's letter, wobbly and timed, and now and then backwards."""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from inkcoach.ink.distort import distort
from inkcoach.ink.paths import spaced, travelled
from inkcoach.ink.strokes import Array, as_strokes
from inkcoach.samples import Sample

Strokes: TypeAlias = list[list[list[int]]]

VARIANTS = 24  # of each drawing: made once, so that a thousand tablets cost little more than one
POINTS = 90  # of a letter: a second and a half at 60 Hz
POINT_MS = 1000 / 60


class SimulatedHand:
    def __init__(self, recorded: Iterable[Sample] = ()) -> None:
        """A letter that is among the `recorded` is replayed from them."""
        self._rng = np.random.default_rng(0)
        self._variants: dict[tuple[Any, ...], list[Strokes]] = {}
        self._recorded = defaultdict(list)
        for sample in recorded:
            self._recorded["letter", sample.label].append(sample.strokes)

    @staticmethod
    def key(exercise: dict[str, Any]) -> tuple[Any, ...]:
        return exercise["kind"], exercise["label"], str(exercise["part"])

    def knows(self, exercise: dict[str, Any]) -> bool:
        return self.key(exercise) in self._variants

    def study(self, exercise: dict[str, Any], model: Strokes) -> None:
        strokes = as_strokes(model)
        if recorded := self._recorded.get((exercise["kind"], exercise["label"])):
            variants = [_placed(as_strokes(ink), strokes) for ink in recorded[:: 1 + len(recorded) // VARIANTS]]
        else:
            is_word = exercise["kind"] not in ("letter", "primitive")
            points = POINTS * (len(exercise["label"]) if is_word else 1)
            wobble = 0.25 if is_word else 0.8  # a word tilts far less than one letter does
            variants = [_timed(distort(strokes, self._rng, wobble), points) for _ in range(VARIANTS)]
        self._variants[self.key(exercise)] = [
            [stroke.round().astype(int).tolist() for stroke in each] for each in variants
        ]

    def write(self, exercise: dict[str, Any], slips: float) -> Strokes:
        """`slips` is the share of attempts with a stroke drawn backwards."""
        first, *rest = random.choice(self._variants[self.key(exercise)])
        if random.random() < slips:
            first = [[*back[:2], *forth[2:]] for back, forth in zip(first[::-1], first, strict=True)]
        return [first, *rest]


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


def _placed(strokes: list[Array], model: list[Array]) -> list[Array]:
    """Recorded ink, moved onto the model and scaled to its size."""
    own, wanted = (np.concatenate([stroke[:, :2] for stroke in ink]) for ink in (strokes, model))
    scale = np.ptp(wanted, axis=0).max() / (np.ptp(own, axis=0).max() or 1)
    shift = (wanted.min(axis=0) + wanted.max(axis=0) - scale * (own.min(axis=0) + own.max(axis=0))) / 2
    return [np.column_stack([stroke[:, :2] * scale + shift, stroke[:, 2:3]]) for stroke in strokes]

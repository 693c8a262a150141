"""How far along the line the next letter goes. Lengths are in heights of a small letter, and were set by eye."""

from math import inf
from typing import NamedTuple

import numpy as np

from inkcoach.ink.paths import stepped
from inkcoach.ink.strokes import Array


class Zone(NamedTuple):
    """Between these heights, two letters keep this gap. So a tail may reach under its neighbour."""

    top: float
    bottom: float
    gap: float


WORD_GAP = 1.2
APART = (Zone(-inf, inf, 0.35),)
LIFTED = (Zone(-inf, -1.2, 0.3), Zone(-1.2, inf, 0.3))  # a cursive letter that is not joined on, as after a capital
JOINED = (Zone(-inf, -1.2, 0.3), Zone(-1.2, 0.05, 0.48), Zone(0.05, inf, 0.25))
FINE = 0.04  # between the points of a stroke that is measured or cut


def after_space(before: list[Array], word: list[Array]) -> float:
    return beside(before, word, (Zone(-inf, inf, WORD_GAP),))


def beside(before: list[Array], letter: list[Array], zones: tuple[Zone, ...]) -> float:
    """How far to move the letter for it to clear what is written."""
    if not before:
        return 0.0
    old, new = (np.concatenate([stepped(stroke, FINE) for stroke in strokes]) for strokes in (before, letter))
    needed = []
    for top, bottom, gap in zones:
        ends, starts = (points[(top <= points[:, 1]) & (points[:, 1] < bottom), 0] for points in (old, new))
        if len(ends) and len(starts):
            needed.append(ends.max() + gap - starts.min())
    return float(max([*needed, old[:, 0].max() - new[:, 0].max()]))


def moved(strokes: list[Array], shift: float) -> list[Array]:
    return [stroke + np.array([shift, 0]) for stroke in strokes]

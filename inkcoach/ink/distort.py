"""Synthetic variants of a drawing, by rotation, slant, stretch and curvature (Simonnet 2017, 6.2.1).

Every function keeps the strokes, their points and their time and pressure columns: only x and y move.
"""

from collections.abc import Sequence

import numpy as np

from inkcoach.ink.paths import travelled
from inkcoach.ink.strokes import Array

# Standard deviations at strength 1. The paper gives none: at these, a variant looks like another tidy hand.
ROTATION = 0.07  # radians
SLANT = 0.12  # sideways shift for each unit of height
STRETCH = 0.15  # logarithm of the ratio of width to height
CURVATURE = 0.05  # sag of a straight line, as a share of the letter's size


def rotate(strokes: Sequence[Array], angle: float) -> list[Array]:
    """Turned clockwise on the screen by `angle` radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return _mapped(strokes, np.array([[cos, -sin], [sin, cos]]))


def slant(strokes: Sequence[Array], amount: float) -> list[Array]:
    """Leaning to the right by `amount` for each unit of height."""
    return _mapped(strokes, np.array([[1.0, -amount], [0.0, 1.0]]))


def stretch(strokes: Sequence[Array], ratio: float) -> list[Array]:
    """`ratio` times as wide."""
    return _mapped(strokes, np.array([[ratio, 0.0], [0.0, 1.0]]))


def curve(strokes: Sequence[Array], rng: np.random.Generator, amount: float) -> list[Array]:
    """Lines bowed and curves flattened or swollen, by about `amount` of the letter's size.

    One smooth wave bends the whole page, so strokes that met still meet, and the ductus has no effect.
    """
    centre, size = _frame(strokes)
    waves = rng.normal(0, np.pi, (2, 4))  # about half a wave across the letter
    phases = rng.uniform(0, 2 * np.pi, 4)
    pushes = rng.normal(0, amount * size / np.sqrt(2), (4, 2))
    return [_moved(s, s[:, :2] + np.sin((s[:, :2] - centre) / size @ waves + phases) @ pushes) for s in strokes]


def wander(strokes: Sequence[Array], rng: np.random.Generator, amount: float) -> list[Array]:
    """The pen strays slowly from its path, by about `amount` of the letter's size: joins open or overshoot."""
    _, size = _frame(strokes)
    strayed = []
    for stroke in strokes:
        waves = np.sin(travelled(stroke)[:, None] / size * rng.normal(0, 2, 3) + rng.uniform(0, 2 * np.pi, 3))
        strayed.append(_moved(stroke, stroke[:, :2] + waves @ rng.normal(0, amount * size / np.sqrt(1.5), (3, 2))))
    return strayed


def distort(strokes: Sequence[Array], rng: np.random.Generator, strength: float = 1.0) -> list[Array]:
    """One random variant. Strength 1 is another tidy hand; near 5 the letter is badly deformed."""
    angle, lean, widen = rng.normal(0, strength, 3) * (ROTATION, SLANT, STRETCH)
    bent = wander(curve(strokes, rng, strength * CURVATURE), rng, strength * CURVATURE / 2)
    return rotate(slant(stretch(bent, np.exp(widen)), lean), angle)


def _frame(strokes: Sequence[Array]) -> tuple[Array, float]:
    points = np.concatenate([stroke[:, :2] for stroke in strokes])
    low, high = points.min(axis=0), points.max(axis=0)
    return (low + high) / 2, float((high - low).max()) or 1.0


def _mapped(strokes: Sequence[Array], matrix: Array) -> list[Array]:
    centre, _ = _frame(strokes)
    return [_moved(stroke, (stroke[:, :2] - centre) @ matrix.T + centre) for stroke in strokes]


def _moved(stroke: Array, points: Array) -> Array:
    return np.concatenate((points, stroke[:, 2:]), axis=1)

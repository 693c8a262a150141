"""Derivatives of a least-squares Bézier curve, as features of a symbol (du Plessis and Yamashita, slides 5 to 8)."""

from functools import cache
from math import comb

import numpy as np

from inkcoach.ink.strokes import Array

REGULARISER = 1e-9  # the slides' epsilon, for a path with fewer points than the curve has control points


def bernstein(order: int, count: int) -> Array:
    """The Bernstein basis at `count` even steps from 0 to 1: a row a step, a column a control point."""
    t, i = np.linspace(0, 1, count)[:, None], np.arange(order + 1)
    basis: Array = np.array([comb(order, each) for each in range(order + 1)]) * t**i * (1 - t) ** (order - i)
    return basis


def bezier_derivatives(path: Array, order: int = 4, count: int = 8) -> Array:
    """dx/dt and dy/dt at `count` places along the curve that best fits the path. The slides found 4 and 8 best."""
    return _projection(len(path), order, count) @ path


@cache
def _projection(points: int, order: int, count: int) -> Array:
    """Fitting (slide 7) and differentiating (slide 8) are both linear, so one matrix does the two."""
    basis = bernstein(order, points)
    controls = np.linalg.solve(basis.T @ basis + REGULARISER * np.eye(order + 1), basis.T)
    projection: Array = order * bernstein(order - 1, count) @ np.diff(controls, axis=0)
    return projection

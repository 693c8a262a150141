"""A fixed-length description of a shape, cheap enough to set against every known drawing."""

from math import sqrt

import numpy as np

from inkcoach.ink.kernel import Floats, kernel
from inkcoach.ink.trace import AXIS_X, AXIS_Y, WEIGHT, X, Y

GRID = 7  # cells a side
AXES = 4
BLUR = 0.3  # letter sizes at which a point's vote has faded out


@kernel
def outline(rows: Floats) -> Floats:
    """Blurred histograms of orientation on a grid, as a unit vector."""
    votes, across = np.zeros((AXES, GRID, GRID), np.float32), np.zeros(GRID, np.float32)
    for i in range(rows.shape[1]):
        u, v = rows[AXIS_X, i], rows[AXIS_Y, i]
        rest = (1 - u * u - v * v) / AXES
        for column in range(GRID):
            across[column] = max(1 - ((rows[X, i] + 0.5 - column / (GRID - 1)) / BLUR) ** 2, 0) ** 2
        for row in range(GRID):
            down = rows[WEIGHT, i] * max(1 - ((rows[Y, i] + 0.5 - row / (GRID - 1)) / BLUR) ** 2, 0) ** 2
            for axis in range(AXES if down else 0):
                share = down * (max((u, v, -u, -v)[axis], 0) ** 2 + max(rest, 0))
                for column in range(GRID):
                    votes[axis, row, column] += share * across[column]
    flat, total = votes.reshape(AXES * GRID * GRID), 1e-9
    for k in range(len(flat)):
        total += flat[k]
    for k in range(len(flat)):
        flat[k] = sqrt(flat[k] / total)
    return flat

"""Fuzzy histograms of orientation and of direction on a 4×3 grid (Simonnet 2017, 5.2.1 and 5.2.3)."""

import numpy as np

from inkcoach.features.votes import shared_votes
from inkcoach.ink.strokes import Array
from inkcoach.papers.features.scaled_ink import ScaledInk

ROWS, COLUMNS, BINS = 4, 3, 4


def orientation_histogram(trace: ScaledInk) -> Array:
    """O(1-48): cell by cell and row by row, the share of ink that lies —, \\, | and /. It ignores the ductus."""
    return _histogram(trace, np.pi)


def direction_histogram(trace: ScaledInk) -> Array:
    """D(1-48): cell by cell and row by row, the share of ink that runs right, down, left and up."""
    return _histogram(trace, 2 * np.pi)


def _histogram(trace: ScaledInk, period: float) -> Array:
    middles, steps = trace.segments()
    lengths = np.hypot(steps[:, 0], steps[:, 1])
    votes = shared_votes(np.arctan2(steps[:, 1], steps[:, 0]) / period * BINS, BINS, circular=True)
    across, down = (middles / trace.box + 0.5).T
    cells = _cell_weights(down, ROWS)[:, :, None] * _cell_weights(across, COLUMNS)[:, None, :]
    histogram: Array = cells.reshape(-1, ROWS * COLUMNS).T @ (votes * lengths[:, None]) / (lengths.sum() or 1.0)
    return histogram.ravel()


def _cell_weights(share: Array, cells: int) -> Array:
    """Equation 1 along one axis, in cell widths. The exponential of a Manhattan distance is a product over axes."""
    position = share[:, None] * cells - 0.5
    first = np.clip(np.floor(position), 0, cells - 2)
    centres = np.arange(cells)
    weights = np.exp(-np.abs(position - centres)) * ((centres == first) | (centres == first + 1))
    normalised: Array = weights / weights.sum(axis=1, keepdims=True)
    return normalised

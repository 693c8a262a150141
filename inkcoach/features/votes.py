"""Fuzzy binning, for every histogram."""

import numpy as np

from inkcoach.ink.strokes import Array


def shared_votes(position: Array, bins: int, circular: bool = False) -> Array:
    """One vote for each position, shared linearly between the two nearest bins, whose centres are 0, 1, 2..."""
    if circular:
        gap = (position[..., None] - np.arange(bins) + bins / 2) % bins - bins / 2
    else:
        gap = np.clip(position, 0, bins - 1)[..., None] - np.arange(bins)
    votes: Array = np.maximum(1 - np.abs(gap), 0)
    return votes

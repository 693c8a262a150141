"""The two fitted networks: one makes a short key of an outline, the other weighs the measures of a fit.

Neither has an output for any letter. `fitting/fusion` fits both.
"""

from functools import cache
from math import log, sqrt
from pathlib import Path

import numpy as np

from inkcoach.errors import FileError
from inkcoach.grading import outline
from inkcoach.grading.measures import NAMES, SUMMARIES
from inkcoach.ink.kernel import Floats, kernel
from inkcoach.ink.strokes import Array

WEIGHTS = Path(__file__).with_name("fusion.npz")
KEY_SIZE = 64

# A summary holds the key, the outline, and then three numbers.
_TRAITS = KEY_SIZE + outline.SIZE
KEY, OUTLINE, LOOK = slice(KEY_SIZE), slice(KEY_SIZE, _TRAITS), slice(_TRAITS)
_SURENESS, _WIDENESS, _MARKS = range(_TRAITS, _TRAITS + 3)


@cache
def layers(network: str) -> tuple[Floats, ...]:
    """Three matrices, each with its bias as a last row."""
    with np.load(WEIGHTS) as stored:
        if tuple(stored["measures"]) != NAMES:
            raise FileError(f"{WEIGHTS.name} was fitted to other measures than those that this Inkcoach takes")
        return tuple(np.ascontiguousarray(stored[f"{network}{layer}"], np.float32) for layer in range(3))


def summary(picture: Floats, frame: Array, marks: int) -> Floats:
    return _summary(picture, frame, marks, *layers("key"))


def odds(measures: Floats, known: Floats, attempt: Floats) -> float:
    """The log-odds that two shapes are one letter. It completes the fit's measures from their two summaries."""
    return _odds(measures, known, attempt, *layers("odds"))


@kernel
def _layer(values: Floats, weights: Floats, floor: float) -> Floats:
    """Inputs at or below the floor count as zero, which is the ReLU, and spares half the work."""
    out: Floats = weights[len(values)].copy()
    for i in range(len(values)):
        value = values[i]
        if value > floor:
            for k in range(len(out)):
                out[k] += value * weights[i, k]
    return out


@kernel
def _summary(picture: Floats, frame: Array, marks: int, first: Floats, second: Floats, third: Floats) -> Floats:
    key = _layer(_layer(_layer(picture, first, 0.0), second, 0.0), third, 0.0)
    out, squared = np.empty(_MARKS + 1, np.float32), 1e-9
    for k in range(KEY_SIZE):
        squared += key[k] ** 2
    for k in range(_TRAITS):
        out[k] = key[k] / sqrt(squared) if k < KEY_SIZE else picture[k - KEY_SIZE]
    out[_SURENESS], out[_WIDENESS], out[_MARKS] = log(squared) / 2, log(frame[2] / frame[3]), min(marks, 2)
    return out


@kernel
def _odds(measures: Floats, known: Floats, attempt: Floats, first: Floats, second: Floats, third: Floats) -> float:
    keys = outlines = np.float32(0)
    for k in range(KEY_SIZE):
        keys += (known[k] - attempt[k]) ** 2
    for k in range(KEY_SIZE, _TRAITS):
        outlines += (known[k] - attempt[k]) ** 2
    rest = measures[SUMMARIES:]
    rest[0], rest[1], rest[2], rest[3] = sqrt(keys), sqrt(outlines), known[_SURENESS], attempt[_SURENESS]
    rest[4], rest[5] = abs(known[_WIDENESS] - attempt[_WIDENESS]), abs(known[_WIDENESS])
    rest[6], rest[7] = max(known[_MARKS] - attempt[_MARKS], 0), max(attempt[_MARKS] - known[_MARKS], 0)
    return float(_layer(_layer(_layer(measures, first, -1e9), second, 0.0), third, 0.0)[0])

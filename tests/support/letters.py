"""Starter letters in another hand, for the engine's tests."""

from functools import cache

import numpy as np

import inkcoach
from inkcoach import starters
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import stepped

starter = cache(inkcoach.load)
_samples = cache(starters.samples)


def line(*corners):
    return stepped(np.array(corners, float), 8)


def written(label, seed=0, strength=0.7, alphabet="print-french"):
    """The taught form of a letter, a little out of shape."""
    strokes = next(sample.strokes for sample in _samples(alphabet) if sample.label == label)
    return distort([line(*np.array(stroke)[:, :2]) for stroke in strokes], np.random.default_rng(seed), strength)


def ring(start, turn=-1.0):
    """A circle from `start` o'clock; a negative turn is anticlockwise."""
    angles = 2 * np.pi * (start / 12 + np.linspace(0, turn, 60))
    return [500 + 200 * np.column_stack((np.sin(angles), -np.cos(angles)))]

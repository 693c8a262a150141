"""Ink for words and sentences."""

from functools import cache

import numpy as np

import inkcoach
from inkcoach.ink.paths import spaced
from inkcoach_school.progression.wrapping import wrapped

load = cache(inkcoach.load)


def on_the_sheet(text):
    return [stroke.round().tolist() for stroke in wrapped(load("print"), text).strokes]


def between(first, second, share):
    """Ink that is partly one word and partly another of as many strokes."""
    pairs = zip(first, second, strict=True)
    return [(1 - share) * spaced(np.array(a), 60) + share * spaced(np.array(b), 60) for a, b in pairs]


def doubtful():
    """A "pen" whose n is so tall that it may be an h."""
    inks = [between(on_the_sheet("pen"), on_the_sheet("peh"), share) for share in np.linspace(0, 1, 31)]
    unsure = [ink for ink in inks if not load("print").grade_word("pen", ink).sure]
    return [stroke.tolist() for stroke in unsure[len(unsure) // 2]]

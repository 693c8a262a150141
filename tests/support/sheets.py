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
    right, wrong, low, high = on_the_sheet("pen"), on_the_sheet("peh"), 0.0, 1.0
    for _ in range(12):
        share = (low + high) / 2
        ink = [stroke.round().tolist() for stroke in between(right, wrong, share)]
        verdict = load("print").grade_word("pen", ink)
        if not verdict.sure:
            return ink
        low, high = (share, high) if verdict.written == "pen" else (low, share)
    raise AssertionError("the reader goes from right to wrong with no doubt between")

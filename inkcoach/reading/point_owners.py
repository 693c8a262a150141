"""Giving every point to a letter: joins to their two ends, late dots and bars to the letters that need them."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from inkcoach.ink.kernel import Integers
from inkcoach.reading.lattice import Lattice

NOBODY = -1
UNWANTED = 1.5  # a dot goes to a letter that needs one rather than to a letter this much nearer
STRAY = 0.5  # a mark that no letter needs, this far to the side of them all, is a slip or a full stop


def owners(lattice: Lattice, found: list[tuple[int, int]]) -> list[Integers]:
    """For each point of each stroke, its position in `found`, a list of (label, run), or NOBODY."""
    trail, strokes = lattice.trail, lattice.writing.strokes
    shares = [np.full(len(stroke), NOBODY) for stroke in strokes]
    if not found:
        return shares
    runs = [run for _, run in found]
    firsts, lasts = lattice.runs[runs].T
    left, right = lattice.boxes[runs, 0], lattice.boxes[runs, 2]
    for k, stroke in enumerate(trail.order):
        inside = np.flatnonzero((lasts > trail.starts[k]) & (firsts < trail.starts[k + 1]))
        if len(inside):
            borders = (lasts[inside[:-1]] + firsts[inside[1:]]) / 2
            shares[stroke] = inside[borders.searchsorted(trail.places(k, strokes[stroke]))]
        else:
            shares[stroke][:] = np.abs(strokes[stroke][:, 0].mean() - (left + right) / 2).argmin()
    needs = [Counter(mark.kind for mark in lattice.drawing(*letter).trail.marks) for letter in found]
    marks = trail.marks
    xs = np.array([(trail.points[mark.host] if mark.kind == "bar" else mark.points.mean(axis=0))[0] for mark in marks])
    aside = np.maximum(np.maximum(left - xs[:, None], xs[:, None] - right), 0)
    away = aside + 0.3 * np.abs(xs[:, None] - (left + right) / 2)
    waiting = list(range(len(marks)))
    while waiting:
        unwanted = np.array([[need[marks[m].kind] <= 0 for need in needs] for m in waiting])
        row, letter = divmod(int((away[waiting] + UNWANTED * unwanted).argmin()), len(found))
        m = waiting.pop(row)
        if not unwanted[row, letter] or aside[m, letter] < STRAY:
            shares[marks[m].stroke][:] = letter
            needs[letter][marks[m].kind] -= 1
    centres = (left + right) / 2
    for bar in (mark.stroke for mark in marks if mark.kind == "bar" and shares[mark.stroke][0] != NOBODY):
        along = strokes[bar][:, 0]  # one bar may cross both letters of tt
        crossed = np.flatnonzero((centres > along.min()) & (centres < along.max()))
        sharing = np.array([shares[bar][0], *(k for k in crossed if needs[k]["bar"] > 0)])
        shares[bar] = sharing[np.abs(along[:, None] - centres[sharing]).argmin(axis=1)]
    return shares


def stretches_of(shares: list[Integers]) -> dict[int, list[tuple[int, slice]]]:
    """Each owner's ink, as (stroke, points), in the order that it was written."""
    stretches = defaultdict(list)
    for stroke, share in enumerate(shares):
        for first, last in pairwise([0, *(np.flatnonzero(share[1:] != share[:-1]) + 1).tolist(), len(share)]):
            stretches[int(share[first])].append((stroke, slice(first, last)))
    return stretches

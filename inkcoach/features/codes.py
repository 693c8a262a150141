"""Elementary perceptual codes (Njah, Bezine and Alimi, 2.2), and the names that they give to parts of letters."""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from inkcoach.features.arcs import Arc, cut_into_arcs, headings
from inkcoach.features.votes import shared_votes
from inkcoach.ink.paths import spaced
from inkcoach.ink.strokes import Array, Ink, as_strokes

CODES = ("valley", "left-oblique", "shaft", "right-oblique")  # — / | \
PartName: TypeAlias = Literal["lying-line", "rising-line", "standing-line", "falling-line", "curve", "loop", "dot"]
PART_NAMES: tuple[PartName, ...] = get_args(PartName)  # the first four follow CODES

OVERLAP = 0.5  # share of angles that belong to two codes; in the paper's table 3 it is 10 arcs of 19
DOT = 0.1  # of the letter's size: anything smaller is a dot
STRAIGHT = 0.13  # furthest from the chord, as a share of it; a quarter circle has 0.21
CLOSED = 0.25  # a loop comes back this near to itself, as a share of its size; a c stays open by over 0.5
LOOP_TURN = 1.15 * np.pi  # and has turned this far by then; a hairpin turns half a circle
SLOPING = np.radians(15)  # a line further than this from upright or level slopes: the legs of an A lean about 20°


def memberships(angles: ArrayLike) -> Array:
    """How far an arc at each angle (radians, y downward) is each of CODES. A row sums to 1."""
    linear = shared_votes(-np.asarray(angles, dtype=np.float64) / (np.pi / 4), len(CODES), circular=True)
    return np.clip(0.5 + (linear - 0.5) / OVERLAP, 0, 1)


def perceptual_codes(strokes: Ink) -> tuple[list[Arc], Array]:
    """The ink's arcs, and a row of memberships for each. The ink need not be timed."""
    arcs = cut_into_arcs(as_strokes(strokes))
    return arcs, memberships([arc.angle for arc in arcs])


def part_name(points: Ink | Array, size: float = 0.0) -> PartName:
    """What to call a part of a letter, whichever way it was drawn. A `/` rises and a `\\` falls.

    `size` is the letter's, in the points' unit. Without it, only a part with no extent is a dot.
    """
    path = spaced(as_strokes([points])[0], 24)
    extent = np.ptp(path, axis=0).max()
    if extent <= DOT * size:
        return "dot"
    plane = path[:, 0] + 1j * path[:, 1]
    gaps = np.abs(plane[:, None] - plane)
    first, last = np.unravel_index(gaps.argmax(), gaps.shape)
    chord = plane[last] - plane[first]
    if np.ptp(((plane - plane[first]) / chord).imag) <= STRAIGHT:
        tilt = np.angle(chord) % np.pi
        # The obliques' share of the circle is widened: a child hears "standing" as truly upright.
        widened = np.interp(tilt % (np.pi / 2), [0, SLOPING, np.pi / 2 - SLOPING, np.pi / 2], [0, 1, 3, 4]) * np.pi / 8
        return PART_NAMES[memberships(tilt - tilt % (np.pi / 2) + widened).argmax()]
    turned = headings(path)
    returns = np.minimum(gaps[1:, :-1], gaps[:-1, :-1]) <= CLOSED * extent
    return "loop" if (np.tril(returns) & (np.abs(turned[:, None] - turned) >= LOOP_TURN)).any() else "curve"

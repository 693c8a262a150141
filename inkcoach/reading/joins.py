"""A join depends on the neighbour, so a letter cut from a word is graded with the teacher's entry and exit strokes."""

import numpy as np

from inkcoach.ink.strokes import Array
from inkcoach.reading.script import Drawing, first_turn

OVER_THE_TOP = 6  # points past its first top at which a letter may start: an a begun at the right of its oval
HEADING = 0.4  # in letter heights: what a unit of difference between two tangents counts when matching points


def with_taught_joins(strokes: list[Array], drawing: Drawing) -> list[Array]:
    """The strokes, at the trail's even steps, with their first and last stretch exchanged for the drawing's."""
    taught, (first, last) = drawing.trail.points, drawing.core
    strokes = list(strokes)
    scale = min(np.ptp(np.concatenate(strokes)[:, 1]) / (np.ptp(taught[:, 1]) or 1.0), 2.0)
    top = np.concatenate(strokes)[:, 1].min()
    taught = scale * (taught - (0, taught[:, 1].min())) + (0, top)
    if first:
        strokes[0] = _entered(strokes[0], taught, first, OVER_THE_TOP)
    if last < len(taught):  # an exit stroke is an entry stroke seen upside down
        strokes[-1] = -_entered(-strokes[-1][::-1], -taught[::-1], len(taught) - last, 0)[::-1]
    return strokes


def _entered(stroke: Array, taught: Array, core: int, past_turn: int) -> Array:
    """Drop what comes in from the left of the letter, and put the taught entry up to the most similar point."""
    stroke = stroke[_outside(stroke) :]
    if len(stroke) < 3:
        return stroke
    entry = taught[: first_turn(taught) + past_turn + 3]
    headings = entry[2:] - entry[:-2]
    headings /= np.hypot(*headings.T)[:, None] + 1e-9
    heading = (stroke[2] - stroke[0]) / (np.hypot(*(stroke[2] - stroke[0])) + 1e-9)
    across = (entry[:-2, 0] - taught[core:, 0].min()) - (stroke[0, 0] - stroke[:, 0].min())
    unlike = np.hypot(across, entry[:-2, 1] - stroke[0, 1]) + HEADING * np.hypot(*(headings - heading).T)
    meet = int(unlike.argmin())
    return np.concatenate((taught[:meet] + (stroke[0] - taught[meet]), stroke))


def _outside(stroke: Array) -> int:
    """How many first points lie to the left of all that follows the first top."""
    top = first_turn(stroke)
    if stroke[top, 1] > stroke[0, 1] and stroke[top, 0] - stroke[0, 0] > stroke[top, 1] - stroke[0, 1]:
        top += first_turn(stroke[top:])  # a join that comes from a high exit dips first
    elif stroke[top, 1] > stroke[0, 1]:
        return 0
    if top >= len(stroke) - 3:
        return 0
    return int(np.argmax(stroke[: top + 1, 0] >= stroke[top:, 0].min() - 0.1))

"""A sentence set over several lines of a sheet. Every sheet has the same size of letter, in the box's unit."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inkcoach.ink.samples import BOX
from inkcoach.ink.strokes import Array
from inkcoach.reading import is_right_to_left

if TYPE_CHECKING:
    from inkcoach.model import Model

# On a 10-inch tablet on its side, small printed letters are then about 6 mm high. A line is a box high.
WIDTH, ROWS = 7400, 4
MARGIN = 250
FILLED = 0.88  # of a line, since a child's writing is wider than the model


class Wrapped(NamedTuple):
    strokes: list[Array]
    width: int = WIDTH
    rows: int = ROWS


def wrapped(model: "Model", text: str) -> Wrapped:
    """A word is never broken: one that is wider than the sheet widens it."""
    from inkcoach.reading.composing import compose

    lines: list[tuple[str, list[Array]]] = []
    for word in text.split():
        for start in [lines[-1][0], ""] if lines else [""]:
            strokes = [np.array(stroke) for stroke in compose(model, f"{start} {word}").strokes]
            # French sets ? and ! after a space, and they stay with their word.
            if not start or _width(strokes) <= FILLED * WIDTH or not any(map(str.isalnum, word)):
                lines[len(lines) - bool(start) :] = [(f"{start} {word}", strokes)]
                break
    width = round(max([WIDTH, *(_width(strokes) + 2 * MARGIN for _, strokes in lines)]))
    placed = []
    for row, (_, strokes) in enumerate(lines):
        left = width - MARGIN - _width(strokes) if is_right_to_left(text) else MARGIN
        placed += [stroke + np.array([left, row * BOX]) for stroke in strokes]
    return Wrapped(placed, width, max(ROWS, len(lines)))


def _width(strokes: list[Array]) -> float:
    return float(max(stroke[:, 0].max() for stroke in strokes))

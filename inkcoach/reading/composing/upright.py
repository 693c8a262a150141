"""A teacher's letter made ready to be set: upright, with the base line at 0, y downward, and small letters 1 high."""

from typing import NamedTuple

import numpy as np

from inkcoach.ink.paths import stepped
from inkcoach.ink.strokes import Array
from inkcoach.reading.composing.spacing import FINE
from inkcoach.reading.script import Script, TaughtDrawing
from inkcoach.reading.spelling import TATWEEL

HANGING = "gjpqy"  # drawn without guide lines, these hang from the middle line; any other letter stands on the base


class UprightLetter(NamedTuple):
    label: str
    strokes: list[Array]
    body: list[int]  # the strokes that are no dots, accents or bars

    @property
    def last(self) -> int:
        """The stroke that a join leaves: the one that ends furthest on."""
        return max(self.body, key=lambda k: self.strokes[k][-1, 0])

    def in_turn(self, entered: bool, left: bool) -> tuple[list[Array], list[Array]]:
        """What is written at once, from join to join, and what waits for the end of the word."""
        if not (entered or left):
            return self.strokes, []
        first = min(self.body, key=lambda k: self.strokes[k][0, 0]) if entered else 0
        last = max(self.last, first) if left else max(self.body)
        now = [k for k in range(first, last + 1) if k in self.body]
        later = [stroke for k, stroke in enumerate(self.strokes) if k not in now]
        if TATWEEL in self.label:
            return [self.strokes[k] for k in now], later
        return [stepped(self.strokes[k], FINE) for k in now], later  # a join may cut them anywhere


def upright(script: Script, drawing: TaughtDrawing) -> UprightLetter:
    points = drawing.trail.points
    if drawing.lines:
        scale, base = drawing.height / (drawing.lines.base - drawing.lines.middle), drawing.lines.base / drawing.height
    else:
        scale = 1.0 if script.lined else drawing.height / script.unit
        base = points[:, 1].min() + 1 / scale if drawing.label in HANGING else points[:, 1].max()
        if TATWEEL in drawing.label:  # it joins on the base line
            base = points[-1 if drawing.label.endswith(TATWEEL) else 0, 1]
    strokes = [(stroke - np.array([0, base])) * scale for stroke in drawing.strokes]
    # What looks like a bar may be how a capital begins or leaves: the top of a T, or the tail of a Q.
    body = range(len(strokes)) if drawing.label.isupper() else drawing.trail.order
    return UprightLetter(drawing.label, strokes, sorted(body))

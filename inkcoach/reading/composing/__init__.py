"""The model of a word, set from the teacher's letters, for the tablet to animate and for practice sheets."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkcoach.ink.samples import BOX_LINES, Lines
from inkcoach.ink.strokes import Array
from inkcoach.reading.composing import joining, spacing
from inkcoach.reading.composing.upright import upright
from inkcoach.reading.grader import Grader
from inkcoach.reading.script import Script
from inkcoach.reading.spelling import is_right_to_left, spell, spell_apart


class Composed(NamedTuple):
    strokes: list[list[list[float]]]  # in writing order, with x from 0
    lines: Lines


def compose(model: Grader, word: str) -> Composed:
    """A cursive alphabet is joined, with each word's dots and bars after it. Any other is set letter by letter."""
    labels = spell(word, set(model.labels))
    script = model.script(is_right_to_left(word))
    strokes: list[Array] = []
    for part in spell_apart(word, script.index):
        written = set_word(script, part)
        strokes += spacing.moved(written, spacing.after_space(strokes, written))
    lines = next(filter(None, (script.taught[label].lines for label in labels)), BOX_LINES)
    frame = np.array([[1, 0], [script.slant, 1]]) * (-1 if script.right_to_left else 1, 1) * (lines.base - lines.middle)
    strokes = [stroke @ frame for stroke in strokes]
    origin = (-min(stroke[:, 0].min() for stroke in strokes), lines.base)
    return Composed([(stroke + origin).round(4).tolist() for stroke in strokes], lines)


def set_word(script: Script, labels: list[str]) -> list[Array]:
    letters = [upright(script, script.taught[label]) for label in labels]
    joins = [False, *(script.joined and joining.joins(*pair) for pair in pairwise(letters)), False]
    written: list[Array] = []
    late: list[Array] = []
    for letter, (entered, left) in zip(letters, pairwise(joins), strict=True):
        if not (entered or letter.label.islower()):  # the dots of a word come before its full stop
            written, late = written + late, []
        body, marks = letter.in_turn(entered, left)
        if entered:
            written, shift = joining.join(written, body, letter.label)
        else:
            zones = spacing.LIFTED if script.joined and letter.label.islower() else spacing.APART
            shift = spacing.beside(written + late, body + marks, zones)
            written += spacing.moved(body, shift)
        late += spacing.moved(marks, shift)
    return written + late

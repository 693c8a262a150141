"""The model of a word, set from the teacher's letters, for the tablet to animate and for practice sheets."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkcoach.ink.samples import BOX_LINES, Lines
from inkcoach.ink.strokes import Array
from inkcoach.reading.grader import Grader
from inkcoach.reading.script import Script, TaughtDrawing, first_turn
from inkcoach.reading.spelling import TATWEEL, is_right_to_left, spell, spell_apart

# In heights of a small letter, set by eye.
LETTER_GAP = 0.35
JOIN_WIDTH = 0.5
JOIN_RISE = 0.4
WORD_GAP = 1.2
JOIN_POINTS = 12
HANGING = "gjpqy"  # drawn without guide lines, these hang from the middle line; any other letter stands on the base


class Composed(NamedTuple):
    strokes: list[list[list[float]]]  # in writing order, with x from 0
    lines: Lines


class _UprightLetter(NamedTuple):
    """Upright, with the base line at 0 and small letters 1 high."""

    body: list[Array]
    marks: list[Array]


def compose(model: Grader, word: str) -> Composed:
    """A cursive alphabet is joined, with each word's dots and bars after it. Any other is set letter by letter."""
    labels = spell(word, set(model.labels))
    script = model.script(is_right_to_left(word))
    strokes: list[Array] = []
    for part in spell_apart(word, script.index):
        edge = max((stroke[:, 0].max() + WORD_GAP for stroke in strokes), default=0.0)
        strokes += _set_word(script, part, edge)
    lines = next(filter(None, (script.taught[label].lines for label in labels)), BOX_LINES)
    frame = np.array([[1, 0], [script.slant, 1]]) * (-1 if script.right_to_left else 1, 1) * (lines.base - lines.middle)
    strokes = [stroke @ frame for stroke in strokes]
    origin = (-min(stroke[:, 0].min() for stroke in strokes), lines.base)
    return Composed([(stroke + origin).round(4).tolist() for stroke in strokes], lines)


def _set_word(script: Script, labels: list[str], edge: float) -> list[Array]:
    drawings = [script.taught[label] for label in labels]
    joins = [False, *(script.joined and _joins(*pair) for pair in pairwise(drawings)), False]
    body: list[Array] = []
    late: list[Array] = []
    for k, drawing in enumerate(drawings):
        letter = _letter(script, drawing, float(body[-1][-1, 1]) if joins[k] else None, joins[k + 1])
        if joins[k] and drawing.label.startswith(TATWEEL):
            shift = body[-1][-1, 0] - letter.body[0][0, 0]
        else:
            gap = 0.0 if k == 0 else JOIN_WIDTH if joins[k] else LETTER_GAP
            shift = edge + gap - _sides(letter.body, script.joined)[0]
        own = [stroke + np.array([shift, 0]) for stroke in letter.body]
        edge = _sides(own, script.joined)[1]
        late += [stroke + np.array([shift, 0]) for stroke in letter.marks]
        if joins[k]:
            body[-1] = np.concatenate((body[-1], _curve(body[-1], own[0]), own.pop(0)))
        body += own
    return body + late


def _joins(first: TaughtDrawing, second: TaughtDrawing) -> bool:
    if TATWEEL in first.label + second.label or is_right_to_left(first.label):
        return first.label.endswith(TATWEEL)
    return first.label.isalpha() and second.label.islower()


def _letter(script: Script, drawing: TaughtDrawing, entered_from: float | None, left: bool) -> _UprightLetter:
    """A side that is joined loses its entry or exit stroke. `entered_from` is the height of the pen before it."""
    trail, points = drawing.trail, drawing.trail.points
    if drawing.lines:
        scale, base = drawing.height / (drawing.lines.base - drawing.lines.middle), drawing.lines.base / drawing.height
    else:
        scale = 1.0 if script.lined else drawing.height / script.unit
        base = points[:, 1].min() + 1 / scale if drawing.label in HANGING else points[:, 1].max()
        if TATWEEL in drawing.label:  # it joins on the base line
            base = points[-1 if drawing.label.endswith(TATWEEL) else 0, 1]
    strokes = [(stroke - (0, base)) * scale for stroke in drawing.strokes]
    if not script.joined:
        return _UprightLetter(strokes, [])
    placed, trimmed = (points - (0, base)) * scale, TATWEEL not in drawing.label
    first = _way_in(placed, drawing.core[0], entered_from) if trimmed and entered_from is not None else 0
    last = _way_out(placed, drawing.core[1]) if trimmed and left else len(points)
    body = []
    for k, stroke in enumerate(trail.order):
        places = trail.places(k, drawing.strokes[stroke])
        body.append(strokes[stroke][max(places.searchsorted(first, "right") - 1, 0) : places.searchsorted(last) + 1])
    # Joins use the strokes that reach furthest back and forward. Any outside them, like the stem of ط, can wait.
    first = int(np.argmin([stroke[0, 0] for stroke in body])) if entered_from is not None else 0
    last = first + int(np.argmax([stroke[-1, 0] for stroke in body[first:]])) + 1 if left else len(body)
    marks = [strokes[stroke] for stroke in sorted(mark.stroke for mark in trail.marks)]
    return _UprightLetter(body[first:last], body[:first] + body[last:] + marks)


def _way_in(points: Array, core: int, height: float) -> int:
    """The join meets the entry stroke above the pen, so that it only rises; but before the loop of an e turns back."""
    if not core:
        return 0
    entry = points[: first_turn(points)]
    latest = int(entry[:, 0].argmax())
    latest = latest - 2 if latest < len(entry) - 2 else latest
    return max(min(max(core, int((entry[:, 1] > height - JOIN_RISE).sum())), latest), 0)


def _way_out(points: Array, core: int) -> int:
    """The join leaves at the foot of the exit stroke, or where a tail comes back up to the base line."""
    if core == len(points):
        return core
    foot = len(points) - 1 - first_turn(points[::-1])
    return int(foot + (points[foot:-1, 1] > 0.1).sum() + 1)


def _sides(strokes: list[Array], joined: bool) -> tuple[float, float]:
    """The left and right edges. In cursive, loops and tails may reach over and under their neighbours."""
    points = np.concatenate(strokes)
    small = points[np.abs(points[:, 1] + 0.5) < 0.6]
    xs = (small if joined and len(small) else points)[:, 0]
    return float(xs.min()), float(xs.max())


def _curve(before: Array, after: Array) -> Array:
    """A cubic Bézier curve that leaves one stroke and meets the next along their tangents."""
    start, end = before[-1], after[0]
    reach = np.hypot(*(end - start)) / 3
    out, into = start - before[-2:][0], after[:2][-1] - end
    out, into = (reach * tangent / (np.hypot(*tangent) or 1.0) for tangent in (out, into))
    t = np.linspace(0, 1, JOIN_POINTS)[1:-1, None]
    curve: Array = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * (start + out) + t * (end - into)) + t**3 * end
    return curve

"""The join between two letters, worked out from their drawings alone, so that it serves any teacher's cursive.

Lengths are in heights of a small letter, with the base line at 0 and y downward. They were set by eye.
"""

import numpy as np

from inkcoach.ink.paths import stepped
from inkcoach.ink.strokes import Array
from inkcoach.reading.composing import spacing
from inkcoach.reading.composing.spacing import FINE
from inkcoach.reading.composing.upright import UprightLetter
from inkcoach.reading.script import first_turn
from inkcoach.reading.spelling import TATWEEL, is_right_to_left

SIDE = 0.25  # a stroke that starts or ends this near to a letter's side does so at that side
UNDER = 0.3  # a letter that ends further under the base line has a tail that does not come back
CLEAR = 0.1  # a capital's exit stroke reaches this far past the rest of it, which a printed C does not
FOOT = 0.06  # the join leaves an exit stroke once that has risen by this
RISE = 0.45  # and meets the lead-in this much higher, if that goes so high
WAIST = -0.55  # but no lower than this
HIGH = -0.5  # an exit stroke that stays above this is a bridge, as from o
TOP = -0.85  # what passes this has reached the top of a small letter
TALL = -1.3
BRIDGE = np.array([[0.02, 0.04], [0.05, 0.08], [0.09, 0.12], [0.14, 0.15], [0.2, 0.17], [0.26, 0.17], [0.32, 0.15]])
SHOULDER = 0.6  # the sine of the slope at which a rising stroke begins to round over
EYE = 8  # points of a lead-in that a bridge keeps before it turns back, to round the eye of an e; other joins keep half
NARROWEST = 0.3  # join
JOIN_POINTS = 16


def joins(first: UprightLetter, second: UprightLetter) -> bool:
    if TATWEEL in first.label + second.label or is_right_to_left(first.label):
        return first.label.endswith(TATWEEL)
    return first.label.isalpha() and second.label.islower() and _leads_out(first)


def _leads_out(letter: UprightLetter) -> bool:
    """A small letter that ends at its left or under the line, and a printed capital, are followed by a pen lift."""
    stroke = stepped(letter.strokes[letter.last], FINE)
    others = [letter.strokes[k] for k in letter.body if k != letter.last]
    x, y = stroke[-1]
    if not letter.label.isupper():
        return bool(y < UNDER and x > max(each[:, 0].max() for each in [stroke, *others]) - SIDE)
    foot = _turn_before(stroke, len(stroke) - 1)
    rest = np.concatenate([stroke[: foot + 1], *others])
    return bool(-1 < y < stroke[foot, 1] and x > rest[:, 0].max() + CLEAR)


def join(written: list[Array], letter: list[Array], label: str) -> tuple[list[Array], float]:
    """What is written, with the letter joined on; and how far the letter was moved."""
    *done, pen = written
    if label.startswith(TATWEEL):  # a positional form is drawn with its joins
        shift = float(pen[-1, 0] - letter[0][0, 0])
        first, *rest = spacing.moved(letter, shift)
        return [*done, np.concatenate((pen, first)), *rest], shift
    first, *rest = letter
    pen, points = _bridged(pen), np.concatenate(letter)
    out = _way_out(pen)
    lifts = first[0, 0] > points[points[:, 1] < UNDER, 0].min(initial=np.inf) + SIDE
    if lifts:
        meeting, heading = _flank(points, pen[out, 1])
    else:
        first = _led_in(first)
        into = _way_in(first, pen[out, 1])
        meeting, heading = first[into], _heading(first, into) if into else np.array([0.5, -0.87])
        first = first[into:]
    if pen[out, 1] < HIGH and meeting[1] > pen[out, 1]:  # one curve hangs from the top of an o to the eye of an e
        out = min(_turn_before(pen, _turn_before(pen, len(pen) - 1)) + 3, out)
    pen = pen[: out + 1]
    shift = max(spacing.beside([*done, pen], [first, *rest], spacing.JOINED), pen[-1, 0] + NARROWEST - meeting[0])
    first, *rest = spacing.moved([first, *rest], shift)
    pen = np.concatenate((pen, _curve(pen[-1], _heading(pen, out), meeting + np.array([shift, 0]), heading)))
    return [*done, *([pen, first] if lifts else [np.concatenate((pen, first[1:]))]), *rest], float(shift)


def _bridged(stroke: Array) -> Array:
    """A letter that ends by rising from the line to its top, as a printed v does, is given a bridge to leave by."""
    if not stroke[-1, 1] < TOP < HIGH < stroke[_turn_before(stroke, len(stroke) - 1), 1]:
        return stroke
    return np.concatenate((stroke, stroke[-1] + BRIDGE))


def _led_in(stroke: Array) -> Array:
    """A tall letter that starts at its top is given a way up there, along its own stem."""
    stem = stroke[: first_turn(stroke) + 1]
    return np.concatenate((stem[stem[:, 1] < TOP][::-1], stroke[1:])) if stroke[0, 1] < TALL else stroke


def _way_out(stroke: Array) -> int:
    """Just past the foot of the exit stroke, or where a tail comes back up to the base line."""
    foot = _turn_before(stroke, len(stroke) - 1)
    height = stroke[foot, 1] - FOOT * (stroke[foot, 1] > HIGH)
    risen = np.flatnonzero(stroke[foot:, 1] <= min(height, 0))
    return foot + int(risen[0]) if len(risen) and stroke[-1, 1] < stroke[foot, 1] else len(stroke) - 1


def _way_in(stroke: Array, pen: float) -> int:
    """The point of the lead-in that a join from this height meets. 0 if the stroke starts downward."""
    top = first_turn(stroke)
    if top < 2 or stroke[top, 1] > stroke[0, 1]:
        return 0
    steps = np.diff(stroke[: top + 1], axis=0)
    steep = np.flatnonzero(-steps[:, 1] > SHOULDER * np.hypot(*steps.T))
    latest = int(steep[-1]) if len(steep) else 0
    furthest = int(stroke[: top + 1, 0].argmax())
    if stroke[top, 0] < stroke[furthest, 0] - 2 * FINE:
        latest = max(furthest - (EYE if pen < HIGH else EYE // 2), 0)
    return min(int((stroke[:top, 1] > min(pen - RISE, WAIST)).sum()), latest)


def _flank(points: Array, pen: float) -> tuple[Array, Array]:
    """Where, and how steeply, the join touches a letter that starts on its far side, as a round one does."""
    off = np.abs(points[:, 1] - min(pen - FOOT, WAIST))
    level = points[off <= off.min() + FINE]
    return level[level[:, 0].argmin()], np.array([0.87, -0.5] if pen < HIGH else [0.42, -0.91])


def _turn_before(stroke: Array, place: int) -> int:
    return place - first_turn(stroke[place::-1]) if place else 0


def _heading(stroke: Array, place: int) -> Array:
    step: Array = stroke[place] - stroke[max(place - 2, 0)]
    return step / (np.hypot(*step) or 1.0)


def _curve(start: Array, leaving: Array, end: Array, arriving: Array) -> Array:
    """A cubic Bézier curve along both headings, without its first point."""
    reach = np.hypot(*(end - start)) * 0.36
    t = np.linspace(0, 1, JOIN_POINTS)[1:, None]
    near, far = start + reach * leaving, end - reach * arriving
    curve: Array = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * near + t * far) + t**3 * end
    return curve

"""Order and direction: how the attempt went over the parts of a teacher's drawing."""

from typing import NamedTuple

from inkcoach.grading.letter import Form
from inkcoach.grading.verdict import Hand, HintKind
from inkcoach.grading.walk import walk
from inkcoach.ink.kernel import Floats

REVERSED_SHARE = 0.5  # of a part, or
REVERSED_RUN = 7  # this many points of a long one, drawn against the taught direction
DRAWN_WITHIN = 0.2  # letter sizes, heading included: a part further than this from any ink is not there


class Drawn(NamedTuple):
    """How the attempt draws one part."""

    part: int
    time: int  # the point of the attempt's trace at its middle
    backwards: bool
    gap: float
    places: list[int]


class Ductus(NamedTuple):
    form: Form
    moved: Floats  # the form's trace, laid over the attempt
    drawn: list[Drawn]
    order: bool
    direction: bool
    faults: list[tuple[HintKind, int]]  # with the part concerned, the most useful first


def ductus(form: Form, moved: Floats, attempt: Floats, hand: Hand = "right") -> Ductus:
    points, opens, stretches = form.route
    places, backwards, gaps = (found.tolist() for found in walk(moved.take(points, axis=1), opens, attempt))
    drawn = []
    for part, first, end in stretches:
        size, against = end - first, sum(backwards[first:end])
        wrong = size > 2 and (against > REVERSED_SHARE * size or against >= REVERSED_RUN)
        own = places[first:end]
        drawn.append(Drawn(part, sorted(own)[size // 2], wrong, sum(gaps[first:end]) / size, own))
    return judged(form, moved, drawn, hand)


def judged(form: Form, moved: Floats, drawn: list[Drawn], hand: Hand) -> Ductus:
    turned = [d.part for d in drawn if d.backwards and not (hand == "left" and _crossbar(form, d.part))]
    late = [d.part for k, d in enumerate(drawn) if any(after.time < d.time for after in drawn[k + 1 :])]
    faults: list[tuple[HintKind, int]] = [("direction", part) for part in turned[:1]]
    faults += [("order", part) for part in late[:1]]
    return Ductus(form, moved, drawn, not late, not turned, faults)


def _crossbar(form: Form, part: int) -> bool:
    points = form.parts[part].points
    dx, dy = points[-1] - points[0]
    return bool(dx > 3 * abs(dy) and dx > 3 * (points[:, 1].max() - points[:, 1].min()))

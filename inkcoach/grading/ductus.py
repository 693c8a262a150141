"""Order and direction: how the attempt went over the parts of a teacher's drawing."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkcoach.grading.letter import Form, Letter, Route, Shape
from inkcoach.grading.likeness import Match, match
from inkcoach.grading.verdict import Hand, HintKind
from inkcoach.grading.walk import LONGEST_STRIDE, walk
from inkcoach.ink.kernel import Floats, Integers
from inkcoach.ink.trace import STROKE

# Counts are in points of a trace, of which a letter's height has about 17.
REVERSED_SHARE = 0.5  # of a part, or
REVERSED_RUN = 7  # this many points of a long one, drawn against the taught direction
SHORTEST_LINE = 4  # a shorter part has no direction to speak of
PIECE_SHARE = 0.24  # of a part: a piece this long that is drawn out of turn counts; an o may start at 10 or 2 o'clock
CLOSED = 0.15  # a part whose ends are nearer than this share of its length is a loop
STRAY_GAP = 0.17  # letter sizes, heading included: ink further than this from the letter is no part of it
STRAY_RUN = 4
FORM_MARGIN = 4.0  # log-odds: a form that fits this much worse than the best is not the one being written,
FORM_GAP = 0.16  # nor is one that leaves a wider gap than the best does, and than this: a part more or less
FORMS_TRIED = 8


class Drawn(NamedTuple):
    """How the attempt draws one part."""

    part: int
    time: int  # the point of the attempt's trace at its middle
    backwards: bool
    shuffled: bool  # its later piece was drawn first
    gap: float


class Ductus(NamedTuple):
    form: Form
    moved: Floats  # the trace that was walked, laid over the attempt
    drawn: list[Drawn]
    faults: list[tuple[HintKind, int]]  # with the part concerned, the most useful first

    @property
    def order(self) -> bool:
        return all(kind == "direction" for kind, _ in self.faults)

    @property
    def direction(self) -> bool:
        return all(kind != "direction" for kind, _ in self.faults)


def best_ductus(letter: Letter, attempt: Shape, hand: Hand, matches: dict[Shape, Match]) -> Ductus:
    """Among the forms that fit about as well as any, the one that the attempt follows with the fewest faults."""
    forms = letter.nearest_forms(attempt)[:FORMS_TRIED]
    fits = [(matches.get(form) or match(form, attempt), form) for form in forms[:2]]
    found, form = max(fits, key=lambda pair: pair[0].odds - FORM_MARGIN * pair[0].worst / FORM_GAP)
    best = ductus(form, form.route, found.moved, attempt, hand)
    if best.faults:
        fits += [(matches.get(form) or match(form, attempt), form) for form in forms[2:]]
        for other, form in fits:
            alike = other.odds > found.odds - FORM_MARGIN and other.worst < max(found.worst * 1.2, FORM_GAP)
            if alike and other is not found:
                made = ductus(form, form.route, other.moved, attempt, hand)
                best = made if len(made.faults) < len(best.faults) else best
    return best


def ductus(form: Form, route: Route, moved: Floats, attempt: Shape, hand: Hand = "right") -> Ductus:
    walked = walk(moved.take(route.points, axis=1), route.opens, attempt.rows)
    places, backwards, gaps = walked[0].tolist(), walked[1].tolist(), walked[2].tolist()
    drawn = []
    for part, first, end in route.stretches:
        size, against, own = end - first, sum(backwards[first:end]), places[first:end]
        turned = size >= SHORTEST_LINE and (against > REVERSED_SHARE * size or against >= REVERSED_RUN)
        shuffled = not turned and _shuffled(own)
        drawn.append(Drawn(part, sorted(own)[size // 2], turned, shuffled, sum(gaps[first:end]) / size))
    wrong_way = [d.part for d in drawn if d.backwards and not (hand == "left" and _crossbar(form, d.part))]
    late = [d.part for k, d in enumerate(drawn) if any(after.time < d.time for after in drawn[k + 1 :])]
    faults: list[tuple[HintKind, int]] = [("order", part) for part in late[:1]]
    faults += [("start" if _loop(form, d.part) else "order", d.part) for d in drawn if d.shuffled][: not late]
    faults += [("direction", part) for part in wrong_way[:1]]
    return Ductus(form, moved, drawn, sorted(faults, key=lambda fault: (fault[1], fault[0] != "direction")))


def owners(moved: Floats, attempt: Shape) -> Integers:
    """For each point of the attempt, the point of the moved trace that it draws, or -1."""
    opens = (np.diff(attempt.rows[STROKE], prepend=-1) != 0).astype(np.int64)
    places, _, gaps = walk(attempt.rows, opens, moved)
    return np.where(gaps < STRAY_GAP, places, -1)


def stray(moved: Floats, attempt: Shape) -> slice | None:
    """The longest stretch of one stroke of the attempt that the moved trace does not account for."""
    lost = np.where(owners(moved, attempt) < 0, attempt.rows[STROKE], -1)
    edges = [0, *(np.flatnonzero(np.diff(lost)) + 1).tolist(), len(lost)]
    runs = [slice(first, end) for first, end in pairwise(edges) if lost[first] >= 0 and end - first >= STRAY_RUN]
    return max(runs, key=lambda run: run.stop - run.start, default=None)


def _shuffled(places: list[int]) -> bool:
    least = max(SHORTEST_LINE, round(PIECE_SHARE * len(places)))
    for k in range(least, len(places) - least + 1):
        if places[k] < places[k - 1] - LONGEST_STRIDE and places[k + least - 1] < places[k - least]:
            return True
    return False


def _loop(form: Form, part: int) -> bool:
    points = form.parts[part].points
    return bool(np.hypot(*(points[-1] - points[0])) < CLOSED * np.hypot(*np.diff(points, axis=0).T).sum())


def _crossbar(form: Form, part: int) -> bool:
    points = form.parts[part].points
    return bool(points[-1, 0] - points[0, 0] > 3 * np.ptp(points[:, 1]))

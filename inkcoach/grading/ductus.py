"""Order and direction: how the attempt went over the parts of a teacher's drawing."""

from typing import NamedTuple

import numpy as np

from inkcoach.grading.fit import padded
from inkcoach.grading.letter import Form, Letter, Route, Shape
from inkcoach.grading.likeness import Match, match
from inkcoach.grading.shortlist import cosine
from inkcoach.grading.verdict import Hand, HintKind
from inkcoach.grading.walk import LONGEST_STRIDE, walk
from inkcoach.ink.kernel import Floats, Integers, kernel

# Counts are in points of a trace, of which a letter's height has about 17.
REVERSED_SHARE = 0.5  # of a part, or
REVERSED_RUN = 7  # this many points of a long one, drawn against the taught direction
SHORTEST_LINE = 4  # a shorter part has no direction to speak of
PIECE_SHARE = 0.24  # of a part: a piece this long that is drawn out of turn counts
LOOP_SHARE = 0.33  # and of a loop: an o taught from 2 o'clock may start anywhere along the top
CLOSED = 0.15  # a part whose ends are nearer than this share of its length is a loop
BORROWED = 0.6  # the share of a part that lies on another's ink
FORM_MARGIN = 4.0  # log-odds: a form that fits this much worse than the best is not the one being written,
FORM_GAP = 0.16  # nor is one that leaves a wider gap than the best does, and than this: a part more or less
FORM_REACH = 0.15  # cosine between keys: a form further behind than this is not worth a fit
FORMS_TRIED = 8


class Drawn(NamedTuple):
    """How the attempt draws one part."""

    part: int
    time: int  # the point of the attempt's trace at its middle
    ended: int  # and by which all but a last scrap of it was drawn
    backwards: bool
    shuffled: bool  # its later piece was drawn first
    gap: float
    borrowed: bool  # it was found on the ink of a longer part: a flourish of the teacher's that the child left out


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


def best_ductus(
    letter: Letter, attempt: Shape, hand: Hand, matches: dict[Shape, Match], tried: int = FORMS_TRIED
) -> Ductus:
    """Among the forms that fit about as well as any, the one that the attempt follows with the fewest faults."""
    forms = letter.nearest_forms(attempt)[:tried]
    fits = [(matches.get(form) or match(form, attempt), form) for form in forms[:2]]
    found, form = max(fits, key=lambda pair: pair[0].odds - FORM_MARGIN * pair[0].worst / FORM_GAP)
    best = ductus(form, form.route, found.moved, attempt, hand)
    if best.faults:
        number = form.number  # of a joined form, the drawing with a lead-in and that without are always alike
        least = cosine(form.key, attempt.key) - FORM_REACH
        fits += [(match(form, attempt), form) for form in forms[2:] if cosine(form.key, attempt.key) > least]
        for other, form in fits:
            alike = other.odds > found.odds - FORM_MARGIN and other.worst < max(found.worst * 1.2, FORM_GAP)
            if (alike or form.number == number) and other is not found:
                made = ductus(form, form.route, other.moved, attempt, hand)
                if not made.faults:
                    return made
                best = min(best, made, key=lambda each: len(each.faults))
    return best


def ductus(form: Form, route: Route, moved: Floats, attempt: Shape, hand: Hand = "right") -> Ductus:
    walked = walk(moved, route.points, route.opens, padded(attempt.rows))
    places, backwards, gaps = walked[0].tolist(), walked[1].tolist(), walked[2].tolist()
    drawn, shared = [], _shared(walked[0], route.opens, attempt.rows.shape[1]).tolist()
    for part, first, end in route.stretches:
        size, against, own = end - first, sum(backwards[first:end]), places[first:end]
        turned = size >= SHORTEST_LINE and (against > REVERSED_SHARE * size or against >= REVERSED_RUN)
        in_time = sorted(own)
        shuffled = not turned and own != in_time and _shuffled(own, PIECE_SHARE)
        shuffled = shuffled and (not _loop(form, part) or _shuffled(own, LOOP_SHARE))
        borrowed = size > 1 and sum(shared[first:end]) > BORROWED * size
        time, ended = in_time[size // 2], in_time[max(size - _piece(size, PIECE_SHARE), size // 2)]
        drawn.append(Drawn(part, time, ended, turned, shuffled, sum(gaps[first:end]) / size, borrowed))
    judged = [d for d in drawn if not d.borrowed]
    wrong_way = [d.part for d in judged if d.backwards and not (hand == "left" and _crossbar(form, d.part))]
    late = [d.part for k, d in enumerate(judged) if any(after.time < d.ended for after in judged[k + 1 :])]
    out_of_turn = [d.part for d in judged if d.shuffled]
    faults: list[tuple[HintKind, int]] = [("direction", wrong_way[0])] if wrong_way else []
    if late:
        faults.append(("order", late[0]))
    elif out_of_turn:
        faults.append(("start" if _loop(form, out_of_turn[0]) else "order", out_of_turn[0]))
    return Ductus(form, moved, drawn, sorted(faults, key=lambda fault: fault[1]))


@kernel
def _shared(places: Integers, opens: Integers, count: int) -> Integers:
    """For each point of a route, 1 if a longer part than its own was found on the same point of the ink."""
    longest, sizes, end = np.zeros(count, np.int64), np.zeros(len(places), np.int64), len(places)
    for first in range(len(places) - 1, -1, -1):
        if opens[first]:
            for i in range(first, end):
                sizes[i], longest[places[i]] = end - first, max(longest[places[i]], end - first)
            end = first
    for i in range(len(places)):
        sizes[i] = longest[places[i]] > sizes[i]
    return sizes


def counterparts(drawing: Form, other: Form) -> list[int]:
    """For each part of a drawing, the part of another drawing of the same form. The two may be cut differently."""
    if [part.optional for part in drawing.parts] == [part.optional for part in other.parts]:
        return list(range(len(drawing.parts)))
    found = [0] * len(drawing.parts)
    for drawn in ductus(drawing, drawing.route, match(drawing, other).moved, other).drawn:
        number = sum(part.span[0] <= drawn.time for part in other.parts) - 1
        found[drawn.part :] = [number] * (len(found) - drawn.part)  # an optional part goes with the one before
    return found


def _piece(size: int, share: float) -> int:
    return max(SHORTEST_LINE, round(share * size))


def _shuffled(places: list[int], share: float) -> bool:
    least = _piece(len(places), share)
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

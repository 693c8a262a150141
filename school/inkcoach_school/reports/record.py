"""What a child's check-up showed. It describes her writing, and sets it against nobody else's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from statistics import median
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from inkcoach.formation.note import GROUPS, Group
from inkcoach_school.reports.counting import DIRECTION_RIGHT, NOTED, ORDER_RIGHT, SHAPE_RIGHT
from inkcoach_school.tables.check_ups import CheckUp
from inkcoach_school.tables.work import Attempt

# Where a letter's mirror image is another letter, the hint may name that letter.
MIRROR_PAIRS = ({"b", "d"}, {"p", "q"})


class Try(NamedTuple):
    """An attempt, as the teacher's verdict leaves it."""

    attempt: Attempt
    shape: bool
    order: bool
    direction: bool
    noted: str | None

    @property
    def is_reversed(self) -> bool:
        as_its_twin = {self.attempt.label, self.attempt.written} in MIRROR_PAIRS
        return not self.shape and (self.attempt.hint == "mirrored" or as_its_twin)

    def notes(self, group: Group) -> list[str]:
        return [kind for kind in (self.noted or "").split() if kind in GROUPS[group]]


class Aspect(NamedTuple):
    """Of the letters or words that could be judged on it."""

    judged: int
    faultless: int
    notes: dict[str, list[str]]  # by kind, those that it concerns


class Result(NamedTuple):
    check_up: CheckUp
    written_at: datetime
    letters: dict[str, Try]
    words: list[Try]

    def _labels(self, wanted: Callable[[Try], bool]) -> list[str]:
        return [label for label, each in self.letters.items() if wanted(each)]

    @property
    def readable(self) -> list[str]:
        return self._labels(lambda each: each.shape)

    @property
    def reversed(self) -> list[str]:
        return self._labels(lambda each: each.is_reversed)

    @property
    def not_yet(self) -> list[str]:
        return self._labels(lambda each: not (each.shape or each.is_reversed))

    @property
    def made_otherwise(self) -> list[str]:
        """They can be read, but start elsewhere or go another way than she was taught."""
        return self._labels(lambda each: each.shape and not (each.order and each.direction))

    def aspect(self, group: Group) -> Aspect:
        """Only what can be read has notes; size and place need guide lines too."""
        tries = self.words if group == "spacing" else self.letters.values()
        needs_lines = group in ("size", "place")
        readable = [each for each in tries if each.shape or each.notes("spacing")]  # words that run together fail
        judged = [each for each in readable if each.attempt.lines or not needs_lines]
        notes = defaultdict(list)
        for each in judged:
            for kind in each.notes(group):
                notes[kind].append(each.attempt.label)
        return Aspect(len(judged), sum(not each.notes(group) for each in judged), notes)

    @property
    def seconds(self) -> float | None:
        """For her middling letter, from the first touch to the last lift."""
        inks = [each.attempt.strokes for each in self.letters.values()]
        times = [[point[2] for stroke in ink for point in stroke if len(point) > 2] for ink in inks]
        lasted = [max(each) - min(each) for each in times if each and max(each) > min(each)]
        return median(lasted) / 1000 if lasted else None


def results(db: Session, child_id: int, check_ups: Sequence[CheckUp]) -> list[Result]:
    """Of those that she has begun. Her first try at an item counts, should two tablets have brought two."""
    lesson_ids = [lesson.id for check_up in check_ups for lesson in check_up.lessons]
    hers = select(Attempt, SHAPE_RIGHT, ORDER_RIGHT, DIRECTION_RIGHT, NOTED).options(undefer(Attempt.strokes))
    # Adding 0 keeps the planner off the index of her whole year.
    hers = hers.where(Attempt.lesson_id.in_(lesson_ids), Attempt.child_id + 0 == child_id, Attempt.whole_uid.is_(None))
    tries: dict[int | None, dict[str, Try]] = defaultdict(dict)
    for each in map(Try._make, db.execute(hers.order_by(Attempt.id))):
        tries[each.attempt.lesson_id].setdefault(each.attempt.label, each)
    found = []
    for check_up in check_ups:
        letters, words = tries[check_up.letters_id], list(tries[check_up.words_id].values())
        if written := [*letters.values(), *words]:
            found.append(Result(check_up, written[0].attempt.created_at, letters, words))
    return found

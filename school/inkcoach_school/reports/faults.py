"""Errors that children keep making, and the groups who share one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Row, func, select
from sqlalchemy.orm import Session

from inkcoach.formation.note import GROUP_OF
from inkcoach_school import lessons
from inkcoach_school.reports.counting import recent
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt

HABIT = 2  # times among her recent attempts at the letter: once is a slip
VAGUE = (None, "shape", "size")  # hints that say less than a note does
MENDED = 2  # attempts in a row without it


class ErrorGroup(NamedTuple):
    alphabet_id: int
    label: str
    kind: str  # a hint's or a note's
    other: str | None  # the letter that theirs looks like
    child_ids: list[int]
    attempt_id: int  # the latest example
    failing: list[int]  # those whom it fails: it only costs the others their star

    @property
    def fails(self) -> bool:
        return bool(self.failing)


def error_groups(db: Session, child_ids: Collection[int], alphabet_id: int) -> list[ErrorGroup]:
    """The largest first. Traced attempts count too, since a child who is stuck on tracing makes no others."""
    last = recent(db, child_ids, alphabet_id, "both").c
    age = func.row_number().over(partition_by=(last.child_id, last.label), order_by=last.id.desc()).label("age")
    aged = select(
        last.child_id, last.label, last.hint, last.hint_part, last.written, last.id, last.passed, last.noted, age
    ).subquery()
    made: dict[tuple[Any, ...], dict[int, list[Row[Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in db.execute(select(aged).where(~aged.c.passed | aged.c.noted.is_not(None))):
        child_id, label, hint, part, written, *_ = row
        for kind in (row.noted or "").split():
            made[label, kind, None, None][child_id].append(row)
        if not row.passed and not (row.noted and hint in VAGUE):
            kind = hint or "shape"  # a pass that she overruled has no hint
            fault = (label, kind, written if kind == "other-letter" else None, part if kind == "direction" else None)
            made[fault][child_id].append(row)
    groups = []
    for (label, kind, other, _), by_child in made.items():
        habits = {
            child_id: max(row.id for row in rows)
            for child_id, rows in by_child.items()
            if len(rows) >= HABIT and min(row.age for row in rows) <= MENDED
        }
        if habits:
            failing = [child_id for child_id in habits if any(not row.passed for row in by_child[child_id])]
            groups.append(ErrorGroup(alphabet_id, label, kind, other, sorted(habits), max(habits.values()), failing))
    return largest_first(groups)


def largest_first(groups: Iterable[ErrorGroup]) -> list[ErrorGroup]:
    return sorted(groups, key=lambda group: (-len(group.child_ids), not group.fails, -group.attempt_id))


def wrong_way(example: Attempt) -> str | None:
    """Which way a child drew the part that she reversed: against the hint's path, which runs the taught way."""
    if example.hint != "direction" or not example.hint_path or example.part_name in (None, "dot"):
        return None
    x, y = np.array(example.hint_path)[::-1, :2].T
    if example.part_name in ("curve", "loop"):
        # The shoelace formula; with y downward, a clockwise path has a positive area.
        swept = (x - x[0])[:-1] * (y - y[0])[1:] - (x - x[0])[1:] * (y - y[0])[:-1]
        if abs(swept.sum()) > 0.8 * np.abs(swept).sum():  # an s turns both ways
            return "clockwise" if swept.sum() > 0 else "anticlockwise"
        return None
    if example.part_name == "lying-line":
        return "leftwards" if x[-1] < x[0] else "rightwards"
    return "upwards" if y[-1] < y[0] else "downwards"


def given_lesson(open_lessons: list[Lesson], alphabet_id: int, label: str, child_ids: Collection[int]) -> Lesson | None:
    """The open lesson on this letter alone for just these children."""
    wanted = (alphabet_id, "letters", [label], sorted(child_ids))
    return next(
        (each for each in open_lessons if (each.alphabet_id, each.kind, each.items, each.child_ids) == wanted), None
    )


def give_lesson(
    db: Session, classroom: Classroom, alphabet: Alphabet, label: str, child_ids: Collection[int], kind: str = ""
) -> None:
    """
    It comes before their other lessons, which stay open, and judges all three criteria. If their error is a kind of
    note, its group must be right as well, and for size or place they get lines to go by.
    """
    if earlier := given_lesson(lessons.open_lessons(db, classroom.id), alphabet.id, label, child_ids):
        lessons.close(db, earlier)
    usual = lessons.latest(db, classroom.id) or Lesson(classroom_id=classroom.id, policy={}, ruling="baseline")
    policy, ruling = usual.policy | {"strategy": "strict"}, usual.ruling
    if group := GROUP_OF.get(kind):
        policy["required"] = sorted({*policy.get("required", ()), group})
        ruling = "four" if group != "form" and ruling != "seyes" else ruling
    lessons.interrupt(db, usual, alphabet, label, child_ids, policy=policy, help="watch", ruling=ruling)

"""Setting a check-up, who has written it, and the teacher's remarks."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons.kinds import JOINED, LETTERS
from inkcoach_school.plain_text import tidy
from inkcoach_school.tables.check_ups import CheckUp, Remark
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt

USUAL_LETTERS = 10  # about three minutes, and one row of the record
MOST_LETTERS = 30
MAX_REMARK = 600  # characters: a column of the record
# Round, tall and tailed letters, diagonals, and those that are most often reversed.
TELLING = ("abdegkmpsy", "ABEGJKNRSZ")
# Every check-up is judged alike, so that two can be set side by side.
RULES: dict[str, Any] = {
    "once": True,
    "help": "memory",
    "ruling": "four",
    "policy": {"strategy": "strict", "standard": "forming"},
    "replace": False,
}


def usual_letters(labels: Sequence[str]) -> list[str]:
    """In another script, some from all over the alphabet."""
    telling = next((list(letters) for letters in TELLING if set(letters) <= set(labels)), None)
    return telling or list(labels[:: max(len(labels) // USUAL_LETTERS, 1)][:USUAL_LETTERS])


def set_check_up(
    db: Session,
    classroom: Classroom,
    alphabet: Alphabet,
    letters: Sequence[str],
    words: str = "",
    *,
    own_name: bool = False,
    child_ids: Collection[int] | None = None,
    title: str = "",
) -> CheckUp:
    """It comes before their other lessons, which stay open, and closes an earlier check-up of theirs."""
    if len(set(letters)) > MOST_LETTERS:
        raise Refusal(N_("A check-up has at most %(most)s letters."), most=MOST_LETTERS)
    for earlier in of_class(db, classroom.id):
        if lessons.covers(classroom, child_ids, earlier.letters.child_ids):
            for lesson in earlier.lessons:
                lesson.open = False
    shared = RULES | {"child_ids": child_ids, "title": title}
    check_up = CheckUp(classroom_id=classroom.id)
    if tidy(words) or own_name:  # first, since a child takes the newest lesson first
        check_up.words = lessons.set_lesson(db, classroom, alphabet, JOINED.name, [words], own_name=own_name, **shared)
    check_up.letters = lessons.set_lesson(db, classroom, alphabet, LETTERS.name, letters, **shared)
    db.add(check_up)
    db.flush()
    return check_up


def of_class(db: Session, classroom_id: int) -> list[CheckUp]:
    """The oldest first."""
    return list(db.scalars(select(CheckUp).filter_by(classroom_id=classroom_id).order_by(CheckUp.id)))


def letters_written(db: Session, check_ups: Sequence[CheckUp]) -> dict[int, dict[int, int]]:
    """By check-up, then by child: how many of its letters."""
    by_lesson = {check_up.letters_id: check_up.id for check_up in check_ups}
    counted = select(Attempt.lesson_id, Attempt.child_id, func.count(Attempt.label.distinct()))
    counted = counted.where(Attempt.lesson_id.in_(by_lesson)).group_by(Attempt.lesson_id, Attempt.child_id)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for lesson_id, child_id, count in db.execute(counted):
        found[by_lesson[lesson_id]][child_id] = count
    return found


def remarks(db: Session, child_id: int) -> dict[int, str]:
    """By check-up."""
    return {each.check_up_id: each.text for each in db.scalars(select(Remark).filter_by(child_id=child_id))}


def remark(db: Session, child_id: int, check_up_id: int, typed: str) -> None:
    text = "\n".join(map(tidy, typed.splitlines())).strip()
    if len(text) > MAX_REMARK:
        raise Refusal(N_("A remark has at most %(most)s characters."), most=MAX_REMARK)
    db.execute(delete(Remark).filter_by(child_id=child_id, check_up_id=check_up_id))
    if text:
        db.add(Remark(child_id=child_id, check_up_id=check_up_id, text=text))

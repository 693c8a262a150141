"""How every report counts: the teacher's word is the last, and traced writing is kept apart from free."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Subquery, case, func, select, true
from sqlalchemy.orm import Session

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import IS_DRAWING, Alphabet, StoredSample
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, PASSED, Attempt

RECENT = 5  # attempts at a letter that show how she writes it now: about one session's worth

_APPROVED = Attempt.overruled.is_(True)
# A teacher who fails what the model passed does not say why, and the shape is what she can see.
SHAPE_RIGHT = _APPROVED | ((Attempt.shape >= PASS_MARK) & ~(Attempt.passed & Attempt.overruled.is_(False)))
ORDER_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.order)
DIRECTION_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.direction)
# To pass what the model failed is to say that it is well enough made.
NOTED = case((_APPROVED & ~Attempt.passed, None), else_=Attempt.noted)
_COLUMNS = (
    Attempt.id, Attempt.child_id, Attempt.label, Attempt.form,
    Attempt.hint, Attempt.hint_part, Attempt.part_name, Attempt.written,
    PASSED.label("passed"), SHAPE_RIGHT.label("shape"),
    ORDER_RIGHT.label("order"), DIRECTION_RIGHT.label("direction"),
    NOTED.label("noted"), Attempt.lines.is_not(None).label("ruled"),
)  # fmt: skip


def count_of(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def recent(db: Session, child_ids: Collection[int], alphabet_id: int, free: bool | None) -> Subquery:
    """Each child's last few attempts at each letter: the free ones, the traced ones, or with None both.

    It seeks in the index once for each child and letter, so a long year costs no more than a short one.
    """
    letters = (
        select(StoredSample.label).where(StoredSample.alphabet_id == alphabet_id, IS_DRAWING).distinct().subquery()
    )
    pairs = (
        select(Child.id, letters.c.label).join_from(Child, letters, true()).where(Child.id.in_(child_ids)).subquery()
    )
    helped = true() if free is None else IS_FREE if free else ~IS_FREE
    last = select(*_COLUMNS).filter_by(child_id=pairs.c.id, label=pairs.c.label, alphabet_id=alphabet_id, kind="letter")
    last = last.where(helped).order_by(Attempt.id.desc()).limit(RECENT).correlate(pairs)
    # Given any plain join, PostgreSQL reads the whole table; and SQLite has no LATERAL.
    if db.get_bind().dialect.name == "postgresql":
        lateral = last.lateral()
        return select(lateral).join_from(pairs, lateral, true()).subquery()
    return select(*_COLUMNS).join_from(pairs, Attempt, Attempt.id.in_(last.with_only_columns(Attempt.id))).subquery()


def alphabets_used(db: Session, classroom_id: int) -> list[Alphabet]:
    """Those of the class's lessons, the one last written in first."""
    set_with = select(Lesson.alphabet_id, Lesson.second_alphabet_id).filter_by(classroom_id=classroom_id).distinct()
    ids = {each for pair in db.execute(set_with) for each in pair if each}
    written = select(Attempt.alphabet_id).filter_by(classroom_id=classroom_id).order_by(Attempt.id.desc()).limit(1)
    last = db.scalar(written)
    return sorted(db.scalars(select(Alphabet).where(Alphabet.id.in_(ids))), key=lambda each: (each.id != last, each.id))

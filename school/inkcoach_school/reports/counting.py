"""How every report counts: the teacher's word is the last, and traced writing is kept apart from free."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, case, func, select, true
from sqlalchemy.orm import Session, aliased

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_school.sessions import FREE_HELP
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import IS_DRAWING, Alphabet, Sample
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt

RECENT = 5  # attempts at a letter that show how she writes it now: about one session's worth

IS_FREE = Attempt.help.in_(FREE_HELP)
PASSED = func.coalesce(Attempt.overruled, Attempt.passed)
_APPROVED = Attempt.overruled.is_(True)
# A teacher who fails what the model passed does not say why, and the shape is what she can see.
SHAPE_RIGHT = _APPROVED | ((Attempt.shape >= PASS_MARK) & ~(Attempt.passed & Attempt.overruled.is_(False)))
ORDER_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.order)
DIRECTION_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.direction)


def count_of(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def recent(child_ids: Collection[int], alphabet_id: int, free: bool | None, *columns: Any) -> Select[Any]:
    """Selects from each child's last few attempts at each letter: free ones, traced ones, or with None both.

    It seeks in the index once for each child and letter, so a long year costs no more than a short one.
    """

    def counted(attempt: type[Attempt]) -> list[ColumnElement[bool]]:
        unaided = attempt.help.in_(FREE_HELP)
        helped = true() if free is None else unaided if free else ~unaided
        return [attempt.alphabet_id == alphabet_id, attempt.kind == "letter", helped]

    letters = select(Sample.label).where(Sample.alphabet_id == alphabet_id, IS_DRAWING).distinct().subquery()
    earlier = aliased(Attempt)
    hers = select(earlier.id).where(earlier.child_id == Child.id, earlier.label == letters.c.label, *counted(earlier))
    oldest = hers.order_by(earlier.id.desc()).offset(RECENT - 1).limit(1).scalar_subquery()
    pairs = select(Child.id.label("child_id"), letters.c.label, func.coalesce(oldest, 0).label("since"))
    starts = pairs.join_from(Child, letters, true()).where(Child.id.in_(child_ids)).cte().prefix_with("MATERIALIZED")
    since = (Attempt.child_id == starts.c.child_id) & (Attempt.label == starts.c.label) & (Attempt.id >= starts.c.since)
    # An outer join leaves either database no other plan than to go from the pairs to the attempts.
    joined = starts.outerjoin(Attempt, and_(since, *counted(Attempt)))
    return select(starts.c.child_id, starts.c.label, *columns).select_from(joined)


def alphabets_used(db: Session, classroom_id: int) -> list[Alphabet]:
    """Those of the class's lessons, the one last written in first."""
    set_with = select(Lesson.alphabet_id, Lesson.second_alphabet_id).filter_by(classroom_id=classroom_id).distinct()
    ids = {each for pair in db.execute(set_with) for each in pair if each}
    written = select(Attempt.alphabet_id).filter_by(classroom_id=classroom_id).order_by(Attempt.id.desc()).limit(1)
    last = db.scalar(written)
    return sorted(db.scalars(select(Alphabet).where(Alphabet.id.in_(ids))), key=lambda each: (each.id != last, each.id))

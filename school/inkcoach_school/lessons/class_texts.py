"""The words and sentences that a class has met, from which its free writing is read."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school.lessons.kinds import KINDS
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child

LESSONS = 200  # the latest: a year's worth
MOST = 5000  # texts


def class_texts(db: Session, lesson: Lesson) -> tuple[str, ...]:
    """For a lesson of free writing: the children's names, and the items of the class's lessons."""
    if not KINDS[lesson.kind].free:
        return ()
    classroom_id = lesson.classroom_id
    of_words = [name for name, kind in KINDS.items() if not (kind.single or kind.solve)]
    latest = select(Lesson.items).where(Lesson.classroom_id == classroom_id, Lesson.kind.in_(of_words))
    items = [item for own in db.scalars(latest.order_by(Lesson.id.desc()).limit(LESSONS)) for item in own]
    names = db.scalars(select(Child.name).filter_by(classroom_id=classroom_id))
    return tuple(dict.fromkeys([*names, *items]))[:MOST]

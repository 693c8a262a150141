"""Where each child is in a plan: on the first of its open lessons that she has not finished."""

from collections.abc import Collection
from functools import cache, partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school import lessons, school_days
from inkcoach_school.progression import storing
from inkcoach_school.progression.courses import course_of
from inkcoach_school.progression.rules import Place
from inkcoach_school.progression.workbook import Bookmark
from inkcoach_school.tables.lessons import Lesson, Plan
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Progress


def followers(db: Session, plan: Plan) -> list[Child]:
    """Its children, less those whom a newer plan has taken."""
    newer = select(Plan.child_ids).where(Plan.classroom_id == plan.classroom_id, Plan.id > plan.id, Plan.running)
    taken = db.scalars(newer).all() if plan.running else []
    hers = [child for child in db.get_one(Classroom, plan.classroom_id).children if plan.is_for(child.id)]
    return [child for child in hers if not any(ids is None or child.id in ids for ids in taken)]


def whereabouts(db: Session, plan: Plan, steps: list[Lesson]) -> dict[Child, int]:
    """Each follower's position. One who has finished all that is on offer is past the plan's end."""
    done = select(Progress.child_id, Progress.lesson_id).where(Progress.lesson_id.in_([each.id for each in steps]))
    finished = {(child_id, lesson_id) for child_id, lesson_id in db.execute(done.where(Progress.done))}
    today = school_days.today(db.get_one(Classroom, plan.classroom_id))
    labels_of = cache(partial(lessons.labels_of, db))

    def awaits(child: Child, lesson: Lesson) -> bool:
        if (child.id, lesson.id) in finished or lesson.alphabet_id is None or (plan.running and not lesson.open):
            return False
        return any(course_of(lesson, labels_of(lesson.alphabet_id), child, today).items)

    return {
        child: next((position for position, lesson in enumerate(steps) if awaits(child, lesson)), len(steps))
        for child in followers(db, plan)
    }


def move(db: Session, child_ids: Collection[int], behind: list[Lesson], ahead: list[Lesson]) -> None:
    """The lessons behind her count as finished, and those ahead as not begun."""
    lesson_ids = [lesson.id for lesson in (*behind, *ahead)]
    theirs = select(Progress).where(Progress.child_id.in_(child_ids), Progress.lesson_id.in_(lesson_ids))
    stored = {(row.child_id, row.lesson_id): row for row in db.scalars(theirs.with_for_update())}
    steps = {}
    for child_id in child_ids:
        for lesson in behind:
            row = stored.get((child_id, lesson.id))
            if not (row and row.done):
                steps[child_id, lesson.id] = Bookmark(row.step + 1 if row else 1, Place(done=True))
        for lesson in ahead:
            if row := stored.get((child_id, lesson.id)):
                steps[child_id, lesson.id] = Bookmark(row.step + 1, Place())
    storing.move(db, steps)


def carry_over(db: Session, old: Lesson, new: Lesson) -> None:
    move(db, db.scalars(select(Progress.child_id).filter_by(lesson_id=old.id, done=True)).all(), [new], [])

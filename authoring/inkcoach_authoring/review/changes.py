"""What a review has changed: the day's letters, judged again by the models now in force."""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session, undefer

from inkcoach.errors import InkcoachError
from inkcoach_authoring.models import versions
from inkcoach_school import jobs
from inkcoach_school.progression.marking import policy_of
from inkcoach_school.tables.learning import ChangedVerdict, Offer
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.running import Job
from inkcoach_school.tables.work import IS_FREE, Attempt

MOST_LETTERS = 1000  # a long day of a class of 30, and about a second's work
BETWEEN_LOOKS = 100  # letters graded before looking again whether a teacher waits for the worker
DAY = timedelta(hours=12)  # back from the last letter of the last session


class Rejudged(NamedTuple):
    attempt: Attempt
    child: Child
    reviewed: bool  # she decided on this very letter; the others follow from what was learnt


def judge_again(db: Session, job: Job) -> bool:
    """The verdicts that children were given stay as they are."""
    outdated = select(Attempt, Child).join_from(Attempt, Child).join(Alphabet, Alphabet.id == Attempt.alphabet_id)
    outdated = outdated.where(Attempt.id.in_(_days_letters(db, job.subject)), Attempt.version_id != Alphabet.version_id)
    model_of = cache(lambda alphabet_id: versions.model_in_force(db, alphabet_id))
    changed = []
    for number, (attempt, child) in enumerate(db.execute(outdated.options(undefer(Attempt.strokes))).all()):
        if number % BETWEEN_LOOKS == 0 and jobs.must_yield(db):
            return True
        policy = policy_of(db.get_one(Lesson, attempt.lesson_id), child.hand, child)
        with suppress(InkcoachError):  # the letter has been deleted, or its model is being repaired
            model = model_of(attempt.alphabet_id)
            if model and model.grade(attempt.label, attempt.strokes, policy, attempt.lines).passed != attempt.passed:
                changed.append(ChangedVerdict(attempt_id=attempt.id, classroom_id=job.subject))
    db.execute(delete(ChangedVerdict).filter_by(classroom_id=job.subject))
    db.add_all(changed)
    return False


def count_letters(db: Session, classroom_id: int) -> int:
    return db.scalar(select(func.count()).select_from(_days_letters(db, classroom_id).subquery())) or 0


def listed(db: Session, classroom_id: int) -> list[Rejudged]:
    changed = select(Attempt, Child, Offer.decision).join(Child).outerjoin(Offer, Offer.attempt_id == Attempt.id)
    changed = changed.join(ChangedVerdict, ChangedVerdict.attempt_id == Attempt.id)
    changed = changed.where(ChangedVerdict.classroom_id == classroom_id).order_by(Attempt.label, Attempt.id)
    rows = db.execute(changed.options(undefer(Attempt.strokes)))
    return [Rejudged(attempt, child, decision in ("accepted", "rejected")) for attempt, child, decision in rows]


def _days_letters(db: Session, classroom_id: int) -> Select[int]:
    """Those written alone and without tracing, in the last sessions that have ended."""
    settled = select(Classroom.settled_attempt_id).filter_by(id=classroom_id).scalar_subquery()
    letters = select(Attempt.id, Attempt.created_at).filter_by(classroom_id=classroom_id, kind="letter", whole_uid=None)
    latest = letters.where(IS_FREE, Attempt.id <= settled).order_by(Attempt.id.desc())
    last = db.execute(latest.limit(1)).first()
    recent = latest.limit(MOST_LETTERS).subquery()
    return select(recent.c.id).where(recent.c.created_at >= last.created_at - DAY) if last else select(recent.c.id)

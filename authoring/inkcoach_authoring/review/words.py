"""Whole words in the review: those that the reader was not sure of, and a few that failed."""

from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach.errors import InkcoachError
from inkcoach.model import Model
from inkcoach_school.lessons import kinds
from inkcoach_school.reports import unmarked
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import IS_FREE, UNMARKED, Attempt

FAILED_WORDS = 4  # a word takes her about as long as three letters


def to_review(db: Session, classroom: Classroom, since: int) -> list[Attempt]:
    """`since` is the last attempt of the session before. Of the words that failed, the best made try at each."""
    failed = select(Attempt).where(
        Attempt.classroom_id == classroom.id,
        Attempt.id.between(since + 1, classroom.settled_attempt_id),
        Attempt.kind.in_(kinds.WORD_EXERCISES),
        IS_FREE,
        ~Attempt.passed,
        Attempt.level != UNMARKED,
        Attempt.overruled.is_(None),
    )
    best: dict[str, Attempt] = {}
    for attempt in db.scalars(failed.order_by(Attempt.shape.desc())):
        best.setdefault(attempt.label, attempt)
    return unmarked.unsure(db, classroom.id) + list(best.values())[:FAILED_WORDS]


def samples_of(attempt: Attempt, model: Model) -> list[StoredSample]:
    """The letters of a word that she has called right. There are none if the alphabet can no longer write it."""
    samples = []
    with suppress(InkcoachError):
        for label, ink in model.cut_word(kinds.of(attempt.kind).answer(attempt.label), attempt.strokes):
            sample = StoredSample.of(attempt, "accepted")
            sample.label, sample.lines = label, None
            sample.strokes = [[list(map(float, point)) for point in stroke] for stroke in ink]
            samples.append(sample)
    return samples

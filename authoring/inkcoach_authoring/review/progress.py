"""What the worker is doing for a class's review."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_authoring.models import history
from inkcoach_school import jobs
from inkcoach_school.tables.learning import Offer, Variant
from inkcoach_school.tables.letters import Alphabet


class ReviewWork(NamedTuple):
    choosing: bool  # what to review
    learning: bool
    error: str | None
    held_back: bool  # some decisions, by the gate


def work_for(db: Session, classroom_id: int) -> ReviewWork:
    offered, varied = (select(table.alphabet_id).filter_by(classroom_id=classroom_id) for table in (Offer, Variant))
    alphabets = db.scalars(select(Alphabet).where(Alphabet.id.in_(offered.union(varied)))).all()
    latest = [jobs.latest(db, kind, classroom_id) for kind in ("offer", "judge-again")]
    latest += [jobs.latest(db, "refresh", each.id) for each in alphabets]
    busy = {job.kind for job in latest if job and job.state in ("queued", "running")}
    error = next((job.error for job in latest if job and job.error), None)
    return ReviewWork(
        "offer" in busy, bool(busy - {"offer"}), error, any(history.is_held_back(db, each) for each in alphabets)
    )

"""How near a child's own letters have come to the teacher's, from what the worker measured after each session."""

from datetime import date

from sqlalchemy import false, select
from sqlalchemy.orm import Session

from inkcoach_school import school_days
from inkcoach_school.reports.counting import pairs
from inkcoach_school.reports.practice import AT_A_LETTER
from inkcoach_school.tables.learning import Measure
from inkcoach_school.tables.people import Child

_MEASURED = (Measure.traced == false()) & Measure.distance.is_not(None)


def _nearness(distance: float) -> float:
    """100 when her letter has the teacher's shape, and 0 when it has nothing of it."""
    return 100 * max(1 - distance, 0)


def nearness_by_day(db: Session, child: Child, alphabet_id: int, label: str) -> dict[date, float]:
    """At the end of each day."""
    hers = select(Measure.written_at, Measure.distance).filter_by(
        child_id=child.id, alphabet_id=alphabet_id, label=label
    )
    rows = db.execute(hers.where(_MEASURED).order_by(Measure.attempt_id.desc()).limit(AT_A_LETTER)).all()
    return {school_days.day_of(when, child.classroom): _nearness(distance or 0) for when, distance in reversed(rows)}


def first_and_latest_nearness(db: Session, child_id: int, alphabet_id: int) -> dict[str, tuple[float, float]]:
    """By each letter that she has written freely."""
    pair = pairs([child_id], alphabet_id)
    hers = select(Measure.distance).filter_by(child_id=child_id, alphabet_id=alphabet_id, label=pair.c.label)
    ends = (
        hers.where(_MEASURED).order_by(order).limit(1).scalar_subquery()
        for order in (Measure.attempt_id.asc(), Measure.attempt_id.desc())
    )
    rows = db.execute(select(pair.c.label, *ends))
    return {label: (_nearness(first), _nearness(last)) for label, first, last in rows if first is not None}

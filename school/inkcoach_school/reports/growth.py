"""How a child's writing changes over time, from what the worker has measured after each session."""

from datetime import date
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school.tables.learning import Measure


class DistanceDay(NamedTuple):
    day: date
    distance: float  # 0 when her letters have the teacher's shape; about 1 when they have nothing of it


class FluencyDay(NamedTuple):
    """Means over the day's letters."""

    day: date
    letters: int
    impulses: float
    pauses: float
    air_ms: float
    snr_db: float


def distances(
    db: Session, child_id: int, alphabet_id: int | None = None, label: str | None = None
) -> dict[str, list[DistanceDay]]:
    """By label, her own model's distance to the teacher's at the end of each day; by default in her last alphabet."""
    asked = {"child_id": child_id, "alphabet_id": alphabet_id, "label": label}
    measured = select(Measure.label, Measure.alphabet_id, Measure.written_at, Measure.distance)
    measured = measured.filter_by(**{name: value for name, value in asked.items() if value is not None})
    rows = db.execute(measured.order_by(Measure.attempt_id)).all()
    last_alphabet = {row.label: row.alphabet_id for row in rows if row.distance is not None}
    days: dict[str, dict[date, float]] = {label: {} for label in sorted(last_alphabet)}
    for row in rows:
        if row.distance is not None and row.alphabet_id == last_alphabet[row.label]:
            days[row.label][row.written_at.date()] = row.distance
    return {label: [DistanceDay(*each) for each in sorted(by_day.items())] for label, by_day in days.items()}


def fluency_by_day(db: Session, child_id: int, label: str | None = None) -> list[FluencyDay]:
    """Of the letters that she wrote freely; of traced ones while she has no others, since tracing is slower."""
    figures = (Measure.impulses, Measure.pauses, Measure.air_ms, Measure.snr_db)
    timed = select(Measure.traced, Measure.written_at, *figures).where(
        Measure.child_id == child_id, Measure.impulses.is_not(None), *([Measure.label == label] if label else [])
    )
    rows = db.execute(timed.order_by(Measure.written_at)).all()
    days = groupby([row for row in rows if not row.traced] or rows, lambda row: row.written_at.date())
    by_day = {day: [row[2:] for row in letters] for day, letters in days}
    return [FluencyDay(day, len(each), *map(fmean, zip(*each, strict=True))) for day, each in by_day.items()]

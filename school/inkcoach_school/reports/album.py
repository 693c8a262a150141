"""A child's album: her best try at each letter. It is read from her attempts, so it goes wherever they do."""

from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach_school.progression.copybook import thinned
from inkcoach_school.tables.work import IS_FREE, PASSED, Attempt

MOST_PAGES = 200  # two styles in both cases, with digits and accents


def pages(db: Session, child_id: int) -> list[dict[str, Any]]:
    """The newest first. Freehand is better than traced, and a letter cut out of a word is not used."""
    better = (IS_FREE.desc(), (Attempt.level == "very-good").desc(), Attempt.shape.desc(), Attempt.id.desc())
    rank = func.row_number().over(partition_by=(Attempt.alphabet_id, Attempt.label), order_by=better).label("rank")
    hers = select(Attempt.id, rank).filter_by(child_id=child_id, kind="letter", whole_uid=None).where(PASSED).subquery()
    best = select(Attempt.label, Attempt.lesson_id, Attempt.strokes).join(hers, hers.c.id == Attempt.id)
    found = db.execute(best.where(hers.c.rank == 1).order_by(Attempt.id.desc()).limit(MOST_PAGES))
    return [
        {"label": label, "lesson": lesson_id, "strokes": [thinned([point[:2] for point in each]) for each in strokes]}
        for label, lesson_id, strokes in found
    ]

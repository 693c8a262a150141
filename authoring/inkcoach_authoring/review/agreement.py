"""How often an alphabet's verdicts agreed with the teacher's decisions, before it learnt from them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.work import Attempt

SESSIONS = 20  # shown: most of a term's reviews

# She is asked about the shape alone, so a letter that failed only for its order or direction was called good.
_CALLED_GOOD = Attempt.passed | ((Attempt.shape >= PASS_MARK) & ~(Attempt.order & Attempt.direction))


class Agreement(NamedTuple):
    when: datetime
    agreed: int
    decided: int


def by_session(db: Session, alphabet_id: int) -> list[Agreement]:
    """The oldest first."""
    when = func.min(StoredSample.created_at)
    agreed = func.count().filter((StoredSample.role == "accepted") == _CALLED_GOOD)
    decisions = select(when, agreed, func.count()).join(Attempt, Attempt.id == StoredSample.attempt_id)
    decisions = decisions.where(
        StoredSample.alphabet_id == alphabet_id,
        StoredSample.role.in_(["accepted", "rejected"]),
        ~StoredSample.removed,
        StoredSample.session.is_not(None),
        Attempt.kind == "letter",
    )
    latest = decisions.group_by(StoredSample.session).order_by(func.min(StoredSample.id).desc()).limit(SESSIONS)
    return [Agreement(*row) for row in reversed(db.execute(latest).all())]

"""A form that several children share outlives the one whose ink stood for it."""

from collections.abc import Collection, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school import jobs
from inkcoach_school.helps import FREE
from inkcoach_school.tables.learning import Variant
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.work import Attempt


def hand_on(db: Session, classroom_id: int, attempt_ids: Collection[int]) -> list[str]:
    """Before these attempts are erased, let others stand for their forms. Gives the letters that lose a form."""
    going = set(attempt_ids)
    for variant in db.scalars(select(Variant).filter_by(classroom_id=classroom_id)).all():
        if variant.attempt_id in going and (heir := _heir(db, variant.attempt_ids, going)):
            variant.attempt_id = heir.id
    lost = []
    for form in db.scalars(select(StoredSample).where(StoredSample.role == "form", ~StoredSample.removed)).all():
        if form.attempt_id not in going:
            continue
        if heir := _heir(db, form.shared_by or [], going):
            successor = StoredSample.of(heir, "form")
            successor.shared_by, successor.waits_at, successor.approved = form.shared_by, form.waits_at, True
            db.add(successor)
            db.delete(form)
            jobs.enqueue(db, "refresh", form.alphabet_id)
        elif form.waits_at is None:
            lost.append(form.label)
    return lost


def _heir(db: Session, attempt_ids: Sequence[int], going: set[int]) -> Attempt | None:
    """The best of them that stays, and that was not traced."""
    staying = select(Attempt).where(Attempt.id.in_(set(attempt_ids) - going), Attempt.help.in_(FREE))
    return db.scalar(staying.order_by(Attempt.shape.desc(), Attempt.id).limit(1))

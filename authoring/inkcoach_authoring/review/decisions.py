"""A teacher's decisions on what she is offered: each corrects a child's verdict and teaches the alphabet.

Any teacher of the class may judge shapes. They pass the gate, and the alphabet's owner can roll them back. A form
changes what is right in all the owner's classes, so only she may accept one. Once she no longer teaches the class,
decisions still correct verdicts, but none of its ink enters her alphabet.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import select, update
from sqlalchemy.orm import Session, undefer

from inkcoach.ink.strokes import as_strokes
from inkcoach_authoring import stored_samples
from inkcoach_school import jobs, teachers
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.helps import FREE
from inkcoach_school.progression.marking import policy_of
from inkcoach_school.progression.overruling import overrule
from inkcoach_school.records import insert
from inkcoach_school.tables.learning import Offer, Variant
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import IS_DRAWING, Alphabet, StoredSample
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt

Decision: TypeAlias = Literal["accepted", "rejected"] | None  # None takes a decision back
VariantDecision: TypeAlias = Literal["accepted", "declined"] | None
FormStanding: TypeAlias = Literal["in-use", "waiting", "removed"]

LAST_PLACE = 1000  # for an attempt that a newer review displaced while she was looking at it


class Tile(NamedTuple):
    attempt: Attempt
    child: Child
    decision: str | None
    ductus_right: bool


class Grid(NamedTuple):
    alphabet: Alphabet
    label: str
    drawing: StoredSample | None
    tiles: list[Tile]


class Recurring(NamedTuple):
    variant: Variant
    alphabet: Alphabet
    drawing: StoredSample | None
    example: Attempt
    children: list[Child]
    standing: FormStanding  # of its form, if she accepted it


def grids(db: Session, classroom_id: int) -> list[Grid]:
    offered = select(Offer.decision, Attempt, Child).join(Attempt, Attempt.id == Offer.attempt_id).join(Child)
    offered = offered.where(Offer.classroom_id == classroom_id).order_by(Offer.place)
    letters: dict[tuple[int, str], list[Tile]] = {}
    for decision, attempt, child in db.execute(offered.options(undefer(Attempt.strokes))).all():
        tile = Tile(attempt, child, decision, _ductus_right(db, attempt))
        letters.setdefault((attempt.alphabet_id, attempt.label), []).append(tile)
    return [Grid(db.get_one(Alphabet, key[0]), key[1], _taught(db, *key), tiles) for key, tiles in letters.items()]


def recurring(db: Session, classroom_id: int) -> list[Recurring]:
    found = []
    for variant in db.scalars(select(Variant).filter_by(classroom_id=classroom_id, shown=True).order_by(Variant.id)):
        writers = select(Attempt.child_id).where(Attempt.id.in_(variant.attempt_ids))
        children = list(db.scalars(select(Child).where(Child.id.in_(writers)).order_by(Child.name)))
        alphabet, example = db.get_one(Alphabet, variant.alphabet_id), db.get_one(Attempt, variant.attempt_id)
        drawing = _taught(db, alphabet.id, variant.label)
        found.append(Recurring(variant, alphabet, drawing, example, children, _form_standing(db, variant)))
    return found


def learns_from(db: Session, alphabet: Alphabet, classroom_id: int) -> bool:
    return alphabet.teacher_id is None or teachers.teaches(db, alphabet.teacher_id, classroom_id)


def decide(db: Session, decisions: Mapping[Attempt, Decision]) -> None:
    """Judge the shapes of attempts. A shape that is accepted still fails if its order or direction is wrong."""
    for attempt in decisions:
        if attempt.kind != "letter" or attempt.help not in FREE:
            raise Refusal(N_("Only letters that a child wrote without tracing can teach an alphabet."))
        as_strokes(attempt.strokes)
    changed = [attempt for attempt, decision in decisions.items() if _decide(db, attempt, decision)]
    for classroom_id, alphabet_id, label in {(each.classroom_id, each.alphabet_id, each.label) for each in changed}:
        left = select(Offer).join(Attempt).where(Offer.classroom_id == classroom_id, Offer.decision.is_(None))
        left = left.where(Offer.alphabet_id == alphabet_id, Attempt.label == label)
        # The taps on one grid share a version; what she takes back goes at once.
        later = all(decisions.values()) and db.scalar(left.limit(1)) is not None
        jobs.enqueue(db, "refresh", alphabet_id, later=later)


def _decide(db: Session, attempt: Attempt, decision: Decision) -> bool:
    """False if that was her decision already, as when a tap is sent twice."""
    alphabet = db.get(Alphabet, attempt.alphabet_id)
    if alphabet is None:
        raise Refusal(N_("That alphabet has been deleted."))
    first = insert(db, Offer).values(
        attempt_id=attempt.id,
        classroom_id=attempt.classroom_id,
        alphabet_id=alphabet.id,
        place=LAST_PLACE,
        decision=decision,
    )
    decided = first.on_conflict_do_update(
        index_elements=["attempt_id"], set_={"decision": decision}, where=Offer.decision.is_distinct_from(decision)
    )
    if db.scalar(decided.returning(Offer.attempt_id)) is None:
        return False
    stored_samples.remove(db, (StoredSample.attempt_id == attempt.id) & (StoredSample.role != "form"))
    if decision and learns_from(db, alphabet, attempt.classroom_id):
        db.add(StoredSample.of(attempt, decision))
    passed = decision == "accepted" and _ductus_right(db, attempt)
    overrule(db, attempt, None if decision is None or passed == attempt.passed else passed)
    return True


def decide_variant(db: Session, variant: Variant, teacher_id: int, decision: VariantDecision) -> None:
    """Accepting makes its most typical attempt a form of the letter, and passes the attempts that follow it."""
    before = variant.decision
    if "accepted" in (before, decision) and db.get_one(Alphabet, variant.alphabet_id).teacher_id != teacher_id:
        raise Refusal(N_("Only the teacher who owns this alphabet can change its forms."))
    unchanged = update(Variant).where(Variant.id == variant.id, Variant.decision.is_not_distinct_from(before))
    if before == decision or db.scalar(unchanged.values(decision=decision).returning(Variant.id)) is None:
        return
    if "accepted" in (before, decision):
        stored_samples.remove(db, (StoredSample.attempt_id == variant.attempt_id) & (StoredSample.role == "form"))
        if decision == "accepted":
            form = StoredSample.of(db.get_one(Attempt, variant.attempt_id), "form")
            form.shared_by = variant.attempt_ids
            db.add(form)
        for attempt in db.scalars(select(Attempt).where(Attempt.id.in_(variant.attempt_ids))).all():
            overrule(db, attempt, True if decision == "accepted" else None)
        jobs.enqueue(db, "refresh", variant.alphabet_id)


def _ductus_right(db: Session, attempt: Attempt) -> bool:
    """As far as the lesson asked for it."""
    policy = policy_of(db.get_one(Lesson, attempt.lesson_id), "right")
    in_order = attempt.order or db.get_one(Alphabet, attempt.alphabet_id).joined
    return (in_order or not policy.enforces_order) and (attempt.direction or not policy.enforces_direction)


def _form_standing(db: Session, variant: Variant) -> FormStanding:
    form = db.scalar(select(StoredSample).filter_by(attempt_id=variant.attempt_id, role="form", removed=False))
    if form is None:
        return "removed"
    return "in-use" if form.waits_at is None else "waiting"


def _taught(db: Session, alphabet_id: int, label: str) -> StoredSample | None:
    drawings = select(StoredSample).filter_by(alphabet_id=alphabet_id, label=label).where(IS_DRAWING)
    return db.scalar(drawings.order_by(StoredSample.position, StoredSample.id).limit(1))

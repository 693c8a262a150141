"""After a session: choosing the few attempts from which the model would learn most, and the recurring variants."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TypeAlias

import numpy as np
from sqlalchemy import ColumnElement, Row, delete, select, update
from sqlalchemy.orm import Session, undefer

from inkcoach.errors import InkError
from inkcoach.grading.verdict import PASS_MARK
from inkcoach.ink.strokes import Array, as_strokes
from inkcoach.model import Model
from inkcoach_authoring.models import versions
from inkcoach_authoring.review import variants
from inkcoach_school import jobs, sessions
from inkcoach_school.records import insert
from inkcoach_school.tables.learning import OVERRULED_PLACE, Offer, Variant
from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.running import Job
from inkcoach_school.tables.work import IS_FREE, Attempt

# Three minutes: 48 shapes at 3 s each, and 3 variants at 12 s.
LETTERS = 6
GRID = 8
VARIANTS = 3
OVERRULED = 16  # verdicts carried over to the next review: she has judged them already, so one tap does for all
RECENT = 3000  # attempts looked at: a few sessions of a class of 30
CANDIDATES = 60  # of a letter, whose ink is looked at
KNOWN = 48  # of a letter's latest samples, that a candidate is compared with
WHOLLY_NEW = 0.5  # distance between descriptions: about that between two different letters of one family
SAME_INK = 0.02  # and below this, there is nothing to learn

Letter: TypeAlias = tuple[int, str]  # an alphabet's id and a label
Summary: TypeAlias = Row[int, int, str, float, bool]  # an attempt without its ink


def offer(db: Session, job: Job) -> bool:
    """Replace the class's review. What she has not yet decided competes with the new session's attempts."""
    classroom = db.get(Classroom, job.subject)
    done = sessions.bookmark(db, job.subject, job.kind)
    if classroom is None or classroom.settled_attempt_id <= done:
        return False
    recent, traced = _recent(db, classroom, IS_FREE), _recent(db, classroom, ~IS_FREE & ~Attempt.passed)
    undecided = set(db.scalars(select(Offer.attempt_id).filter_by(classroom_id=classroom.id, decision=None)))
    fresh = {letter: [row for row in rows if row.id > done or row.id in undecided] for letter, rows in recent.items()}
    model_of = cache(lambda alphabet_id: versions.model_in_force(db, alphabet_id))
    models = {key: model for key in fresh if (model := model_of(key[0])) and key[1] in model.labels}
    found: list[Variant] = []
    for letter in sorted(models, key=lambda each: -len(_failed(recent[each])))[:LETTERS]:
        if jobs.must_yield(db):
            return True
        failed = _with_ink(db, _failed(recent[letter])[:CANDIDATES] + traced[letter][:CANDIDATES])
        found += variants.find(models[letter], failed, _declined(db, classroom, letter))
    found = sorted(found, key=lambda variant: -len(variant.attempt_ids))[:VARIANTS]
    in_variants = {each for variant in found for each in variant.attempt_ids}
    doubtful = {}
    for letter in models:
        candidates = [row for row in fresh[letter] if row.id not in in_variants]
        doubtful[letter] = sorted(candidates, key=lambda row: (-_doubt(row), row.id))
    chosen: list[Attempt] = []
    for letter in sorted(models, key=lambda each: -sum(1 + _doubt(row) for row in doubtful[each][:GRID]))[:LETTERS]:
        if jobs.must_yield(db):
            return True
        chosen += _instructive(db, models[letter], letter, _with_ink(db, doubtful[letter][:CANDIDATES]))
    if sessions.move_bookmark(db, classroom.id, job.kind, done, classroom.settled_attempt_id):
        _replace(db, classroom, chosen, found)
    return False


def _recent(db: Session, classroom: Classroom, which: ColumnElement[bool]) -> dict[Letter, list[Summary]]:
    """Letters on which she has said nothing, the newest first."""
    rows = select(Attempt.id, Attempt.alphabet_id, Attempt.label, Attempt.shape, Attempt.passed).where(
        Attempt.classroom_id == classroom.id,
        Attempt.id <= classroom.settled_attempt_id,
        Attempt.kind == "letter",
        which,
        Attempt.overruled.is_(None),
        ~select(StoredSample.id).where(StoredSample.attempt_id == Attempt.id, ~StoredSample.removed).exists(),
    )
    letters: dict[Letter, list[Summary]] = defaultdict(list)
    for row in db.execute(rows.order_by(Attempt.id.desc()).limit(RECENT)):
        letters[row.alphabet_id, row.label].append(row)
    return letters


def _failed(rows: list[Summary]) -> list[Summary]:
    return [row for row in rows if not row.passed]


def _doubt(attempt: Summary | Attempt) -> float:
    """1 at the pass mark, 0 where the verdict was certain."""
    return float(1 - abs(attempt.shape - PASS_MARK) / PASS_MARK)


def _with_ink(db: Session, rows: Iterable[Summary]) -> list[Attempt]:
    """Less any that was cut out of a word with more points than a letter may have."""
    wanted = select(Attempt).where(Attempt.id.in_([row.id for row in rows])).options(undefer(Attempt.strokes))
    usable = []
    for attempt in db.scalars(wanted.order_by(Attempt.id)):
        with suppress(InkError):
            as_strokes(attempt.strokes)
            usable.append(attempt)
    return usable


def _declined(db: Session, classroom: Classroom, letter: Letter) -> set[str]:
    same = select(Variant.route).filter_by(classroom_id=classroom.id, alphabet_id=letter[0], label=letter[1])
    return set(db.scalars(same.where(Variant.decision == "declined")))


def _instructive(db: Session, model: Model, letter: Letter, candidates: list[Attempt]) -> list[Attempt]:
    """One at a time, the attempt that is nearest the pass mark and least like the samples and those already chosen."""
    if not candidates:
        return []
    samples = select(StoredSample.strokes).filter_by(alphabet_id=letter[0], label=letter[1], removed=False)
    latest = db.scalars(samples.order_by(StoredSample.id.desc()).limit(KNOWN))
    known = [*latest, *(form.strokes for form in model.forms(letter[1]))]
    described = np.array([model.describe(attempt.strokes) for attempt in candidates])
    novelty = np.min([_apart(described, model.describe(ink)) for ink in known], axis=0)
    doubt = np.array([_doubt(attempt) for attempt in candidates])
    chosen: list[Attempt] = []
    while len(chosen) < GRID and novelty.max() > SAME_INK:
        best = int(np.where(novelty > SAME_INK, doubt + np.minimum(novelty / WHOLLY_NEW, 1) / 2, -1).argmax())
        chosen.append(candidates[best])
        novelty = np.minimum(novelty, _apart(described, described[best]))
    return chosen


def _apart(rows: Array, one: Array) -> Array:
    distances: Array = np.linalg.norm(rows - one, axis=1)
    return distances


def _replace(db: Session, classroom: Classroom, chosen: list[Attempt], found: list[Variant]) -> None:
    overruled = select(Offer.attempt_id).filter_by(classroom_id=classroom.id, place=OVERRULED_PLACE, decision=None)
    staying = db.scalars(overruled.order_by(Offer.attempt_id.desc()).limit(OVERRULED)).all()
    db.execute(delete(Offer).where(Offer.classroom_id == classroom.id, Offer.attempt_id.not_in(staying)))
    hers = Variant.classroom_id == classroom.id
    db.execute(delete(Variant).where(hers, Variant.decision.is_distinct_from("declined")))
    db.execute(update(Variant).where(hers).values(shown=False))
    db.add_all(found)
    offers = [
        {"attempt_id": attempt.id, "classroom_id": classroom.id, "alphabet_id": attempt.alphabet_id, "place": place}
        for place, attempt in enumerate(chosen)
    ]
    if offers:
        db.execute(insert(db, Offer).values(offers).on_conflict_do_nothing())

"""One child's year: her progress, the strokes that she finds hard, and her attempts."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Date, func, select
from sqlalchemy.orm import Session, undefer

from inkcoach.features.codes import part_name
from inkcoach_school.reports.counting import count_of, recent
from inkcoach_school.reports.grid import Share
from inkcoach_school.tables.learning import Measure
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, PASSED, Attempt

if TYPE_CHECKING:
    from inkcoach.grading.letter import Form
    from inkcoach.model import Model

DAILY_UP_TO = timedelta(days=21)  # a longer story is told by the week
PAGE = 48  # attempts
STYLE_MEMORY = 50  # attempts in which she had the choice of a style


class Family(NamedTuple):
    name: str  # of `PART_NAMES`
    faults: int
    letters: int  # recent attempts at letters that have such a part


def periods(days: Collection[date]) -> dict[date, date]:
    """Each day's point on a chart: the day itself, or in a long story its Monday."""
    weekly = bool(days) and max(days) - min(days) > DAILY_UP_TO
    return {day: day - timedelta(days=day.weekday() * weekly) for day in days}


def progress(db: Session, child_id: int, label: str | None = None) -> dict[bool, dict[date, Share]]:
    """The share of her letters that were right, over time: under True the free ones, under False the traced."""
    day = func.date(Attempt.created_at, type_=Date)
    query = select(day, Attempt.help, count_of(PASSED), func.count(), count_of(IS_FREE))
    query = query.where(Attempt.child_id == child_id, Attempt.kind == "letter", *_of_letter(label))
    rows = db.execute(query.group_by(day, Attempt.help).order_by(day)).all()
    period_of = periods([row[0] for row in rows])
    found: dict[bool, dict[date, Share]] = {True: {}, False: {}}
    for when, _, right, written, free in rows:
        before = found[bool(free)].get(period_of[when], Share(0, 0))
        found[bool(free)][period_of[when]] = Share(before.right + right, before.out_of + written)
    return found


def hard_families(db: Session, child_id: int, alphabet_id: int, free: bool, model: "Model") -> list[Family]:
    """The kinds of stroke on which her recent attempts failed, the hardest first."""
    faults, letters = Counter[str](), Counter[str]()
    known = set(model.labels)
    last = recent(db, [child_id], alphabet_id, free).c
    for label, number, faulty, passed in db.execute(select(last.label, last.form, last.part_name, last.passed)):
        if label not in known:
            continue
        forms = model.forms(label)
        missed = {faulty} if faulty and not passed else set()
        faults.update(missed)
        letters.update(missed | _families(forms[number if number < len(forms) else 0]))
    found = [Family(name, count, letters[name]) for name, count in faults.items()]
    return sorted(found, key=lambda family: (-family.faults / family.letters, family.name))


@lru_cache(maxsize=1024)
def _families(form: "Form") -> frozenset[str]:
    size = float(np.ptp(np.concatenate([stroke[:, :2] for stroke in form.strokes]), axis=0).max())
    return frozenset(part_name(part.points, size) for part in form.parts if not part.optional)


def styles(db: Session, child: Child) -> list[tuple[str, int]]:
    """Of her latest free attempts in lessons that accept two alphabets, how many were in each."""
    choice = select(Lesson.id).where(Lesson.classroom_id == child.classroom_id, Lesson.second_alphabet_id.is_not(None))
    if not (lesson_ids := db.scalars(choice).all()):
        return []
    hers = select(Attempt.alphabet_id).where(Attempt.child_id == child.id, Attempt.lesson_id.in_(lesson_ids), IS_FREE)
    # What passes in neither style is in neither.
    latest = hers.where(Attempt.whole_uid.is_(None), PASSED).order_by(Attempt.id.desc()).limit(STYLE_MEMORY).subquery()
    named = select(Alphabet.name, func.count()).join(latest, latest.c.alphabet_id == Alphabet.id)
    return [(name, count) for name, count in db.execute(named.group_by(Alphabet.id).order_by(func.count().desc()))]


def attempts(
    db: Session,
    child_id: int,
    kinds: Collection[str],
    label: str | None = None,
    before: int | None = None,
    most: int = PAGE,
) -> list[Attempt]:
    """With their ink, the newest first."""
    # Adding 0 keeps the planner on her own index: by the table's order it would walk through everyone's attempts.
    ids = select(Attempt.id).where(Attempt.child_id == child_id, Attempt.kind.in_(kinds), *_of_letter(label))
    ids = ids.where(*([Attempt.id + 0 < before] if before else [])).order_by((Attempt.id + 0).desc()).limit(most)
    return sorted(with_ink(db, db.scalars(ids).all()).values(), key=lambda attempt: -attempt.id)


def with_ink(db: Session, ids: Collection[int], *more: Any) -> dict[int, Attempt]:
    inked = select(Attempt).where(Attempt.id.in_(ids)).options(*map(undefer, (Attempt.strokes, *more)))
    return {attempt.id: attempt for attempt in db.scalars(inked)}


def surroundings(db: Session, attempt: Attempt) -> dict[str, Alphabet | Attempt | Measure | None]:
    """Its alphabet, the word that it was cut out of, and what the worker measured."""
    whole = select(Attempt).filter_by(uid=attempt.whole_uid, child_id=attempt.child_id)
    return {
        "alphabet": db.get(Alphabet, attempt.alphabet_id),
        "whole": db.scalar(whole) if attempt.whole_uid else None,
        "measure": db.get(Measure, attempt.id),
    }


def _of_letter(label: str | None) -> list[ColumnElement[bool]]:
    return [Attempt.label == label] if label else []

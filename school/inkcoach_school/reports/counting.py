"""How every report counts: the teacher's word is the last, and traced writing is kept apart from free."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Select, Subquery, case, func, select, true
from sqlalchemy.orm import Session

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_school.lessons.kinds import PATTERNS
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import IS_DRAWING, Alphabet, StoredSample
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, PASSED, Attempt

# `furthest` is a child's free attempts at a letter or, while she has none, her traced ones.
Writing: TypeAlias = Literal["furthest", "free", "traced", "both"]

NO_END = 2**31 - 1
RECENT = 5  # attempts at a letter that show how she writes it now: about one session's worth

_APPROVED = Attempt.overruled.is_(True)
# A teacher who fails what the model passed does not say why, and the shape is what she can see.
SHAPE_RIGHT = _APPROVED | ((Attempt.shape >= PASS_MARK) & ~(Attempt.passed & Attempt.overruled.is_(False)))
ORDER_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.order)
DIRECTION_RIGHT = _APPROVED | (SHAPE_RIGHT & Attempt.direction)
# To pass what the model failed is to say that it is well enough made.
NOTED = case((_APPROVED & ~Attempt.passed, None), else_=Attempt.noted)
_COLUMNS = (
    Attempt.id, Attempt.child_id, Attempt.label, Attempt.form,
    Attempt.hint, Attempt.hint_part, Attempt.part_name,
    case((Attempt.hint == "other-letter", Attempt.written)).label("other"),
    PASSED.label("passed"), SHAPE_RIGHT.label("shape"),
    ORDER_RIGHT.label("order"), DIRECTION_RIGHT.label("direction"),
    NOTED.label("noted"), Attempt.lines.is_not(None).label("ruled"), IS_FREE.label("free"),
)  # fmt: skip


def count_of(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def pairs(child_ids: Collection[int], alphabet_id: int, *columns: ColumnElement[Any]) -> Subquery:
    """Each child's `id` with each `label` of the alphabet.

    Reports seek in the index once for each pair, so a long year costs no more than a short one.
    """
    drawn = select(StoredSample.label).where(StoredSample.alphabet_id == alphabet_id, IS_DRAWING).distinct().subquery()
    everyone = select(Child.id, drawn.c.label, *columns).join_from(Child, drawn, true())
    return everyone.where(Child.id.in_(child_ids)).subquery()


def attempts_at(pair: Subquery, alphabet_id: int, patterns: bool = False) -> Select[Any]:
    """The ids of that child's attempts at that letter. Patterns are only ever traced, so they are no one's need."""
    hers = select(Attempt.id).filter_by(child_id=pair.c.id, label=pair.c.label, alphabet_id=alphabet_id)
    return hers.where(Attempt.kind.in_(["letter", PATTERNS.exercise] if patterns else ["letter"])).correlate(pair)


def recent(
    db: Session,
    child_ids: Collection[int],
    alphabet_id: int,
    writing: Writing,
    before: Mapping[int, int] | None = None,
    patterns: bool = False,
) -> Subquery:
    """Each child's last few attempts at each letter. `before` gives, for some children, the first that is too late."""
    pair = pairs(child_ids, alphabet_id, *([case(before, value=Child.id, else_=NO_END).label("end")] if before else []))
    hers = attempts_at(pair, alphabet_id, patterns)
    if before:
        hers = hers.where(Attempt.id < pair.c.end)
    last = hers.where({"free": IS_FREE, "traced": ~IS_FREE}.get(writing, true()))
    if writing == "furthest":
        her_free = hers.where(IS_FREE).order_by(Attempt.id.desc()).limit(1).scalar_subquery()
        last = hers.where(IS_FREE | her_free.is_(None))
    newest_first = last.order_by(Attempt.id.desc())
    # Given any plain join, PostgreSQL reads the whole table; and SQLite has no LATERAL.
    if db.get_bind().dialect.name == "postgresql":
        lateral = newest_first.limit(RECENT).with_only_columns(*_COLUMNS).lateral()
        return select(lateral).join_from(pair, lateral, true()).subquery()
    since = func.coalesce(newest_first.offset(RECENT).limit(1).scalar_subquery(), 0)
    return last.with_only_columns(*_COLUMNS).where(Attempt.id > since).correlate(None).subquery()


def alphabets_used(db: Session, classroom_id: int) -> list[Alphabet]:
    """Those of the class's lessons, the one last written in first. The patterns, which spell nothing, come last."""
    set_with = select(Lesson.alphabet_id, Lesson.second_alphabet_id).filter_by(classroom_id=classroom_id).distinct()
    ids = {each for pair in db.execute(set_with) for each in pair if each}
    written = select(Attempt.alphabet_id).filter_by(classroom_id=classroom_id).order_by(Attempt.id.desc()).limit(1)
    last = db.scalar(written)
    used = db.scalars(select(Alphabet).where(Alphabet.id.in_(ids)))
    return sorted(used, key=lambda each: (each.starter == PATTERNS.starter, each.id != last, each.id))

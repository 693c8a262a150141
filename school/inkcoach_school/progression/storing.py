"""Keeping attempts and progress: each attempt once, and each step once, whichever process brings it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Executable, literal_column, select
from sqlalchemy.orm import Session

from inkcoach_school.progression.marking import Row
from inkcoach_school.progression.workbook import Asked, Bookmark
from inkcoach_school.records import insert
from inkcoach_school.tables.base import now
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt, Progress


class Entry(NamedTuple):
    """A marked attempt, ready to store."""

    rows: list[Row]
    progress: Row | None


class Receipt(NamedTuple):
    new: bool  # false for a repeat
    moved: bool  # false too when another tablet, or the teacher, took that step first


class Statements(NamedTuple):
    add: Executable
    step: Executable


_built: dict[str, Statements] = {}  # by dialect: building them takes longer than running them


def _statements(db: Session) -> Statements:
    dialect = db.get_bind().dialect.name
    if dialect not in _built:
        first = insert(db, Progress)
        step = first.on_conflict_do_update(
            index_elements=["child_id", "lesson_id"],
            set_={name: first.excluded[name] for name in ("step", "stuck", "done", "state")},
            where=Progress.step + literal_column("1") == first.excluded.step,
        )
        add = insert(db, Attempt).on_conflict_do_nothing(index_elements=["uid"])
        _built[dialect] = Statements(add.returning(Attempt.uid), step.returning(Progress.child_id, Progress.lesson_id))
    return _built[dialect]


def entry_of(
    uid: str, child: Child, asked: Asked, rows: list[Row], before: Bookmark | None, after: Bookmark | None
) -> Entry:
    shared = {
        "created_at": now(),
        "classroom_id": child.classroom_id,
        "child_id": child.id,
        "lesson_id": asked.lesson,
        "help": asked.help,
    }
    place = msgspec.to_builtins(before.place) if before and after else None
    whole = rows[0] | shared | {"uid": uid, "whole_uid": None, "place": place}
    cut_out = shared | {"whole_uid": uid, "place": None}
    letters = [row | cut_out | {"uid": _letter_uid(uid, k)} for k, row in enumerate(rows[1:])]
    return Entry([whole, *letters], progress_row(child.id, asked.lesson, after) if after else None)


def progress_row(child_id: int, lesson_id: int, bookmark: Bookmark) -> Row:
    step, place = bookmark
    state = msgspec.to_builtins(place)
    return {
        "child_id": child_id,
        "lesson_id": lesson_id,
        "step": step,
        "stuck": place.stuck,
        "done": place.done,
        "state": state,
    }


def store(db: Session, entries: list[Entry]) -> list[Receipt]:
    """A batch in two or three statements; the caller commits."""
    firsts = {entry.rows[0]["uid"]: entry for entry in reversed(entries)}
    unique = [entry for entry in entries if firsts[entry.rows[0]["uid"]] is entry]
    added = set(db.connection().execute(_statements(db).add, [entry.rows[0] for entry in unique]).scalars())
    new = [entry for entry in unique if entry.rows[0]["uid"] in added]
    if letters := [row for entry in new for row in entry.rows[1:]]:
        db.connection().execute(insert(db, Attempt), letters)
    moves = {(row["child_id"], row["lesson_id"]): row for _, row in reversed(new) if row}
    made = {id(moves[key]) for key in move(db, [moves[key] for key in sorted(moves)])}
    fresh = set(map(id, new))
    return [Receipt(id(entry) in fresh, id(entry.progress) in made) for entry in entries]


def move(db: Session, rows: list[Row]) -> list[tuple[int, int]]:
    """Take each step that follows the stored one. Gives the child and lesson of those taken."""
    if not rows:
        return []
    taken = db.connection().execute(_statements(db).step, rows)
    return [(child_id, lesson_id) for child_id, lesson_id in taken]


def stored_rows(db: Session, child_id: int, uid: str) -> list[Mapping[str, Any]]:
    """Her attempt and its letters; nothing if that uid is another child's."""
    rows: list[Mapping[str, Any]] = []
    hers = select(Attempt.__table__).filter_by(child_id=child_id)
    while row := db.execute(hers.filter_by(uid=_letter_uid(uid, len(rows) - 1) if rows else uid)).mappings().first():
        rows.append(dict(row))
        if rows[0]["kind"] in ("letter", "primitive"):
            break
    return rows


def _letter_uid(uid: str, position: int) -> str:
    return f"{uid}/{position}"

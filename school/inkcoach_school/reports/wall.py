"""What the wall shows of a class when it opens, before any live news."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach_school import children, school_days
from inkcoach_school.progression import storing, turns
from inkcoach_school.progression.marking import is_right, outcome_of
from inkcoach_school.reports import story
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Attempt

RECENT = 5  # verdicts on a tile
STANDING = ("stuck", "done", "had", "away")
VERDICT = ("uid", "kind", "label", "level", "passed", "shape", "order", "direction", "hint", "noted", "written")


def recent_ids(db: Session, classroom: Classroom) -> dict[int, list[int]]:
    """Each child's last attempts of today, the newest first. A word counts once."""
    morning = school_days.start_of(school_days.today(classroom), classroom)
    theirs = select(Attempt.id).filter_by(classroom_id=classroom.id).order_by(Attempt.id.desc())
    yesterdays_last = db.scalar(theirs.where(Attempt.created_at < morning).limit(1)) or 0
    todays = theirs.add_columns(Attempt.child_id).where(Attempt.id > yesterdays_last, Attempt.whole_uid.is_(None))
    recent: dict[int, list[int]] = {}
    for attempt_id, child_id in db.execute(todays):
        if len(recent.setdefault(child_id, [])) < RECENT:
            recent[child_id].append(attempt_id)
    return recent


def replays(db: Session, child: Child) -> list[dict[str, Any]]:
    attempts = story.with_ink(db, recent_ids(db, child.classroom).get(child.id, []))
    newest_first = sorted(attempts.values(), key=lambda attempt: -attempt.id)
    return [verdict | _inked(attempts[verdict["id"]]) for verdict in _as_ruled(db, newest_first)]


def snapshot(db: Session, classroom: Classroom, *, named: bool) -> dict[str, Any]:
    """Without `named` it is for the projector, and holds ink alone."""
    recent = recent_ids(db, classroom)
    listed = children.by_name(classroom.children) if named else classroom.children
    tiles: dict[int, dict[str, Any]] = {child.id: {"id": child.id} for child in listed}
    for last in story.with_ink(db, [ids[0] for ids in recent.values()]).values():
        tiles[last.child_id] |= _inked(last)
    if not named:
        return {"children": list(tiles.values())}
    for child in listed:
        tiles[child.id] |= {"name": child.name, "picture": child.picture, "verdicts": []}
    shown = select(Attempt).where(Attempt.id.in_([attempt_id for ids in recent.values() for attempt_id in ids]))
    attempts = db.scalars(shown.order_by(Attempt.id)).all()
    for attempt, verdict in zip(attempts, _as_ruled(db, attempts), strict=True):
        tiles[attempt.child_id]["verdicts"].append(verdict)
    standings = turns.standings(db, classroom)
    for place, each in enumerate(standings):
        tiles[each.child_id] |= {name: getattr(each, name) for name in STANDING} | {"turn": place}
    of_the_class = {"paused": classroom.paused, "turn_minutes": classroom.turn_minutes}
    return of_the_class | {"children": list(tiles.values()), "lesson": any(each.has_lesson for each in standings)}


def _as_ruled(db: Session, attempts: Sequence[Attempt]) -> list[dict[str, Any]]:
    """The teacher's word is the last, whether on an attempt or on one of its letters."""
    ruled = select(func.coalesce(Attempt.whole_uid, Attempt.uid)).where(Attempt.overruled.is_not(None))
    uids = set(db.scalars(ruled.where(Attempt.child_id.in_({each.child_id for each in attempts}))))
    verdicts = [verdict_of(each) | {"id": each.id} for each in attempts]
    for attempt, verdict in zip(attempts, verdicts, strict=True):
        if attempt.uid in uids and (rows := storing.stored_rows(db, attempt.child_id, attempt.uid)):
            outcome = outcome_of(rows)
            verdict |= {"level": outcome.level, "passed": outcome.passed, "overruled": outcome.level != attempt.level}
    return verdicts


def verdict_of(attempt: Attempt) -> dict[str, Any]:
    """As the wall shows it, live or from the records."""
    return {name: getattr(attempt, name) for name in VERDICT} | {"right": is_right(attempt)}


def _inked(attempt: Attempt) -> dict[str, Any]:
    return {"label": attempt.label, "strokes": attempt.strokes, "lines": attempt.lines}

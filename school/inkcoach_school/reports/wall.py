"""What the wall shows of a class when it opens, before any live news."""

from datetime import timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school.progression.marking import is_right
from inkcoach_school.reports import story
from inkcoach_school.tables.base import now
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.tables.work import Attempt, Progress

RECENT = 5  # verdicts on a tile
LOOK_BACK = 1500  # attempts of the class: a lesson's worth, so that a year's cost nothing more
TODAY = timedelta(hours=12)
VERDICT = ("uid", "kind", "label", "level", "passed", "shape", "order", "direction", "hint", "noted", "written")


def recent_ids(db: Session, classroom_id: int) -> dict[int, list[int]]:
    """Each child's last attempts of today, the newest first. A word counts once."""
    rows = select(Attempt.id, Attempt.child_id, Attempt.created_at, Attempt.whole_uid).filter_by(
        classroom_id=classroom_id
    )
    since = now() - TODAY
    recent: dict[int, list[int]] = {}
    for attempt_id, child_id, created_at, whole_uid in db.execute(rows.order_by(Attempt.id.desc()).limit(LOOK_BACK)):
        if whole_uid is None and created_at > since and len(recent.setdefault(child_id, [])) < RECENT:
            recent[child_id].append(attempt_id)
    return recent


def replays(db: Session, child: Child) -> list[dict[str, Any]]:
    attempts = story.with_ink(db, recent_ids(db, child.classroom_id).get(child.id, []))
    return [verdict_of(each) | _inked(each) | {"id": each.id} for _, each in sorted(attempts.items(), reverse=True)]


def snapshot(db: Session, classroom: Classroom, *, named: bool) -> dict[str, Any]:
    """Without `named` it is for the projector, and holds ink alone."""
    recent = recent_ids(db, classroom.id)
    tiles: dict[int, dict[str, Any]] = {child.id: {"id": child.id} for child in classroom.children}
    for last in story.with_ink(db, [ids[0] for ids in recent.values()]).values():
        tiles[last.child_id] |= _inked(last)
    if not named:
        return {"children": list(tiles.values())}
    for child in classroom.children:
        tiles[child.id] |= {"name": child.name, "picture": child.picture, "verdicts": [], "stuck": False, "done": False}
    shown = [attempt_id for ids in recent.values() for attempt_id in ids]
    for attempt in db.scalars(select(Attempt).where(Attempt.id.in_(shown)).order_by(Attempt.id)):
        tiles[attempt.child_id]["verdicts"].append(verdict_of(attempt) | {"id": attempt.id})
    at_work = select(Progress).join(Lesson).where(Lesson.classroom_id == classroom.id, Lesson.open)
    for progress in db.scalars(at_work.order_by(Progress.done.desc(), Lesson.id)):  # her current lesson comes last
        tiles[progress.child_id] |= {"stuck": progress.stuck, "done": progress.done}
    return {"children": list(tiles.values()), "paused": classroom.paused}


def verdict_of(attempt: Attempt) -> dict[str, Any]:
    """As the wall shows it, live or from the records."""
    return {name: getattr(attempt, name) for name in VERDICT} | {"right": is_right(attempt)}


def _inked(attempt: Attempt) -> dict[str, Any]:
    return {"label": attempt.label, "strokes": attempt.strokes, "lines": attempt.lines}

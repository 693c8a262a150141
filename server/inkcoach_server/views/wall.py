"""The live wall, its projector view, and what a teacher does from it."""

from typing import Any

import msgspec
from flask import Blueprint, flash, redirect, render_template, request
from flask_babel import gettext
from werkzeug import Response

from inkcoach_school import lessons, sessions
from inkcoach_school.changes import announce
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.reports import wall
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_server.context import db, tablet_url

blueprint = Blueprint("wall", __name__)


class Switch(msgspec.Struct):
    on: bool


class SentLetter(msgspec.Struct):
    label: str


def _lesson(classroom: Classroom) -> Lesson | None:
    """The newest open lesson, if it still has its alphabet."""
    return next((lesson for lesson in lessons.open_lessons(db(), classroom.id) if lesson.alphabet_id), None)


@blueprint.get("/classes/<int:classroom>/wall")
def show(classroom: Classroom) -> str:
    lesson = _lesson(classroom)
    return render_template(
        "wall/wall.html",
        classroom=classroom,
        lesson=lesson,
        labels=lessons.labels_of(db(), lesson.alphabet_id) if lesson and lesson.alphabet_id else [],
        join_url=tablet_url(f"/join/{classroom.pairing_key}"),
    )


@blueprint.get("/classes/<int:classroom>/projector")
def projector(classroom: Classroom) -> str:
    return render_template("wall/projector.html", classroom=classroom)


@blueprint.get("/children/<int:child>/recent")
def recent(child: Child) -> list[dict[str, Any]]:
    return wall.replays(db(), child)


@blueprint.post("/classes/<int:classroom>/pause")
def pause(classroom: Classroom) -> dict[str, bool]:
    classroom.paused = msgspec.json.decode(request.data, type=Switch).on
    announce(db(), "classroom", classroom.id)
    db().commit()
    return {"on": classroom.paused}


@blueprint.post("/classes/<int:classroom>/letter")
def send_letter(classroom: Classroom) -> dict[str, str]:
    """A lesson of one letter, after which each child goes back to her own."""
    label = msgspec.json.decode(request.data, type=SentLetter).label
    like = _lesson(classroom)
    if like is None:
        raise Refusal(N_("Set a lesson first."))
    lessons.interrupt(db(), like, db().get_one(Alphabet, like.alphabet_id), label)
    classroom.paused = False
    db().commit()
    return {"message": gettext("Every tablet now shows that letter.")}


@blueprint.post("/classes/<int:classroom>/end")
def end_session(classroom: Classroom) -> Response:
    sessions.end_session(db(), classroom)
    db().commit()
    flash(gettext("The session has ended."))
    return redirect(f"/classes/{classroom.id}/review", 303)

"""Attaching sounds and pictures to the letters and words of a class's lessons."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_school import lessons
from inkcoach_school.lessons import attachments
from inkcoach_school.lessons.kinds import KINDS
from inkcoach_school.tables.lessons import Attachment
from inkcoach_school.tables.people import Classroom
from inkcoach_server import access
from inkcoach_server.context import db

blueprint = Blueprint("attachments", __name__, url_prefix="/classes/<int:classroom>/lessons/attachments")


def _of(classroom: Classroom, number: object) -> Attachment:
    attachment = access.own(Attachment, number)
    return attachment if attachment.classroom_id == classroom.id else abort(404)


def _saved(classroom: Classroom) -> ResponseReturnValue:
    db().commit()
    flash(gettext("Saved."))
    return redirect(url_for(".listing", classroom=classroom), 303)


@blueprint.get("")
def listing(classroom: Classroom) -> str:
    open_now = lessons.open_lessons(db(), classroom.id)
    letters = {item for lesson in open_now if KINDS[lesson.kind].single for item in lesson.items}
    texts = attachments.by_text(db(), classroom.id)
    return render_template("desk/attachments.html", classroom=classroom, texts=texts, letters=letters)


@blueprint.post("/add")
def add(classroom: Classroom) -> ResponseReturnValue:
    media = attachments.recognise(request.files["file"].read())
    attachments.attach(db(), classroom.id, request.form["text"], media)
    return _saved(classroom)


@blueprint.post("/remove")
def remove(classroom: Classroom) -> ResponseReturnValue:
    attachments.remove(db(), _of(classroom, request.form["attachment"]))
    return _saved(classroom)


@blueprint.get("/<int:number>")
def content(classroom: Classroom, number: int) -> ResponseReturnValue:
    attachment = _of(classroom, number)
    answer = Response(attachment.content, mimetype=attachment.media_type)
    return answer.make_conditional(request, accept_ranges=True, complete_length=len(attachment.content))  # for Safari

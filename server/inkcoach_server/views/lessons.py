"""Setting, repeating and closing lessons."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from msgspec.json import decode
from werkzeug.datastructures import MultiDict

from inkcoach.errors import InkcoachError
from inkcoach_school import children, classes, lessons
from inkcoach_school.errors import Refusal
from inkcoach_school.lessons import kinds
from inkcoach_school.reports import next_lesson
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Classroom
from inkcoach_server.context import db
from inkcoach_server.languages import explain
from inkcoach_server.views.helpers.lesson_form import LessonForm, fields_of
from inkcoach_server.views.helpers.wording import letter_name

blueprint = Blueprint("lessons", __name__)

EARLIER = 10  # closed lessons on the page: two weeks of them

blueprint.add_app_template_filter(letter_name)
blueprint.add_app_template_global(kinds.of, "kind_of")


def _page(form: LessonForm) -> str:
    classroom = form.classroom
    return render_template(
        "desk/lessons.html",
        classroom=classroom,
        form=form,
        kinds=kinds.KINDS,
        suggestion=next_lesson.next_lesson(db(), classroom),
        groups=children.groups(classroom),
        current=[(lesson, lessons.finishers(db(), lesson)) for lesson in lessons.open_lessons(db(), classroom.id)],
        earlier=lessons.closed_lessons(db(), classroom.id, EARLIER),
    )


@blueprint.get("/classes/<int:classroom>/lessons")
def listing(classroom: Classroom) -> str:
    return _page(LessonForm.fresh(classroom, request.args))


@blueprint.get("/lessons/<int:lesson>/again")
def again(lesson: Lesson) -> str:
    form = LessonForm(db().get_one(Classroom, lesson.classroom_id), fields_of(lesson, whole=True))
    return _page(form.completed())


@blueprint.get("/classes/<int:classroom>/lessons/letters")
def letters(classroom: Classroom) -> str:
    """The part of the form that changes with the alphabet."""
    return render_template("desk/letters.html", form=LessonForm(classroom, request.args))


@blueprint.post("/classes/<int:classroom>/lessons/check")
def check(classroom: Classroom) -> dict[str, object]:
    """Asked while she types."""
    form = LessonForm(classroom, MultiDict(decode(request.get_data(), type=list[tuple[str, str]])))
    try:
        items = [letter_name(item) if form.kind.single else item for item in form.check()]
        return {"items": items, "warning": form.warning()}
    except (Refusal, InkcoachError) as refusal:
        return {"problem": explain(refusal)}


@blueprint.post("/classes/<int:classroom>/lessons")
def set_lesson(classroom: Classroom) -> ResponseReturnValue:
    form = LessonForm(classroom, request.form)
    try:
        warning = form.warning()
        form.set_lesson()
    except (Refusal, InkcoachError) as refusal:
        db().rollback()
        flash(explain(refusal), "error")
        return _page(LessonForm(classroom, request.form)), 400
    db().commit()
    flash(gettext("The lesson is set."))
    if warning:
        flash(warning, "warning")
    if form.kind.spoken:
        return redirect(url_for("attachments.listing", classroom=classroom), 303)
    ready = all(classes.readiness(db(), classroom))
    return redirect(f"/classes/{classroom.id}/wall" if ready else url_for(".listing", classroom=classroom), 303)


@blueprint.post("/lessons/<int:lesson>/close")
def close(lesson: Lesson) -> ResponseReturnValue:
    lessons.close(db(), lesson)
    db().commit()
    flash(gettext("The lesson is closed."))
    return redirect(url_for(".listing", classroom=lesson.classroom_id), 303)

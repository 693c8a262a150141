"""A class's children: the list, importing into it, and picture cards."""

import io

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale, gettext, ngettext

from inkcoach_school import children, rosters
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.pictures import PICTURES
from inkcoach_school.rosters import Entry
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_server.access import full_rights
from inkcoach_server.context import db
from inkcoach_server.languages import explain
from inkcoach_server.translations import LANGUAGES

blueprint = Blueprint("children", __name__)
blueprint.add_app_template_filter(children.by_name)

MAX_PREVIEW = 200  # lines: a year group's list, from which she picks her class


def _list(classroom: Classroom) -> str:
    groups, most = children.groups(classroom), children.MAX_CHILDREN
    return render_template("desk/children.html", classroom=classroom, groups=groups, most=most)


def _back(classroom: Classroom) -> ResponseReturnValue:
    return redirect(url_for(".listing", classroom=classroom), 303)


def _refuse(refusal: Refusal) -> None:
    db().rollback()
    flash(explain(refusal), "error")


def _typed(row: object) -> Entry:
    """One line of the list or of a preview. A preview leaves out what its file did not say."""
    name, group, hand = (request.form.get(f"{field}-{row}") for field in Entry._fields)
    return Entry(name or "", group, hand or None)


def _state(classroom: Classroom) -> str:
    return " ".join(str(child.id) for child in classroom.children)


def _preview(classroom: Classroom, lines: list[tuple[Entry, Child | None, str]]) -> str:
    return render_template("desk/preview.html", classroom=classroom, lines=lines, state=_state(classroom))


@blueprint.get("/classes/<int:classroom>/children")
def listing(classroom: Classroom) -> str:
    return _list(classroom)


@blueprint.post("/classes/<int:classroom>/children")
def save(classroom: Classroom) -> ResponseReturnValue:
    try:
        for child in children.lock(db(), classroom):
            if f"name-{child.id}" in request.form:
                children.describe(child, _typed(child.id))
    except Refusal as refusal:
        _refuse(refusal)
        return _list(classroom), 400
    db().commit()
    flash(gettext("Saved."))
    return _back(classroom)


@blueprint.post("/classes/<int:classroom>/children/preview")
def preview(classroom: Classroom) -> ResponseReturnValue:
    try:
        if file := request.files.get("file"):
            entries = rosters.read(file.read(rosters.MAX_BYTES + 1), LANGUAGES[str(get_locale())].code_pages)
        else:
            entries = rosters.read_text(request.form.get("names", ""))
        if len(entries) > MAX_PREVIEW:
            children.check_room(len(entries))
    except Refusal as refusal:
        _refuse(refusal)
        return _list(classroom), 400
    known = children.matches(classroom.children, entries)
    lines = [(entry, child, str(child.id) if child else "add") for entry, child in zip(entries, known, strict=True)]
    return _preview(classroom, lines)


@blueprint.post("/classes/<int:classroom>/children/import")
def take_in(classroom: Classroom) -> ResponseReturnValue:
    present = {str(child.id): child for child in children.lock(db(), classroom)}
    choices = request.form.getlist("choice")[:MAX_PREVIEW]
    lines = [(_typed(row), present.get(choice), choice) for row, choice in enumerate(choices)]
    newcomers = [entry for entry, _, choice in lines if choice == "add"]
    if request.form.get("state") != _state(classroom):  # a second click on the button, most often
        _refuse(Refusal(N_("The class has changed since that preview. Check the list below.")))
        return _back(classroom)
    try:
        for entry, child, _ in lines:
            if child:
                children.describe(child, entry._replace(name=child.name))
        children.add(db(), classroom, newcomers)
    except Refusal as refusal:
        _refuse(refusal)
        return _preview(classroom, lines), 400
    db().commit()
    count = len(newcomers)
    flash(ngettext("%(num)d child added.", "%(num)d children added.", count) if count else gettext("Nobody is new."))
    return _back(classroom)


@blueprint.get("/classes/<int:classroom>/children.csv")
@full_rights
def download(classroom: Classroom) -> ResponseReturnValue:
    content = io.BytesIO(children.as_csv(classroom.children))
    return send_file(content, "text/csv", as_attachment=True, download_name=f"{classroom.name}.csv")


@blueprint.get("/classes/<int:classroom>/children/cards")
def cards(classroom: Classroom) -> str:
    return render_template("desk/cards.html", classroom=classroom)


@blueprint.get("/children/<int:child>/card")
def card(child: Child) -> str:
    holders = dict.fromkeys(PICTURES) | {each.picture: each for each in child.classroom.children}
    return render_template("desk/child.html", classroom=child.classroom, child=child, holders=holders)


@blueprint.post("/children/<int:child>/picture")
def give_picture(child: Child) -> ResponseReturnValue:
    children.give_picture(db(), child, request.form["picture"])
    db().commit()
    flash(gettext("Saved."))
    return _back(child.classroom)

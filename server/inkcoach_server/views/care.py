"""Care of data: exports, erasure, the new year and retention."""

from collections.abc import Iterator

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_school import erasure, export, retention
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.tables.people import Child, Classroom
from inkcoach_school.typed import tidy
from inkcoach_server.access import full_rights
from inkcoach_server.context import db, hub
from inkcoach_server.languages import explain
from inkcoach_server.views.class_settings import saved

blueprint = Blueprint("care", __name__)
blueprint.add_app_template_global(retention.is_waiting, "retention_waits")


def _download(pieces: Iterator[bytes], name: str) -> Response:
    return Response(pieces, mimetype="application/zip", headers={"Content-Disposition": f"attachment; filename={name}"})


def _confirm(name: str) -> None:
    if tidy(request.form.get("confirm", "")).casefold() != name.casefold():
        raise Refusal(N_("Nothing was erased. To confirm, type %(name)s."), name=name)


@blueprint.get("/children/<int:child>/export.zip")
@full_rights
def export_child(child: Child) -> Response:
    return _download(export.of_child(hub().records, child), f"inkcoach-child-{child.id}.zip")


@blueprint.get("/classes/<int:classroom>/export.zip")
@full_rights
def export_class(classroom: Classroom) -> Response:
    return _download(export.of_class(hub().records, classroom), f"inkcoach-class-{classroom.id}.zip")


@blueprint.post("/children/<int:child>/erase")
@full_rights
def erase_child(child: Child) -> ResponseReturnValue:
    _confirm(child.name)
    classroom = child.classroom
    erasure.erase_children(db(), classroom, [child.id])
    flash(gettext("The child and all their writing are erased. Backups that you made earlier still hold them."))
    return redirect(url_for("children.listing", classroom=classroom), 303)


@blueprint.post("/classes/<int:classroom>/erase")
@full_rights
def erase_class(classroom: Classroom) -> ResponseReturnValue:
    _confirm(classroom.name)
    erasure.close_class(db(), classroom)
    db().commit()
    flash(gettext("The class is closed and is being erased. Backups that you made earlier still hold it."))
    return redirect("/", 303)


@blueprint.route("/classes/<int:classroom>/settings/new-year", methods=["GET", "POST"])
@full_rights
def new_year(classroom: Classroom) -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("desk/new_year.html", classroom=classroom)
    leavers = [child.id for child in classroom.children if str(child.id) in request.form.getlist("leaver")]
    try:
        if leavers:
            _confirm(classroom.name)
        erasure.start_year(db(), classroom, request.form["name"], leavers)
    except Refusal as refusal:
        flash(explain(refusal), "error")
        return render_template("desk/new_year.html", classroom=classroom), 400
    flash(gettext("The class is ready for the new year. Add the newcomers."))
    return redirect(url_for("children.listing", classroom=classroom), 303)


@blueprint.post("/classes/<int:classroom>/settings/retention")
@full_rights
def set_retention(classroom: Classroom) -> ResponseReturnValue:
    days = request.form["days"]
    retention.set_period(classroom, request.form.get("days", -1, int) if days else None)
    warning = gettext("Saved. In an hour, older writing begins to be erased for good.")
    return saved(classroom, warning if days else gettext("Saved."))

"""Backing up and restoring, on a laptop."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import format_date, gettext
from flask_login import current_user

from inkcoach_school import backup, teachers
from inkcoach_school.backup import archive, kept, last, pending
from inkcoach_school.errors import Refusal
from inkcoach_server import access, laptop, running
from inkcoach_server.access import at_the_laptop, for_the_keeper, public
from inkcoach_server.context import db, hub
from inkcoach_server.greeting import teachers_link
from inkcoach_server.languages import explain

blueprint = Blueprint("backup", __name__, url_prefix="/backup")

DUE = timedelta(days=14)  # a fortnight's writing is as much as anyone would care to lose


class State(NamedTuple):
    on_a_laptop: bool
    last: datetime | None
    is_due: bool
    replaced: list[kept.Kept]


@blueprint.app_template_global()
def backup_state() -> State:
    made = last.made(hub().settings)
    return State(laptop.is_one(), made, made is None or datetime.now(UTC) - made > DUE, kept.listed(hub().settings))


@blueprint.get("")
@public
def page() -> ResponseReturnValue:
    """On a new laptop it comes before any account."""
    is_keeper = access.is_keeper()
    if not (is_keeper or current_user.is_authenticated):
        return redirect(url_for("accounts.sign_in"))
    return render_template("backup/backup.html", is_keeper=is_keeper, first=teachers.first(db()))


@blueprint.post("/download")
@for_the_keeper
def download() -> Response:
    pieces = backup.pieces(hub().settings)
    next(pieces)
    name = f"inkcoach-{format_date(datetime.now(UTC), 'yyyy-MM-dd')}{archive.ENDING}"
    # Not called a ZIP, which Safari would take apart.
    answer = Response(pieces, mimetype="application/octet-stream")
    answer.headers["Content-Disposition"] = f"attachment; filename={name}"
    return answer


@blueprint.post("/piece")
@for_the_keeper
def receive() -> ResponseReturnValue:
    """A backup may be far larger than any one request."""
    pending.receive(hub().settings, request.args.get("offset", -1, int), request.get_data())
    return {}


@blueprint.post("/look")
@for_the_keeper
def look() -> str:
    ticket, contents = pending.look(hub().settings)
    return render_template("backup/confirm.html", ticket=ticket, contents=contents, first=teachers.first(db()))


@blueprint.post("/cancel")
@for_the_keeper
def cancel() -> ResponseReturnValue:
    pending.forget(hub().settings)
    return redirect(url_for(".page"), 303)


@blueprint.post("/restore")
@for_the_keeper
def restore() -> ResponseReturnValue:
    pending.confirm(hub().settings, request.args.get("ticket", ""))
    running.ask_for_restart(hub().settings.folder)
    return {}


@blueprint.get("/restored")
@at_the_laptop
def restored() -> ResponseReturnValue:
    """Her page asks until the restore has been tried, and then comes here itself."""
    outcome = pending.outcome(hub().settings, request.args.get("ticket", ""))
    if not access.wants_page():
        return {"over": outcome is not None}
    if outcome is None:
        return redirect("/")
    if outcome.made is None:
        flash(explain(Refusal(outcome.refusal, **outcome.values)), "error")
        return redirect(url_for(".page"))
    session.clear()
    text = gettext("The backup of %(date)s is restored. Sign in with the password that you had then.")
    flash(text % {"date": format_date(outcome.made, "long")})
    flash(
        gettext(
            "Children who were erased since then are back, and so are revoked tablets. Erase and revoke them again."
        ),
        "warning",
    )
    if teachers.first(db()):
        return redirect(url_for("accounts.sign_in"))
    return redirect(teachers_link(hub().records, "", on_a_laptop=True))


def _chosen() -> kept.Kept:
    by_name = {each.path.name: each for each in kept.listed(hub().settings)}
    return by_name.get(request.form["name"]) or abort(404)


@blueprint.post("/replaced/look")
@for_the_keeper
def look_at_replaced() -> str:
    pending.receive_file(hub().settings, _chosen().path)
    return look()


@blueprint.post("/replaced/delete")
@for_the_keeper
def delete_replaced() -> ResponseReturnValue:
    _chosen().path.unlink()
    return redirect(url_for(".page"), 303)

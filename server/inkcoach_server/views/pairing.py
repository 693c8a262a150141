"""Pairing a class tablet, by the class QR code or a short code."""

from flask import Blueprint, abort, flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_school import keys
from inkcoach_server import access
from inkcoach_server.access import limiter, public
from inkcoach_server.context import db

blueprint = Blueprint("pairing", __name__)

COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow


def _pair(classroom_id: int) -> ResponseReturnValue:
    answer = redirect("/tablet", 303)
    if not access.has_full_rights():
        session.clear()  # a teacher's tablet that is handed to children must not stay hers
    paired = access.tablet()
    if paired is None or paired.classroom_id != classroom_id:
        secret = keys.pair_tablet(db(), classroom_id)
        db().commit()
        answer.set_cookie(
            access.TABLET_COOKIE, secret, COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure
        )
    return answer


@blueprint.get("/join/<key>")
@public
def scan(key: str) -> ResponseReturnValue:
    classroom_id = keys.find_classroom(db(), key)
    if classroom_id is None:
        abort(410, gettext("This class code is no longer in use. Ask the teacher for the new one."))
    return _pair(classroom_id)


@blueprint.route("/join", methods=["GET", "POST"])
@public
@limiter.limit("10/minute", methods=["POST"], deduct_when=lambda answer: answer.status_code == 400)
def enter_code() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("accounts/join.html")
    ticket = keys.find_ticket(db(), "".join(filter(str.isdecimal, request.form["code"])), "pairing-code")
    if ticket and ticket.classroom_id:
        return _pair(ticket.classroom_id)
    flash(gettext("That code is wrong or has expired."), "error")
    return render_template("accounts/join.html"), 400

"""The review after a session, and overruling a verdict."""

from typing import Annotated

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from sqlalchemy import select

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_authoring.models import history
from inkcoach_authoring.review import decisions
from inkcoach_school import jobs, leases, sessions
from inkcoach_school.progression.overruling import overrule
from inkcoach_school.tables.learning import Offer, Variant
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from inkcoach_server import access
from inkcoach_server.context import db

blueprint = Blueprint("review", __name__)

Decisions = Annotated[dict[int, decisions.Decision], msgspec.Meta(max_length=32)]  # by attempt; a grid has eight
OVERRULINGS = {"yes": True, "no": False, "model": None}


@blueprint.get("/classes/<int:classroom>/review")
def page(classroom: Classroom) -> ResponseReturnValue:
    state = _state(classroom)  # before the offers: if they land in between, the page reloads once too often, not never
    grids = decisions.grids(db(), classroom.id)
    return render_template(
        "review/review.html",
        classroom=classroom,
        state=state,
        grids=grids,
        recurring=decisions.recurring(db(), classroom.id),
        running=sessions.is_running(db(), classroom.id),
        learning={grid.alphabet for grid in grids if decisions.learns_from(db(), grid.alphabet, classroom.id)},
        teacher=access.teacher(),
        pass_mark=PASS_MARK,
    )


@blueprint.get("/classes/<int:classroom>/review/state")
def state(classroom: Classroom) -> ResponseReturnValue:
    return _state(classroom)


def _state(classroom: Classroom) -> dict[str, str | bool]:
    """What the worker is doing for this review, in words."""
    ids = [select(table.alphabet_id).where(table.classroom_id == classroom.id) for table in (Offer, Variant)]
    alphabets = db().scalars(select(Alphabet).where(Alphabet.id.in_(ids[0].union(ids[1])))).all()
    offer = jobs.latest(db(), "offer", classroom.id)
    latest = list(filter(None, [offer, *(jobs.latest(db(), "refresh", each.id) for each in alphabets)]))
    busy = [job for job in latest if job.state in ("queued", "running")]
    kind, text = "", ""
    if busy and not leases.is_held(db(), leases.WORKER):
        kind, text = "warning", gettext("The worker is not running. Your decisions are kept until it is.")
    elif offer in busy:
        text = gettext("Choosing what to review…")
    elif busy:
        text = gettext("The alphabet is learning…")
    elif errors := [job.error for job in latest if job.error]:
        kind, text = "error", gettext(errors[0])
    elif any(history.is_held_back(db(), each) for each in alphabets):
        kind, text = "warning", gettext("Some decisions were held back. The alphabet’s versions say why.")
    return {"kind": kind, "text": text, "choosing": offer in busy}


@blueprint.post("/classes/<int:classroom>/review/begin")
def begin(classroom: Classroom) -> ResponseReturnValue:
    sessions.end_session(db(), classroom)
    db().commit()
    return redirect(url_for(".page", classroom=classroom), 303)


@blueprint.post("/classes/<int:classroom>/review/decisions")
def decide(classroom: Classroom) -> ResponseReturnValue:
    asked: dict[int, decisions.Decision] = msgspec.json.decode(request.get_data(), type=Decisions)
    decided = {access.own(Attempt, attempt_id): decision for attempt_id, decision in asked.items()}
    if any(attempt.classroom_id != classroom.id for attempt in decided):
        abort(404)
    decisions.decide(db(), decided)
    db().commit()
    return {"waiting": sessions.waiting_for_review(db(), classroom.id)}


@blueprint.post("/classes/<int:classroom>/review/variants/<int:variant_id>")
def decide_variant(classroom: Classroom, variant_id: int) -> ResponseReturnValue:
    variant = access.own(Variant, variant_id)
    if variant.classroom_id != classroom.id:
        abort(404)
    decision = msgspec.convert(request.form.get("decision") or None, decisions.VariantDecision)
    decisions.decide_variant(db(), variant, access.teacher().id, decision)
    db().commit()
    return redirect(url_for(".page", classroom=classroom, _anchor=f"variant-{variant.id}"), 303)


@blueprint.post("/attempts/<int:attempt>/overrule")
def overrule_verdict(attempt: Attempt) -> ResponseReturnValue:
    """It changes the child's progress alone: only the review teaches the alphabet."""
    if request.form.get("passed") not in OVERRULINGS:
        abort(400)
    overrule(db(), attempt, OVERRULINGS[request.form["passed"]])
    db().commit()
    return redirect(f"/attempts/{attempt.id}", 303)

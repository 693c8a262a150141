"""A class's reports: who writes what, who shares an error, and the pages to print."""

from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_school import lessons, school_days
from inkcoach_school.lessons.kinds import KINDS
from inkcoach_school.reports import counting, export, faults, grid, parents, sheets, story
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt
from inkcoach_server import access
from inkcoach_server.access import full_rights
from inkcoach_server.context import db, hub
from inkcoach_server.views.helpers.wording import letter_name

if TYPE_CHECKING:
    from inkcoach.model import Model

blueprint = Blueprint("reports", __name__, url_prefix="/classes/<int:classroom>")

MOST_GROUPS = 6  # more than a teacher takes aside in a day


def chosen_alphabet(among: list[Alphabet]) -> Alphabet | None:
    """The one asked for, or else the first."""
    if "alphabet" not in request.values:
        return among[0] if among else None
    return next((each for each in among if each.id == request.values.get("alphabet", type=int)), None) or abort(404)


def chosen_tallies(child_ids: list[int], alphabet: Alphabet) -> tuple[bool, dict[int, dict[str, grid.Tally]]]:
    """Of free writing, unless she asks for traced or there is no other yet. True comes first if they are of free."""
    asked = request.args.get("writing")
    if asked != "traced":
        found = grid.tallies(db(), child_ids, alphabet.id, free=True)
        if asked == "free" or any(found.values()):
            return True, found
    return False, grid.tallies(db(), child_ids, alphabet.id, free=False)


def with_examples(groups: list[faults.ErrorGroup]) -> list[tuple[faults.ErrorGroup, Attempt, str | None]]:
    """Each group, its latest attempt, and the way in which that went wrong."""
    examples = story.with_ink(db(), [group.attempt_id for group in groups], Attempt.hint_path)
    return [(group, each, faults.wrong_way(each)) for group in groups if (each := examples.get(group.attempt_id))]


def model_of(alphabet_id: int) -> "Model | None":
    in_force = hub().models.in_force(db(), alphabet_id)
    return in_force.model if in_force else None


@blueprint.get("/reports")
def overview(classroom: Classroom) -> str:
    used = counting.alphabets_used(db(), classroom.id)
    alphabet = chosen_alphabet(used)
    if alphabet is None:
        return render_template("reports/class.html", classroom=classroom)
    children = {child.id: child for child in classroom.children}
    free, tallies = chosen_tallies(list(children), alphabet)
    written = {label for hers in tallies.values() for label in hers}
    groups = faults.error_groups(db(), children, alphabet.id)[:MOST_GROUPS]
    open_now = lessons.open_lessons(db(), classroom.id)
    criterion = request.args.get("criterion")
    return render_template(
        "reports/class.html",
        classroom=classroom,
        children=children,
        alphabets=used,
        alphabet=alphabet,
        free=free,
        criterion=criterion if criterion in grid.CRITERIA else "all",
        labels=[label for label in lessons.labels_of(db(), alphabet.id) if label in written],
        tallies=tallies,
        recent=counting.RECENT,
        groups=with_examples(groups),
        given=[each for each in groups if faults.given_lesson(open_now, alphabet.id, each.label, each.child_ids)],
    )


@blueprint.post("/reports/lesson")
def give_lesson(classroom: Classroom) -> ResponseReturnValue:
    alphabet = chosen_alphabet(counting.alphabets_used(db(), classroom.id)) or abort(404)
    label = request.form["letter"]
    child_ids = set(request.form.getlist("child", type=int))
    faults.give_lesson(db(), classroom, alphabet, label, child_ids, request.form.get("error", ""))
    db().commit()
    flash(gettext("Their next lesson is on “%(letter)s”.", letter=letter_name(label)))
    return redirect(url_for(".overview", classroom=classroom, alphabet=alphabet), 303)


@blueprint.get("/reports/results.csv")
@full_rights
def results(classroom: Classroom) -> Response:
    headers = {"Content-Disposition": f"attachment; filename=results-{classroom.id}-{school_days.today(classroom)}.csv"}
    return Response(export.results(hub().records, classroom.id), headers=headers, mimetype="text/csv")


@blueprint.get("/reports/parents")
def for_parents(classroom: Classroom) -> str:
    pages = parents.pages(db(), classroom.children)
    return render_template("reports/parents.html", classroom=classroom, pages=pages)


@blueprint.get("/reports/sheets")
def practice_sheets(classroom: Classroom) -> str:
    latest = lessons.latest(db(), classroom.id)
    usable = lessons.usable_alphabets(db(), classroom.id, access.teacher().id)
    alphabet = chosen_alphabet(sorted(usable, key=lambda each: not latest or each.id != latest.alphabet_id))
    model = model_of(alphabet.id) if alphabet else None
    suggested = latest.items if latest and not KINDS[latest.kind].solve else model.labels if model else []
    shown = {label: letter_name(label) for label in (model.labels if model else ())}
    meant = {name: label for label, name in shown.items()}
    typed = [meant.get(text, text) for text in sheets.checked_texts(request.args.get("text", ""))]
    texts = typed if "text" in request.args else suggested[: sheets.MAX_ROWS]
    names = [child.name for child in classroom.children] if "names" in request.args else []
    rows = sheets.rows(model, [*texts, *names]) if model else {}
    return render_template(
        "reports/sheets.html",
        classroom=classroom,
        alphabets=usable,
        alphabet=alphabet,
        texts=texts,
        shown={text: shown.get(text, text) for text in texts},
        names=names,
        rows=rows,
        unwritable=[text for text in dict.fromkeys([*texts, *names]) if text not in rows],
    )

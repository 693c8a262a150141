"""One child's reports, and one attempt."""

from typing import Any

from flask import Blueprint, render_template, request

from inkcoach.grading.verdict import PASS_MARK
from inkcoach_authoring.review import replays
from inkcoach_school import lessons
from inkcoach_school.lessons import kinds
from inkcoach_school.plain_text import tidy
from inkcoach_school.reports import counting, faults, growth, parents, sheets, story
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt
from inkcoach_server import access
from inkcoach_server.context import db
from inkcoach_server.views.helpers import charts
from inkcoach_server.views.helpers.wording import explain_hint
from inkcoach_server.views.reports import MOST_GROUPS, chosen_alphabet, chosen_tallies, model_of, with_examples

blueprint = Blueprint("child_reports", __name__)
blueprint.add_app_template_global(charts.plot)

KINDS = {"all": list(kinds.EXERCISES), "answers": [name for name, kind in kinds.EXERCISES.items() if kind.read]}
GLIMPSE = 8  # attempts of a kind on her page, before "see all"


def _trends(child: Child, alphabet_id: int | None, label: str | None) -> dict[str, Any]:
    fluency = growth.fluency_by_day(db(), child.id, label)
    shares = story.progress(db(), child.id, label)
    distances = growth.distances(db(), child.id, alphabet_id, label)
    return {
        "progress": [{day: 100 * right / of for day, (right, of) in shares[free].items()} for free in (True, False)],
        "fluency": fluency[-1] if fluency else None,
        "impulses": charts.by_period((each.day, each.impulses) for each in fluency),
        "pauses": charts.by_period((each.day, each.pauses) for each in fluency),
        "nearness": {
            letter: charts.by_period((day, 100 * max(1 - distance, 0)) for day, distance in days)
            for letter, days in distances.items()
        },
    }


@blueprint.get("/children/<int:child>")
def overview(child: Child) -> str:
    used = counting.alphabets_used(db(), child.classroom_id)
    letters: dict[str, Any] = {}
    if alphabet := chosen_alphabet(used):
        free, tallies = chosen_tallies([child.id], alphabet)
        hers, model = tallies[child.id], model_of(alphabet.id)
        letters = {
            "free": free,
            "tallies": {label: hers[label] for label in lessons.labels_of(db(), alphabet.id) if label in hers},
            "groups": with_examples(faults.error_groups(db(), [child.id], alphabet.id)[:MOST_GROUPS]),
            "families": story.hard_families(db(), child.id, alphabet.id, free, model) if model else [],
        }
    return render_template(
        "reports/child.html",
        classroom=child.classroom,
        child=child,
        alphabets=used,
        alphabet=alphabet,
        recent=counting.RECENT,
        styles=story.styles(db(), child),
        latest=story.attempts(db(), child.id, KINDS["all"], most=GLIMPSE),
        answers=story.attempts(db(), child.id, KINDS["answers"], most=GLIMPSE),
        **letters,
        **_trends(child, alphabet.id if alphabet else None, None),
    )


@blueprint.get("/children/<int:child>/attempts")
def attempts(child: Child) -> str:
    label = tidy(request.args.get("letter", "")) or None
    before = min(max(request.args.get("before", 0, type=int), 0), access.MAX_ID)
    found = story.attempts(db(), child.id, KINDS.get(request.args.get("show", ""), KINDS["all"]), label, before)
    return render_template(
        "reports/attempts.html",
        classroom=child.classroom,
        child=child,
        label=label,
        attempts=found,
        more=len(found) == story.PAGE,
        **(_trends(child, None, label) if label and not before else {}),
    )


@blueprint.get("/children/<int:child>/parents")
def for_parents(child: Child) -> str:
    pages = parents.pages(db(), [child])
    return render_template("reports/parents.html", classroom=child.classroom, pages=pages)


@blueprint.get("/attempts/<int:attempt>")
def replay(attempt: Attempt) -> str:
    child, model = access.own(Child, attempt.child_id), model_of(attempt.alphabet_id)
    expected = kinds.of(attempt.kind).answer(attempt.label)
    shown = replays.coloured(db(), attempt, model)
    if not shown and model and (row := sheets.rows(model, [expected]).get(expected)):
        shown = {"modelStrokes": row["strokes"], "modelLines": row["lines"]}
    return render_template(
        "reports/attempt.html",
        classroom=child.classroom,
        child=child,
        attempt=attempt,
        expected=expected,
        shape_right=attempt.shape >= PASS_MARK,
        why=explain_hint(attempt.hint, attempt.hint_part, attempt.written) if attempt.hint else "",
        shown=shown | {"strokes": attempt.strokes, "lines": attempt.lines, "notes": attempt.notes},
        letters=[] if kinds.of(attempt.kind).single else replays.letters_of(db(), attempt),
        **story.surroundings(db(), attempt),
    )

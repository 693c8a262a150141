"""An alphabet's versions: what changed, what waits, and rolling back."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from inkcoach_authoring import history
from inkcoach_school import jobs
from inkcoach_school.tables.letters import Alphabet, Sample
from inkcoach_server.access import MAX_ID
from inkcoach_server.context import db

blueprint = Blueprint("versions", __name__, url_prefix="/alphabets/<int:alphabet>/versions")

ID = f"int(max={MAX_ID})"
SHOWN_WAITING = 12  # samples of each batch that waits
SHOWN_OF_A_LETTER = 60


@blueprint.get("")
def page(alphabet: Alphabet) -> ResponseReturnValue:
    learnt = history.learnt(db(), alphabet)
    letter = request.args.get("letter")
    of_letter = (Sample.label == letter) & (Sample.role != "drawing") & Sample.waits_at.is_(None)
    waiting = history.waiting(db(), alphabet)
    return render_template(
        "review/versions.html",
        alphabet=alphabet,
        numbers=history.numbers(db(), alphabet),
        versions=history.recent(db(), alphabet),
        waiting=[
            (version, counts, history.visible_samples(db(), alphabet, Sample.waits_at == version.id, SHOWN_WAITING))
            for version, counts in waiting
        ],
        learnt=learnt,
        letter=letter if letter in learnt else None,
        samples=history.visible_samples(db(), alphabet, of_letter, SHOWN_OF_A_LETTER) if letter in learnt else [],
        job=jobs.latest(db(), "refresh", alphabet.id),
    )


@blueprint.post(f"/<{ID}:version_id>/roll-back")
def roll_back(alphabet: Alphabet, version_id: int) -> ResponseReturnValue:
    history.roll_back(db(), alphabet, version_id)
    return _done(alphabet, gettext("Rolled back. Tablets use it from their next letter."))


@blueprint.post(f"/<{ID}:version_id>/waiting")
def settle(alphabet: Alphabet, version_id: int) -> ResponseReturnValue:
    choices = {"approve": history.approve, "discard": history.discard}
    (choices.get(request.form.get("choice", "")) or abort(400))(db(), alphabet, version_id)
    return _done(alphabet)


@blueprint.post(f"/samples/<{ID}:sample_id>/remove")
def remove_sample(alphabet: Alphabet, sample_id: int) -> ResponseReturnValue:
    history.remove_sample(db(), alphabet, sample_id)
    return _done(alphabet, gettext("The sample is removed, and the letter is being rebuilt without it."))


@blueprint.post("/retry")
def retry(alphabet: Alphabet) -> ResponseReturnValue:
    jobs.enqueue(db(), "refresh", alphabet.id, urgent=True)
    return _done(alphabet)


def _done(alphabet: Alphabet, message: str = "") -> ResponseReturnValue:
    db().commit()
    if message:
        flash(message)
    return redirect(url_for(".page", alphabet=alphabet, letter=request.form.get("letter")), 303)

"""The notes on an attempt: which drawing it is held to, and how closely."""

import numpy as np

from inkcoach.formation import mending
from inkcoach.formation.expectations import USUAL
from inkcoach.formation.measuring import Measured, causes, measure
from inkcoach.formation.note import MARGINS, Note
from inkcoach.grading.alphabet import IndexedAlphabet
from inkcoach.grading.ductus import FORM_MARGIN, Ductus, counterparts
from inkcoach.grading.examples import reviewed
from inkcoach.grading.letter import Form, Letter, Shape
from inkcoach.grading.shape import Judged, judge
from inkcoach.grading.verdict import Policy
from inkcoach.ink.kernel import Floats
from inkcoach.ink.samples import Lines

# A letter that is loose all over has no one plain fault, so it is told of a lesser one. Set on children's letters.
LOOSE_MISFIT, LOOSE_ODDS = 0.06, 5.0  # letter sizes and log-odds
LOOSE_MARGIN = 0.8
# In letter sizes, from an o left open by a third: how far the drawing lies from such ink, and the ink from the drawing.
OPEN_BY, ON_THE_DRAWING = 0.42, 0.15


def notes_on(
    letter: Letter, judged: Judged, made: Ductus, policy: Policy, lines: Lines | None, joined: bool
) -> tuple[Note, ...]:
    attempt, margin = judged.attempt, MARGINS[policy.standard]
    scales, limits = reviewed(letter, joined).expected if letter.accepted or letter.rejected else USUAL
    own = measured = _measured(made.form, made.moved, attempt, lines, joined)
    due, closer = causes(own, margin, scales), 1.0
    if not due and not joined and (judged.own.misfit > LOOSE_MISFIT or judged.odds < LOOSE_ODDS):
        closer = LOOSE_MARGIN
        due = causes(own, margin * closer, scales)
    # What is a fault in one accepted form may be the way of another: an exit stroke, or a tail below the line.
    for form, found in judged.matches.items() if due else ():
        if isinstance(form, Form) and form.number != made.form.number and found.odds > judged.own.odds - FORM_MARGIN:
            against = _measured(form, found.moved, attempt, lines, joined)
            if _total(fewer := causes(against, margin * closer, scales)) < _total(due):
                measured, due = against, fewer
    notes = []
    for kind, amount in due:
        refused = kind in limits and amount * closer * scales[kind] >= limits[kind]
        if kind in mending.OF_A_PART:
            at, path, target = mending.of_a_part(kind, measured, attempt.trace)
            notes.append(Note(kind, amount, _part(letter, made.form, own.owners.item(at)), path, target, refused))
        else:
            notes.append(
                Note(kind, amount, None, *mending.of_the_letter(kind, measured, attempt.trace, lines), refused)
            )
    return tuple(sorted(notes, key=lambda note: not policy.fails([note])))


def left_open(
    alphabet: IndexedAlphabet, label: str, judged: Judged, made: Ductus, policy: Policy, lines: Lines | None
) -> tuple[Note, ...]:
    """A wide gap makes ink unlike its letter. It is an attempt all the same if closing the gap makes it the letter."""
    undrawn, astray = judged.own.worst_each_way
    if undrawn < OPEN_BY and astray < ON_THE_DRAWING:
        for note in notes_on(alphabet.letters[label], judged, made, policy, lines, alphabet.joined):
            closed = [*judged.attempt.strokes, np.array(note.path)]
            if note.kind == "gap" and judge(alphabet, label, Shape(closed)).odds > 0:
                return (note,)
    return ()


def _measured(form: Form, moved: Floats, attempt: Shape, lines: Lines | None, joined: bool) -> Measured:
    return measure(form.promised(joined), moved, attempt.trace, lines)


def _total(due: list[tuple[str, float]]) -> float:
    return sum(amount for _, amount in due)


def _part(letter: Letter, drawing: Form, point: int) -> int:
    """The part at a point of a drawing, numbered as in the form's first drawing, which is the one that callers see."""
    part = sum(part.span[0] <= point for part in drawing.parts) - 1
    shown = letter.forms[drawing.number]
    return part if shown is drawing else counterparts(drawing, shown)[part]

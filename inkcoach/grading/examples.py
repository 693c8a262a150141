"""Writing that a teacher has accepted or rejected, and what its faults say of her standard."""

from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inkcoach.formation.expectations import Expectations, expectations
from inkcoach.formation.measuring import causes, measure
from inkcoach.formation.note import GROUP_OF
from inkcoach.grading.letter import Form, Letter, Shape
from inkcoach.grading.likeness import Match, match
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array

THE_LETTER = -2.0  # log-odds: an example less like the drawing was judged for its shape, and not for a fault
UNLIKE = -1.0  # log-odds: an accepted example less like every drawing shows another form
FORMS_TRIED = 3
A_HABIT = 3  # rejections of one fault of form: fewer may be slips, or other letters that happen to have it


class Example(Shape):
    def __init__(self, strokes: list[Array], ruled_on: Lines | None) -> None:
        super().__init__(strokes)
        self.ruled_on = ruled_on  # the guide lines that it was written on


class Reviewed(NamedTuple):
    expected: Expectations
    misshapen: tuple[Shape, ...]  # the rejected examples that no fault accounts for
    strangers: int  # the accepted examples that are unlike her drawings


_made: WeakKeyDictionary[Letter, dict[bool, Reviewed]] = WeakKeyDictionary()


def reviewed(letter: Letter, joined: bool) -> Reviewed:
    made = _made.setdefault(letter, {})
    if joined not in made:
        fits = {shape: _best_fit(letter, shape) for shape in letter.accepted + letter.rejected}
        accepted = [fault for shape in letter.accepted for fault in _faults(shape, *fits[shape], joined)]
        reasons = _reasons({shape: _faults(shape, *fits[shape], joined) for shape in letter.rejected})
        strangers = sum(fits[shape][0].odds < UNLIKE for shape in letter.accepted)
        misshapen = tuple(shape for shape in letter.rejected if shape not in reasons)
        made[joined] = Reviewed(expectations(accepted, [*reasons.values()]), misshapen, strangers)
    return made[joined]


def _best_fit(letter: Letter, example: Shape) -> tuple[Match, Form]:
    fits = [(match(form, example), form) for form in letter.nearest_forms(example)[:FORMS_TRIED]]
    return max(fits, key=lambda pair: pair[0].odds)


def _faults(example: Shape, found: Match, form: Form, joined: bool) -> list[tuple[str, float]]:
    if found.odds < THE_LETTER:
        return []
    lines = example.ruled_on if isinstance(example, Example) else None
    return causes(measure(form.promised(joined), found.moved, example.trace, lines), 1.0)


def _reasons(rejected: dict[Shape, list[tuple[str, float]]]) -> dict[Shape, tuple[str, float]]:
    """Of each rejected example's faults, the one that most of the others have too, if enough of them do."""
    times = Counter(kind for faults in rejected.values() for kind in dict(faults))
    commonest = {shape: max(faults, key=lambda fault: times[fault[0]]) for shape, faults in rejected.items() if faults}
    telling = {kind for kind, count in times.items() if count >= A_HABIT or GROUP_OF[kind] != "form"}
    return {shape: fault for shape, fault in commonest.items() if fault[0] in telling}

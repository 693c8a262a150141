"""Writing that a teacher has accepted or rejected, and what its faults say of her standard."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from inkcoach.formation.expectations import Expectations, expectations
from inkcoach.formation.measuring import causes, measure
from inkcoach.grading.letter import Letter, Shape
from inkcoach.grading.likeness import match
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array

THE_LETTER = -2.0  # log-odds: an example less like the drawing was judged for its shape, and not for a fault
FORMS_TRIED = 3


class Example(Shape):
    def __init__(self, strokes: list[Array], ruled_on: Lines | None) -> None:
        super().__init__(strokes)
        self.ruled_on = ruled_on  # the guide lines that it was written on


class Reviewed(NamedTuple):
    expected: Expectations
    misshapen: tuple[Shape, ...]  # the rejected examples that no fault accounts for


_made: WeakKeyDictionary[Letter, dict[bool, Reviewed]] = WeakKeyDictionary()


def reviewed(letter: Letter, joined: bool) -> Reviewed:
    made = _made.setdefault(letter, {})
    if joined not in made:
        accepted = [fault for shape in letter.accepted for fault in _faults(letter, shape, joined)]
        blamed = {shape: _faults(letter, shape, joined) for shape in letter.rejected}
        made[joined] = Reviewed(
            expectations(accepted, _reasons([*blamed.values()])),
            tuple(shape for shape, faults in blamed.items() if not faults),
        )
    return made[joined]


def _faults(letter: Letter, example: Shape, joined: bool) -> list[tuple[str, float]]:
    fits = [(match(form, example), form) for form in letter.nearest_forms(example)[:FORMS_TRIED]]
    found, form = max(fits, key=lambda pair: pair[0].odds)
    if found.odds < THE_LETTER:
        return []
    lines = example.ruled_on if isinstance(example, Example) else None
    return causes(measure(form.promised(joined), found.moved, example.strokes, example.trace, lines), 1.0)


def _reasons(rejected: list[list[tuple[str, float]]]) -> list[tuple[str, float]]:
    """One fault for each rejected example: of those that it has, the one that most of the others have too."""
    kinds = [kind for faults in rejected for kind, _ in faults]
    return [max(faults, key=lambda fault: kinds.count(fault[0])) for faults in rejected if faults]

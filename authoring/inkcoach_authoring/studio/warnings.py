"""What the studio points out while a teacher draws."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

import inkcoach
from inkcoach.grading.verdict import PASS_MARK, Policy
from inkcoach.ink.samples import Sample

if TYPE_CHECKING:
    from inkcoach.model import Model

NEAREST = 3  # letters tried as a look-alike, the letter itself among them
SHAPE_ONLY = Policy(strategy="shape-only")


def other_ductus(earlier: Sequence[Sample], drawing: Sample) -> Literal["order", "direction"] | None:
    """How a drawing with the letter's shape is made differently from all before it: a slip, or a second form?"""
    if not earlier:
        return None
    verdict = inkcoach.train(earlier).grade(drawing.label, drawing.strokes)
    if verdict.shape < PASS_MARK:
        return None
    return "direction" if not verdict.direction else "order" if not verdict.order else None


def look_alikes(model: "Model", labels: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs, with one of these letters in each, where the teacher's own drawings pass as each other."""

    def passes_as(label: str, other: str) -> bool:
        return any(model.grade(other, form.strokes, SHAPE_ONLY, form.lines).passed for form in model.forms(label))

    order = {label: place for place, label in enumerate(model.labels)}
    near = {
        (label, other) if order[label] < order[other] else (other, label)
        for label in labels
        if label in order
        for form in model.forms(label)
        for other, _ in model.rank(form.strokes, NEAREST)
        if other != label
    }
    return [(one, other) for one, other in sorted(near) if passes_as(one, other) and passes_as(other, one)]

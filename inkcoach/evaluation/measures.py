"""A model's answers to cases, and the rates that sum them up."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from inkcoach.evaluation.cases import Case, Truth
from inkcoach.grading.verdict import PASS_MARK
from inkcoach.ink.samples import normal_label
from inkcoach.ink.strokes import Array
from inkcoach.model import Model

CRITERIA = ("shape", "order", "direction")


class Answer(NamedTuple):
    """What a model said about one criterion of one case."""

    case: Case
    criterion: str  # one of CRITERIA, or "read"
    truth: bool
    confidence: float  # that the case is right: 0 or 1 for all but shape
    said: str

    @property
    def hit(self) -> bool:
        return (self.confidence >= PASS_MARK) == self.truth

    @property
    def measure(self) -> str:
        return "read" if self.criterion == "read" else f"{self.criterion} {'passed' if self.truth else 'caught'}"

    @property
    def similarity(self) -> float:
        """Our reading of Simonnet 2017, figure 14: a miss on a weak label costs only as much as it is wide."""
        if not self.case.weak:
            return float(self.hit)
        return min(1.0, 2 * (self.confidence if self.truth else 1 - self.confidence))


class Rate(NamedTuple):
    rate: float
    cases: int


def answers(model: Model, case: Case) -> Iterator[Answer]:
    label, strokes, lines, _ = case.sample
    truth = case.truth or Truth(shape=True, read=label)
    asked = [criterion for criterion in CRITERIA if getattr(truth, criterion) is not None]
    if asked:
        verdict = model.grade(label, strokes, lines=lines)
        for criterion in asked:
            confidence = float(getattr(verdict, criterion))
            yield Answer(case, criterion, getattr(truth, criterion), confidence, f"shape {verdict.shape:.2f}")
    if truth.read is not None:
        reading = model.read(strokes)
        yield Answer(case, "read", True, float(reading == normal_label(truth.read)), f"read as {reading}")


def rates(found: Sequence[Answer], by_kind: bool = False) -> dict[str, Rate]:
    """Pass and catch rates, then the shape's TPS and TNS. A measure without a case is left out."""
    scores: dict[tuple[int, bool, str], list[float]] = {}
    order = (*CRITERIA, "read")
    for answer in found:
        rank, negative = order.index(answer.criterion), not answer.truth
        scores.setdefault((rank, negative, answer.measure), []).append(answer.hit)
        if by_kind and answer.case.kind:
            scores.setdefault((rank, negative, f"{answer.measure}: {answer.case.kind}"), []).append(answer.hit)
        if answer.criterion == "shape":
            name = f"shape {'TNS' if negative else 'TPS'}, {'weak' if answer.case.weak else 'strong'}"
            scores.setdefault((len(order), negative, name), []).append(answer.similarity)
    return {name: Rate(fmean(values), len(values)) for (_, _, name), values in sorted(scores.items())}


def roc(found: Sequence[Answer]) -> Array | None:
    """Rows of (wrong shapes passed, right shapes passed) as the pass mark falls; None without both kinds."""
    from sklearn.metrics import roc_curve

    shapes = [answer for answer in found if answer.criterion == "shape"]
    truths, confidences = [answer.truth for answer in shapes], [answer.confidence for answer in shapes]
    return np.column_stack(roc_curve(truths, confidences)[:2]) if len(set(truths)) == 2 else None


def area(curve: Array) -> float:
    return float(np.trapezoid(curve[:, 1], curve[:, 0]))

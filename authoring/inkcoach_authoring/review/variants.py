"""Finding ways of making a letter that the model fails and several children share."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from inkcoach.grading.verdict import PASS_MARK, Verdict
from inkcoach.model import Model
from inkcoach_school.helps import FREE
from inkcoach_school.tables.learning import Variant
from inkcoach_school.tables.work import Attempt

FEWEST_CHILDREN = 3  # two may be chance, or one copying her neighbour
NEVER_A_FORM = ("mirrored", "other-letter", "missing")  # hints that say the ink is not this letter at all


def find(model: Model, failed: list[Attempt], declined: set[str]) -> Iterator[Variant]:
    """Group one letter's failed attempts by route, and keep those that the group's most typical would let pass.

    Traced attempts make no variant, but follow it: the reports would go on blaming a way that she has accepted.
    """
    groups: dict[str, list[tuple[Attempt, Verdict]]] = defaultdict(list)
    for attempt in failed:
        verdict = model.grade(attempt.label, attempt.strokes)
        if not verdict.passed and not (verdict.hint and verdict.hint.kind in NEVER_A_FORM):
            groups[_route(model, attempt, verdict)].append((attempt, verdict))
    for route, group in groups.items():
        attempts = [attempt for attempt, _ in group]
        free = [(attempt, verdict) for attempt, verdict in group if attempt.help in FREE]
        if route in declined or _free_writers(attempts) < FEWEST_CHILDREN:
            continue
        described = np.array([model.describe(attempt.strokes) for attempt, _ in free])
        typical, verdict = free[int((described @ described.mean(axis=0)).argmax())]
        trial = model.copy()
        trial.teach((typical.label, typical.strokes))
        alike = [attempt for attempt in attempts if trial.grade(attempt.label, attempt.strokes).passed]
        if _free_writers(alike) >= FEWEST_CHILDREN:
            yield Variant(
                classroom_id=typical.classroom_id,
                alphabet_id=typical.alphabet_id,
                label=typical.label,
                route=route,
                differs=_difference(verdict),
                attempt_id=typical.id,
                attempt_ids=[attempt.id for attempt in alike],
            )


def _free_writers(attempts: list[Attempt]) -> int:
    return len({attempt.child_id for attempt in attempts if attempt.help in FREE})


def _route(model: Model, attempt: Attempt, verdict: Verdict) -> str:
    """Such as "direction 0: 1 0r": the form, then its parts as she drew them, with r for backwards."""
    pieces = [piece for piece in model.explain(attempt.label, attempt.strokes) if piece.part is not None]
    parts = dict.fromkeys(f"{piece.part}{'r' if piece.reversed else ''}" for piece in pieces)
    return f"{_difference(verdict)} {verdict.form}: {' '.join(parts)}"


def _difference(verdict: Verdict) -> str:
    if verdict.shape < PASS_MARK:
        return "shape"
    if verdict.hint and verdict.hint.kind == "start":
        return "start"
    return "order" if verdict.direction else "direction"

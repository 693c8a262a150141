"""The default method: shape, order, direction and the one thing to fix."""

import numpy as np

from inkcoach.grading.alphabet import Alphabet
from inkcoach.grading.ductus import DRAWN_WITHIN, Ductus, ductus, judged
from inkcoach.grading.letter import Form, Letter, Shape
from inkcoach.grading.likeness import gauge, match
from inkcoach.grading.verdict import PASS_MARK, Following, Hand, Hint, HintKind, Piece, Policy, Verdict
from inkcoach.ink.trace import SOURCE, mirrored
from inkcoach.samples import Lines


def grade(alphabet: Alphabet, label: str, attempt: Shape, policy: Policy, lines: Lines | None) -> Verdict:
    letter = alphabet.letters[label]
    own = max((match(letter.shapes[k], attempt.rows) for k in _nearest(letter, attempt)[:2]), key=lambda m: m.odds)
    rivals = alphabet.matches(attempt, 2, label)
    mirror = match(own.known, mirrored(attempt.rows))
    odds = min(own.odds, *(2 * (own.odds - other.odds) + 3 for other in [mirror, *(m for _, m in rivals)]))
    for bad in letter.rejected:
        odds = min(odds, own.odds - match(bad, attempt.rows).odds)
    shape = gauge(odds + 3 * policy.leniency)
    made = best_ductus(letter, attempt, policy.hand)
    hint = None
    if shape < PASS_MARK:
        worst = max(made.drawn, key=lambda drawn: drawn.gap)
        if mirror.odds > max(own.odds + 1, 0):
            hint = Hint("mirrored")
        elif rivals and rivals[0][1].odds > max(own.odds, 0):
            hint = Hint("other-letter", other=rivals[0][0])
        else:
            hint = _hint("missing" if worst.gap > DRAWN_WITHIN else "shape", worst.part, made, attempt)
    else:
        hint = _ductus_hint(made, attempt, policy)
    score, level = policy.score(shape, made.order, made.direction)
    return Verdict(shape, made.order, made.direction, score, level, hint, made.form.number)


def best_ductus(letter: Letter, attempt: Shape, hand: Hand) -> Ductus:
    nearest: dict[int, Form] = {}
    for k in _nearest(letter, attempt):
        if k < len(letter.drawings):
            nearest.setdefault(letter.drawings[k].number, letter.drawings[k])
    found = []
    for form in list(nearest.values())[:4]:
        found.append(ductus(form, match(form, attempt.rows).moved, attempt.rows, hand))
        if not found[-1].faults:
            break
    return min(found, key=lambda made: len(made.faults))


def follow(alphabet: Alphabet, label: str, attempt: Shape, policy: Policy, lines: Lines | None) -> Following:
    made = best_ductus(alphabet.letters[label], attempt, policy.hand)
    drawn = [part for part in made.drawn if part.gap < DRAWN_WITHIN]
    complete = grade(alphabet, label, attempt, policy, lines).shape >= PASS_MARK
    hint = _ductus_hint(judged(made.form, made.moved, drawn, policy.hand), attempt, policy) if complete else None
    return Following(tuple(part.part for part in sorted(drawn, key=lambda part: part.time)), complete, hint)


def explain(letter: Letter, attempt: Shape) -> list[Piece]:
    points = np.concatenate([stroke[:, :2] for stroke in attempt.strokes])
    pieces = []
    for drawn in sorted(best_ductus(letter, attempt, "right").drawn, key=lambda drawn: drawn.time):
        first, last = (round(float(attempt.rows[SOURCE, at])) for at in (min(drawn.places), max(drawn.places)))
        pieces.append(Piece(drawn.part, points[first : last + 1].tolist(), drawn.backwards))
    return pieces


def _nearest(letter: Letter, attempt: Shape) -> list[int]:
    return list(np.argsort(-(letter.outlines @ attempt.outline)).tolist())


def _ductus_hint(made: Ductus, attempt: Shape, policy: Policy) -> Hint | None:
    for kind, part in made.faults:
        if policy.enforces_direction if kind == "direction" else policy.enforces_order:
            return _hint(kind, part, made, attempt)
    return None


def _hint(kind: HintKind, part: int, made: Ductus, attempt: Shape) -> Hint:
    first, last = made.form.parts[part].span
    return Hint(kind, part, attempt.trace.to_ink(made.moved[:, first : last + 1]).tolist())

"""The default method: shape, order, direction and the one thing to fix."""

from inkcoach.grading import hints, ruling
from inkcoach.grading.alphabet import Alphabet
from inkcoach.grading.ductus import best_ductus
from inkcoach.grading.letter import Shape
from inkcoach.grading.likeness import gauge
from inkcoach.grading.shape import judge
from inkcoach.grading.verdict import PASS_MARK, Policy, Verdict
from inkcoach.samples import Lines

LENIENCY = 3.0  # log-odds, at either end of the teacher's setting
OFF_THE_LINES = 0.65  # the best shape for a letter of the wrong size or place: it passes, with no star
WRONG_CASE = 0.45  # and for one that this turns into its other case


def grade(alphabet: Alphabet, label: str, attempt: Shape, policy: Policy, lines: Lines | None) -> Verdict:
    letter, judged = alphabet.letters[label], judge(alphabet, label, attempt)
    attempt = judged.attempt
    shape = gauge(judged.odds + LENIENCY * policy.leniency)
    made = best_ductus(letter, attempt, policy.hand, judged.matches)
    if shape < PASS_MARK:
        hint = hints.shape_hint(letter, judged, made)
        return Verdict(
            shape, made.order, made.direction, *policy.score(shape, made.order, made.direction), hint, made.form.number
        )
    fault = hints.enforced(made, policy)
    hint = hints.fitted(*fault, made, attempt) if fault else None
    if lines and (misplaced := ruling.size_hint(made.form, attempt, lines)):
        shape = min(shape, WRONG_CASE if ruling.other_case(alphabet, label, attempt, lines) else OFF_THE_LINES)
        hint = hint if hint and shape >= PASS_MARK else misplaced
    return Verdict(
        shape, made.order, made.direction, *policy.score(shape, made.order, made.direction), hint, made.form.number
    )

"""The default method: shape, order, direction and the one thing to fix."""

from math import exp, tanh

from inkcoach.grading import hints, ruling
from inkcoach.grading.alphabet import IndexedAlphabet
from inkcoach.grading.ductus import FORMS_TRIED, best_ductus
from inkcoach.grading.letter import Shape
from inkcoach.grading.shape import judge
from inkcoach.grading.verdict import PASS_MARK, Policy, Verdict
from inkcoach.ink.samples import Lines

LENIENCY = 3.0  # log-odds, at either end of the teacher's setting
OFF_THE_LINES = 0.65  # the best shape for a letter of the wrong size or place: it passes, with no star
WRONG_SIZE = 0.45  # and for one that this turns into its other case, or into a speck
# The gauge was set so that about half of children's well-formed letters earn the star.
SURE = 5.0  # log-odds at which the gauge is three quarters of the way to what neatness allows
LOST = 9.0  # and at which, below the pass mark, it has fallen by a factor of e
UNTIDY = 0.095  # the misfit, in letter sizes, at which a letter that passes earns little more than the pass mark


def gauge(odds: float, misfit: float) -> float:
    """The odds decide whether a letter passes. How far it rises above the mark depends on its neatness too."""
    if odds < 0:
        return PASS_MARK * exp(odds / LOST)
    return PASS_MARK + (1 - PASS_MARK) * tanh(odds / SURE) * max(1 - misfit / UNTIDY, 0.1)


def grade(alphabet: IndexedAlphabet, label: str, attempt: Shape, policy: Policy, lines: Lines | None) -> Verdict:
    letter, judged = alphabet.letters[label], judge(alphabet, label, attempt)
    attempt = judged.attempt
    shape = gauge(judged.odds + LENIENCY * policy.leniency, judged.own.misfit)
    made = best_ductus(letter, attempt, policy.hand, judged.matches, FORMS_TRIED if shape >= PASS_MARK else 1)
    fault = hints.enforced(made, policy)
    hint = hints.fitted(*fault, made, attempt) if fault else None
    if shape < PASS_MARK:
        hint = hints.shape_hint(letter, judged, made)
    elif lines and (misplaced := ruling.size_hint(made.form, attempt, lines)):
        another = ruling.speck(made.form, attempt, lines) or ruling.other_case(alphabet, label, attempt, lines)
        shape = min(shape, WRONG_SIZE if another else OFF_THE_LINES)
        hint = hint if hint and shape >= PASS_MARK else misplaced
    order, direction, hint = made.order, made.direction, hints.as_shown(hint, letter, made.form)
    return Verdict(shape, order, direction, *policy.score(shape, order, direction), hint, made.form.number)

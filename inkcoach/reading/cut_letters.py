"""Grading a letter that was cut out of a word, as if it stood alone."""

from dataclasses import replace

import numpy as np

from inkcoach.grading.verdict import LEVELS, PASS_MARK, Hint, Policy, Verdict
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array
from inkcoach.reading.grader import Grader
from inkcoach.reading.joins import with_taught_joins
from inkcoach.reading.lattice import Lattice
from inkcoach.reading.layout import moved
from inkcoach.reading.pieces import STEP

# A joined hand may be narrow or wide, and a narrow e looks like an l.
NEARLY = 0.25  # a letter with a better shape than this is tried in the teacher's proportions before it fails
WIDEST = 1.8  # the most that it is widened or narrowed
SAME_SHAPE = 0.75  # likeness of two taught letters
PLAINLY = 0.3  # nearer to one height than to the other, as a log-ratio


def grade_letter(
    model: Grader,
    lattice: Lattice,
    label: int,
    run: int,
    stretches: list[tuple[int, slice]],
    policy: Policy,
    lines: Lines | None,
) -> Verdict:
    """The better of two views of the letter: as it was written, and straightened with the teacher's own joins."""
    script, writing, name = lattice.script, lattice.writing, lattice.script.labels[label]
    written = [lattice.given[stroke][part, :2] for stroke, part in stretches]
    marks = [writing.strokes[stroke][part] for stroke, part in stretches if stroke not in lattice.trail.order]
    cut_out = any(part.stop - part.start < len(lattice.given[stroke]) for stroke, part in stretches)
    joined = script.joined or cut_out
    if cut_out:  # its strokes are its neighbours' too, so it has no order of its own
        policy = policy.without_order()

    def as_written() -> Verdict:
        return model.grade(name, written, policy, lines)

    def straightened(wider: float = 1.0) -> Verdict:
        leaning = np.array([[wider, script.slant, 0], [0, 1, 0], [0, 0, 1]])
        leaning[0] *= -1 if script.right_to_left else 1
        frame = leaning @ writing.frames[writing.rows[stretches[0][0]]]
        across = np.concatenate(written)[:, 0].mean()
        heights = lines and [float(frame[1] @ (across, line, 1)) for line in lines]
        if joined:
            body = with_taught_joins(lattice.trail.between(*lattice.runs[run]), lattice.drawing(label, run))
            strokes = [moved(stroke, leaning) for stroke in body + marks]
        else:
            strokes = [moved(stroke, frame) for stroke in written]
        return _over_her_ink(model.grade(name, strokes, policy, heights), np.linalg.inv(frame))

    first, second = (straightened, as_written) if joined else (as_written, straightened)
    verdict = first()
    if verdict.shape < PASS_MARK or (joined and verdict.level != LEVELS[-1]):  # new joins can bring their own faults
        verdict = max(verdict, second(), key=_merit)
    if joined and NEARLY < verdict.shape < PASS_MARK:
        widened = straightened(_narrowness(lattice, label, run))
        if widened.shape >= PASS_MARK or _is_told_by_height(lattice, label, run, widened):  # but it earns no star
            score, level = policy.score(PASS_MARK, widened.order, widened.direction, widened.notes)
            hint = widened.hint if widened.hint and widened.shape >= PASS_MARK else Hint("shape")
            verdict = replace(widened, shape=PASS_MARK, score=score, level=level, hint=hint)
    return replace(verdict, order=True) if cut_out else verdict


def _narrowness(lattice: Lattice, label: int, run: int) -> float:
    """How many times wider the teacher's letter is, for its height."""
    drawing = lattice.drawing(label, run)
    taught = np.ptp(drawing.trail.points[slice(*drawing.core)], axis=0) + STEP
    hers = lattice.boxes[run, 2:] - lattice.boxes[run, :2] + STEP
    return float(np.clip(taught[0] / taught[1] * hers[1] / hers[0], 1 / WIDEST, WIDEST))


def _is_told_by_height(lattice: Lattice, label: int, run: int, verdict: Verdict) -> bool:
    """Alone it is taken for a letter of the same shape and another height, as e for l. The word shows which."""
    script = lattice.script
    other = script.index.get(verdict.hint.other or "") if verdict.hint else None
    if other is None or script.likeness[label, other] < SAME_SHAPE:
        return False
    height = (lattice.boxes[run, 3] - lattice.boxes[run, 1]) / lattice.scale
    own, others = np.abs(np.log((script.heights[[label, other]] + STEP) / (height + STEP)))
    return bool(own + PLAINLY < others)


def _merit(verdict: Verdict) -> tuple[bool, int, float]:
    return verdict.shape >= PASS_MARK, LEVELS.index(verdict.level), verdict.score


def _over_her_ink(verdict: Verdict, frame: Array) -> Verdict:
    def back(path: list[list[float]] | None) -> list[list[float]] | None:
        return moved(np.array(path), frame).tolist() if path else path

    notes = tuple(replace(note, path=back(note.path), target=back(note.target)) for note in verdict.notes)
    return replace(verdict, hint=verdict.hint and replace(verdict.hint, path=back(verdict.hint.path)), notes=notes)

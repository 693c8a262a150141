"""Grading a letter that was cut out of a word, as if it stood alone."""

from dataclasses import replace

import numpy as np

from inkcoach.grading.verdict import LEVELS, PASS_MARK, Policy, Verdict
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array
from inkcoach.reading.grader import Grader
from inkcoach.reading.joins import with_taught_joins
from inkcoach.reading.lattice import Lattice
from inkcoach.reading.layout import moved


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

    def straightened() -> Verdict:
        leaning = np.array([[1, script.slant, 0], [0, 1, 0], [0, 0, 1]])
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
    return replace(verdict, order=True) if cut_out else verdict


def _merit(verdict: Verdict) -> tuple[bool, int, float]:
    return verdict.shape >= PASS_MARK, LEVELS.index(verdict.level), verdict.score


def _over_her_ink(verdict: Verdict, frame: Array) -> Verdict:
    def back(path: list[list[float]] | None) -> list[list[float]] | None:
        return moved(np.array(path), frame).tolist() if path else path

    notes = tuple(replace(note, path=back(note.path), target=back(note.target)) for note in verdict.notes)
    return replace(verdict, hint=verdict.hint and replace(verdict.hint, path=back(verdict.hint.path)), notes=notes)

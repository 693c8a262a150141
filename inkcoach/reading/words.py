"""Grading a known word: each letter is found in the ink, cut out and graded as if it stood alone."""

from dataclasses import dataclass, field, fields, replace

import numpy as np

from inkcoach.grading.verdict import PASS_MARK, Hint, Policy, Verdict
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Ink
from inkcoach.reading.grader import Grader
from inkcoach.reading.joins import with_taught_joins
from inkcoach.reading.lattice import Lattice
from inkcoach.reading.layout import moved
from inkcoach.reading.point_owners import NOBODY, owners, stretches_of
from inkcoach.reading.search import align
from inkcoach.reading.spelling import is_right_to_left, spell

# What each kind of error costs in the lattice. Lower finds more real errors, and faults more good words.
SUBSTITUTION = 5.0
EXTRA = 2.5
MISSING = 2.0
SURE = 3.0  # a letter that fits worse than another by this is wrong, even if it passes alone


@dataclass(frozen=True, slots=True)
class LetterVerdict(Verdict):
    label: str = ""
    strokes: list[list[list[float]]] = field(default_factory=list)  # the caller's points; none if it was left out


@dataclass(frozen=True, slots=True)
class ExtraLetter:
    label: str  # what the ink looks like
    position: int  # how many letters of the word come before it
    strokes: list[list[list[float]]]


@dataclass(frozen=True, slots=True)
class WordVerdict:
    letters: list[LetterVerdict]
    extra: list[ExtraLetter]
    letter_index: list[list[int]]  # for each point of each stroke given, its place in `letters`, or -1

    @property
    def passed(self) -> bool:
        return not self.extra and all(letter.passed for letter in self.letters)


def grade_word(model: Grader, word: str, ink: Ink, policy: Policy, lines: Lines | None) -> WordVerdict:
    labels = spell(word, set(model.labels))
    lattice = Lattice.of(model, ink, is_right_to_left(word))
    wanted = np.array([lattice.script.index[label] for label in labels])
    _, steps = align(wanted, lattice.costs(SUBSTITUTION, EXTRA, MISSING))
    found = [(lattice.likeliest(step.run) if step.extra else int(wanted[step.letter]), step.run) for step in steps]
    shares = owners(lattice, found)
    left_out = LetterVerdict(0.0, True, True, 0.0, "incorrect", Hint("missing"))
    letters, extra = [replace(left_out, label=label, strokes=[]) for label in labels], []
    for k, step in enumerate(steps):
        stretches = stretches_of(shares, k)
        strokes = [lattice.given[stroke][part].tolist() for stroke, part in stretches]
        if step.extra:
            name = model.read(strokes) if lattice.whole[step.run] else lattice.script.labels[found[k][0]]
            extra.append(ExtraLetter(name, step.letter, strokes))
        elif strokes:
            verdict = grade_letter(model, lattice, *found[k], stretches, policy, lines)
            values = {each.name: getattr(verdict, each.name) for each in fields(Verdict)}
            letters[step.letter] = LetterVerdict(**values, label=labels[step.letter], strokes=strokes)
    places = np.array([NOBODY if step.extra else step.letter for step in steps] + [NOBODY])
    indices = (places[share].tolist() for share in shares)
    return WordVerdict(letters, extra, [next(indices) if len(stroke) else [] for stroke in ink])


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
    body = {stroke for stroke, _ in stretches}.intersection(lattice.trail.order)
    marks = [writing.strokes[stroke][part] for stroke, part in stretches if stroke not in body]
    cut_out = any(part.stop - part.start < len(lattice.given[stroke]) for stroke, part in stretches)
    joined = script.joined or cut_out
    if cut_out:  # its strokes are its neighbours' too, so it has no order of its own
        policy = policy.without_order()
    centre = np.concatenate(written).mean(axis=0)
    if lines and len(writing.frames) > 1 and not lines.top <= centre[1] <= lines.bottom:
        lines = None  # they belong to another line of writing

    def as_written() -> Verdict:
        return model.grade(name, written, policy, lines)

    def straightened() -> Verdict:
        leaning = np.array([[1, script.slant, 0], [0, 1, 0], [0, 0, 1]])
        leaning[0] *= -1 if script.right_to_left else 1
        frame = leaning @ writing.frames[writing.rows[min(body)]]
        heights = lines and [float(frame[1] @ (centre[0], line, 1)) for line in lines]
        if joined:
            strokes = [
                moved(stroke, leaning)
                for stroke in with_taught_joins(lattice.trail.between(*lattice.runs[run]), lattice.drawing(label, run))
                + marks
            ]
        else:
            strokes = [moved(stroke, frame) for stroke in written]
        verdict = model.grade(name, strokes, policy, heights)
        if verdict.hint and verdict.hint.path:
            path = moved(np.array(verdict.hint.path), np.linalg.inv(frame)).tolist()
            return replace(verdict, hint=replace(verdict.hint, path=path))
        return verdict

    first, second = (straightened, as_written) if joined else (as_written, straightened)
    verdict = first()
    if verdict.shape < PASS_MARK or (joined and not verdict.passed):
        verdict = max(verdict, second(), key=lambda each: (each.shape >= PASS_MARK, each.score))
    if verdict.shape >= PASS_MARK and (worse := lattice.worse(label, run)) > SURE:
        # A word also shows how tall a letter is beside its neighbours, which the letter alone does not.
        shape = PASS_MARK * SURE / worse
        score, level = policy.score(shape, verdict.order, verdict.direction)
        hint = Hint("other-letter", other=script.labels[lattice.likeliest(run)])
        verdict = replace(verdict, shape=shape, score=score, level=level, hint=hint)
    return replace(verdict, order=True) if cut_out else verdict

"""Grading a known word: each letter is found in the ink, cut out and graded as if it stood alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace

import numpy as np

from inkcoach.formation.note import Note
from inkcoach.grading.verdict import PASS_MARK, Hint, Policy, Verdict
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array, Ink
from inkcoach.reading import spacing
from inkcoach.reading.attempts import attempt
from inkcoach.reading.changes import Reading
from inkcoach.reading.cut_letters import grade_letter
from inkcoach.reading.grader import Grader
from inkcoach.reading.placing import Placed, place
from inkcoach.reading.point_owners import NOBODY
from inkcoach.reading.reader import Reader
from inkcoach.reading.spelling import is_right_to_left, spell, spell_apart
from inkcoach.reading.word_notes import word_notes

WRONG_LETTER = 0.25  # the most for the shape of a letter that was read as another


@dataclass(frozen=True, slots=True)
class LetterVerdict(Verdict):
    label: str = ""
    strokes: list[list[list[float]]] = field(default_factory=list)  # the caller's points; none if it was left out
    written: str = ""  # the label that its ink was read as
    lines: Lines | None = None  # those that it was judged on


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
    written: str  # as it was read: the word itself, if it is spelt and spaced right
    sure: bool  # if not, nobody should be told that she is right or wrong
    notes: tuple[Note, ...]  # on what lies between the letters, the most important first
    well_spaced: bool  # no note fails the word

    @property
    def passed(self) -> bool:
        return not self.extra and self.well_spaced and all(letter.passed for letter in self.letters)


def grade_word(
    model: Grader, word: str, ink: Ink, policy: Policy, lines: Lines | None, pitch: float | None
) -> WordVerdict:
    labels = spell(word, set(model.labels))
    reader = Reader(model, ink, is_right_to_left(word))
    placed = attempt(model, reader, tuple(labels), lines)
    lattice = placed.reader.lattice
    left_out = LetterVerdict(0.0, True, True, 0.0, "incorrect", Hint("missing"))
    letters, extra, position = [replace(left_out, label=label, strokes=[]) for label in labels], [], 0
    for k, (written, origin, run) in enumerate(zip(placed.labels, placed.origins, placed.runs, strict=True)):
        stretches = placed.stretches[k]
        strokes = [lattice.given[stroke][part].tolist() for stroke, part in stretches]
        if origin is None:
            extra += [ExtraLetter(written, position, strokes)] if strokes else []
            continue
        position = origin + 1
        if not strokes:
            continue
        own_lines = _lines_of(placed, k, lines, pitch)
        if run is None or labels[origin] in lattice.script.loose:  # a full stop has no shape to speak of
            verdict = Verdict(1.0, True, True, *policy.score(1.0, True, True))
        else:
            verdict = grade_letter(
                model, lattice, lattice.script.index[labels[origin]], run, stretches, policy, own_lines
            )
        if written != labels[origin]:
            verdict = _as_other_letter(verdict, written, policy)
        values = {each.name: getattr(verdict, each.name) for each in fields(Verdict)}
        letters[origin] = LetterVerdict(
            **values, label=labels[origin], strokes=strokes, written=written, lines=own_lines
        )
    places = np.array([*(NOBODY if origin is None else origin for origin in placed.origins), NOBODY])
    indices = (places[share].tolist() for share in placed.shares)
    letter_index: list[list[int]] = [next(indices) if len(stroke) else [] for stroke in ink]
    parts = spell_apart(word, lattice.script.index)
    notes = word_notes(placed, parts, policy.standard, [each.shape >= PASS_MARK for each in letters])
    well_spaced = not policy.fails(notes) and all(note.kind != "no-space" for note in notes)
    text = spacing.as_written(placed, word, parts)
    return WordVerdict(letters, extra, letter_index, text, placed.sure, notes, well_spaced)


def cut_word(model: Grader, word: str, ink: Ink) -> Iterator[tuple[str, list[Array]]]:
    """The spelling is not in doubt, so a form that nothing matches gets the ink between its neighbours."""
    labels = tuple(spell(word, set(model.labels)))
    reader = Reader(model, ink, is_right_to_left(word))
    placed = place(reader, Reading.of(labels))
    for k, (origin, run) in enumerate(zip(placed.origins, placed.runs, strict=True)):
        stretches = placed.stretches[k]
        if origin is not None and run is not None and stretches and placed.labels[k] == labels[origin]:
            yield labels[origin], [reader.lattice.given[stroke][part] for stroke, part in stretches]


def _lines_of(placed: Placed, k: int, lines: Lines | None, pitch: float | None) -> Lines | None:
    """Guide lines repeat down the page at `pitch`. Without one, they belong to one line of writing."""
    height = placed.given[k][:, 1].mean()
    if lines and pitch:
        down = pitch * round((height - (lines.middle + lines.base) / 2) / pitch)
        return Lines(*(line + down for line in lines))
    elsewhere = lines and max(placed.rows) > 0 and not lines.top <= height <= lines.bottom
    return None if elsewhere else lines


def _as_other_letter(verdict: Verdict, written: str, policy: Policy) -> Verdict:
    """A word shows more than a letter alone does, such as its height beside its neighbours."""
    shape = min(verdict.shape, WRONG_LETTER)
    score, level = policy.score(shape, verdict.order, verdict.direction)
    mirrored = verdict.hint and verdict.hint.kind == "mirrored"
    hint = verdict.hint if mirrored else Hint("other-letter", other=written)
    return replace(verdict, shape=shape, score=score, level=level, hint=hint, notes=())

"""Reading a word that is not known beforehand."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from inkcoach.grading.verdict import PASS_MARK, Policy
from inkcoach.ink.strokes import Array, Ink
from inkcoach.reading.grader import Grader
from inkcoach.reading.lattice import Lattice
from inkcoach.reading.layout import word_breaks
from inkcoach.reading.lexicon import Lexicon, checked_words, lexicon_of
from inkcoach.reading.likeness import mark_looks
from inkcoach.reading.point_owners import owners, stretches_of
from inkcoach.reading.search import align
from inkcoach.reading.spelling import is_right_to_left, plain_text, spell_apart
from inkcoach.reading.words import grade_letter

# Costs in the lattice, set on the ink that docs/words.md describes.
ERROR = 8.0  # of each spelling error when a word must be chosen: high, so that ink is explained by its letters
DOUBT = 2.0  # of each when transcribing: lower reports more misspellings, and more words that have none
OTHER_WORD = 10.0  # of leaving the lexicon altogether
BIGRAM = 0.2  # of one nat of surprise at a pair of letters
WRONG_MARKS = 0.35  # in marks: half the difference between an acute and a grave, with a margin for either
NO_SPACE = 0.15  # in letter heights: a gap no wider than this over the usual one is no space at all

Found: TypeAlias = list[tuple[int, int]]  # the label and the run of each letter


@dataclass(frozen=True, slots=True)
class Transcription:
    text: str  # what was written; a word of the lexicon is given as the lexicon has it
    nearest: str | None  # None with an empty lexicon

    @property
    def misspelt(self) -> bool:
        return self.nearest is not None and self.text != self.nearest


def read_word(model: Grader, ink: Ink, words: Iterable[str]) -> str:
    words = checked_words(words)
    if not words:
        return transcribe(model, ink, words).text
    _, lexicon, best = _likeliest(model, ink, words)
    return lexicon.words[best]


def transcribe(model: Grader, ink: Ink, words: Iterable[str]) -> Transcription:
    words = checked_words(words)
    if not words:
        leftward = 2 * sum(map(is_right_to_left, model.labels)) > len(model.labels)
        lattice = Lattice.of(model, ink, leftward)
        return Transcription(_text(lattice, lattice.free_reading()[1], spaced=True), None)
    lattice, lexicon, best = _likeliest(model, ink, words)
    word, spelling = lexicon.words[best], lexicon.spellings[best]
    cost, found = _as_attempted(model, lattice, spelling)
    free_cost, free = lattice.free_reading(BIGRAM * lexicon.surprise)
    if free_cost + OTHER_WORD < cost or not found:
        found = free
    labels = [label for label, _ in found]
    parts = spell_apart(word, lattice.script.index)
    if labels == spelling:
        return Transcription(_with_its_spaces(word, parts, _gaps(lattice, found)), word)
    distances = lexicon.distances(labels)
    nearest = best if distances[best] == distances.min() else int(distances.argmin())
    return Transcription(_text(lattice, found, spaced=len(parts) > 1), lexicon.words[nearest])


def _likeliest(model: Grader, ink: Ink, words: tuple[str, ...]) -> tuple[Lattice, Lexicon, int]:
    directions: dict[bool, list[str]] = {}
    for word in words:
        directions.setdefault(is_right_to_left(word), []).append(word)
    readings = []
    for right_to_left, group in directions.items():
        lexicon = lexicon_of(model.script(right_to_left), tuple(group))
        lattice = Lattice.of(model, ink, right_to_left)
        costs = lexicon.costs(lattice.costs(ERROR, ERROR, ERROR))
        readings.append((costs.min(), (lattice, lexicon, int(costs.argmin()))))
    return min(readings, key=lambda reading: reading[0])[1]


def _as_attempted(model: Grader, lattice: Lattice, spelling: list[int]) -> tuple[float, Found]:
    """The ink as an attempt at this word. A letter is changed only if another fits far better and this one fails."""
    cost, steps = align(np.array(spelling), lattice.costs(DOUBT, DOUBT, DOUBT))
    unknown = len(lattice.script.labels)
    found = [
        (
            lattice.likeliest(step.run) if step.extra or spelling[step.letter] == unknown else spelling[step.letter],
            step.run,
        )
        for step in steps
    ]
    shares = owners(lattice, found)
    for k, (label, run) in enumerate(found):
        if lattice.worse(label, run) > DOUBT:
            verdict = grade_letter(model, lattice, label, run, stretches_of(shares, k), Policy(), None)
            label = label if verdict.shape >= PASS_MARK else lattice.likeliest(run)
        marks = [mark_looks(mark) for mark in lattice.trail.marks if shares[mark.stroke][0] == k]
        found[k] = _by_its_marks(lattice, label, run, sum(marks, np.zeros(4))), run
    return cost, found


def _by_its_marks(lattice: Lattice, label: int, run: int, marks: Array) -> int:
    """Letters that differ only in dots or accents are told apart by those alone: e for é is a misspelling."""
    errors = np.where(lattice.script.siblings[label], lattice.script.mark_errors(marks[None])[:, 0], np.inf)
    if errors[label] < errors.min() + WRONG_MARKS:
        return label
    return int(np.where(errors < errors.min() + WRONG_MARKS / 2, lattice.letters[:, run], np.inf).argmin())


def _gaps(lattice: Lattice, found: Found) -> Array:
    """The white space between each letter and the next."""
    xs, shares = np.concatenate(lattice.writing.strokes)[:, 0], np.concatenate(owners(lattice, found))
    sides = [(xs[shares == k].min(initial=np.inf), xs[shares == k].max(initial=-np.inf)) for k in range(len(found))]
    return np.nan_to_num([max(after[0] - before[1], 0.0) for before, after in pairwise(sides)], posinf=0.0)


def _with_its_spaces(word: str, parts: list[list[str]], gaps: Array) -> str:
    """The lexicon's own text, unless its words were run together. Wide gaps inside a word are forgiven."""
    spaces = np.cumsum([len(part) for part in parts[:-1]], dtype=int) - 1
    inside = np.delete(gaps, spaces)
    kept = gaps[spaces] > (np.median(inside) if len(inside) else 0.0) + NO_SPACE
    if kept.all():
        return word
    return "".join((" " if space else "") + plain_text(part) for space, part in zip([0, *kept], parts, strict=True))


def _text(lattice: Lattice, found: Found, spaced: bool) -> str:
    letters = [plain_text([lattice.script.labels[label]]) for label, _ in found]
    spaces = [False, *word_breaks(_gaps(lattice, found))]
    return "".join((" " if spaced and space else "") + letter for space, letter in zip(spaces, letters, strict=True))

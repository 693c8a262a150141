"""Reading a word that is not known beforehand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from inkcoach.ink.strokes import Ink
from inkcoach.reading.lattice import Lattice
from inkcoach.reading.lexicon import Lexicon, checked_words, lexicon_of
from inkcoach.reading.search import NEVER, align, free_reading
from inkcoach.reading.spelling import is_right_to_left, plain_text

if TYPE_CHECKING:
    from inkcoach.model import Model

SUBSTITUTION = 8.0
EXTRA = 8.0
MISSING = 8.0
DOUBT = 2.0
BIGRAM = 0.2
SPACE = 0.9


@dataclass(frozen=True, slots=True)
class Transcription:
    text: str  # what was written; a word of the lexicon is given as the lexicon has it
    nearest: str | None  # None with an empty lexicon

    @property
    def misspelt(self) -> bool:
        return self.nearest is not None and self.text != self.nearest


def read_word(model: "Model", ink: Ink, words: Iterable[str]) -> str:
    words = checked_words(words)
    if not words:
        return transcribe(model, ink, words).text
    _, lexicon, best = _likeliest(model, ink, words)
    return lexicon.words[best]


def transcribe(model: "Model", ink: Ink, words: Iterable[str]) -> Transcription:
    words = checked_words(words)
    if not words:
        leftward = 2 * sum(map(is_right_to_left, model.labels)) > len(model.labels)
        lattice = Lattice(model.script(leftward), ink)
        lattice.consult(model)
        return Transcription(_text(lattice, _free(lattice, lexicon_of(lattice.script, ()))[1]), None)
    lattice, lexicon, best = _likeliest(model, ink, words)
    spelling = lexicon.spellings[best]
    costs = lattice.costs(DOUBT, DOUBT, DOUBT)
    cost, steps = align(np.array(spelling), costs)
    found = []
    for step in steps:
        doubted = step.extra or costs.letters[spelling[step.letter], step.run] >= costs.extras[step.run]
        found.append((lattice.likeliest(step.run) if doubted else spelling[step.letter], step.run))
    free_cost, free = _free(lattice, lexicon)
    if free_cost + 2.5 * DOUBT < cost:
        found = free
    labels = [label for label, _ in found]
    if labels == spelling:
        return Transcription(lexicon.words[best], lexicon.words[best])
    distances = lexicon.distances(labels)
    nearest = best if distances[best] == distances.min() else int(distances.argmin())
    return Transcription(_text(lattice, found), lexicon.words[nearest])


def _likeliest(model: "Model", ink: Ink, words: tuple[str, ...]) -> tuple[Lattice, Lexicon, int]:
    directions: dict[bool, list[str]] = {}
    for word in words:
        directions.setdefault(is_right_to_left(word), []).append(word)
    readings = []
    for right_to_left, group in directions.items():
        lexicon = lexicon_of(model.script(right_to_left), tuple(group))
        lattice = Lattice(lexicon.script, ink)
        lattice.consult(model)
        costs = lexicon.costs(lattice.costs(SUBSTITUTION, EXTRA, MISSING))
        readings.append((costs.min(), (lattice, lexicon, int(costs.argmin()))))
    return min(readings, key=lambda reading: reading[0])[1]


def _free(lattice: Lattice, lexicon: Lexicon) -> tuple[float, list[tuple[int, int]]]:
    following = BIGRAM * lexicon.surprise
    following[-1, -1] = NEVER  # ink is never read as no letter at all
    return free_reading(lattice.costs(NEVER, NEVER, NEVER), following)


def _text(lattice: Lattice, found: list[tuple[int, int]]) -> str:
    return plain_text(lattice.script.labels[label] for label, _ in found)

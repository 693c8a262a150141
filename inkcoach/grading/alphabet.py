"""All of a model's letters, indexed so that the few worth comparing with an attempt are found at once."""

import unicodedata

import numpy as np

from inkcoach.grading.letter import Letter, Shape
from inkcoach.grading.likeness import Match, match

SHAPES_READ = 2  # of one letter, when reading


class Alphabet:
    def __init__(self, letters: dict[str, Letter]) -> None:
        self.letters = dict(letters)
        self.shapes = [(label, shape) for label, letter in letters.items() for shape in letter.shapes]
        self.keys = np.concatenate([letter.keys for letter in letters.values()])
        sizes = [len(letter.shapes) for letter in letters.values()]
        self.starts = np.cumsum([0, *sizes[:-1]])
        kinds = np.array([unicodedata.category(label) if len(label) == 1 else "" for label in letters])
        owners, kinds = np.repeat(list(letters), sizes), np.repeat(kinds, sizes)
        self.rivalry = {
            label: np.flatnonzero((kinds == kinds[start]) & (owners != label))
            for label, start in zip(letters, self.starts, strict=True)
        }

    def rivals(self, label: str, attempt: Shape, count: int) -> list[tuple[float, str, Shape]]:
        """The other letters' shapes that are nearest by key, each with its cosine.

        Rivals are of one kind: capitals, small letters, digits. An o is no worse for looking like O or 0.
        """
        others = self.rivalry[label]
        cosines = (self.keys @ attempt.key)[others]
        return [(float(cosines[k]), *self.shapes[others[k]]) for k in cosines.argsort()[: -count - 1 : -1].tolist()]

    def matches(self, attempt: Shape, count: int) -> list[tuple[str, Match]]:
        """The letters nearest by key, each with its best match; the best first."""
        labels, found = list(self.letters), []
        for number in np.argsort(-np.maximum.reduceat(self.keys @ attempt.key, self.starts))[:count].tolist():
            shapes = self.letters[labels[number]].nearest(attempt)[:SHAPES_READ]
            found.append((labels[number], max((match(shape, attempt) for shape in shapes), key=lambda m: m.odds)))
        return sorted(found, key=lambda pair: -pair[1].odds)

"""All of a model's letters, indexed so that the few worth comparing with an attempt are found at once."""

import unicodedata

import numpy as np

from inkcoach.grading.letter import Letter, Shape
from inkcoach.grading.likeness import Match, match


class Alphabet:
    def __init__(self, letters: dict[str, Letter]) -> None:
        self.letters = dict(letters)
        self.labels = list(letters)
        self.numbers = {label: number for number, label in enumerate(letters)}
        self.outlines = np.concatenate([letter.outlines for letter in letters.values()])
        self.starts = np.cumsum([0, *(len(letter.shapes) for letter in letters.values())])
        self.kinds = [unicodedata.category(label[0]) if len(label) == 1 else "" for label in letters]

    def matches(self, attempt: Shape, count: int, rivals_of: str | None = None) -> list[tuple[str, Match]]:
        """The letters nearest in outline, each matched through its nearest shape; the best first.

        Rivals are of one kind: capitals, small letters, digits. An o is no worse for looking like O or 0.
        """
        cosines = self.outlines @ attempt.outline
        own = self.numbers[rivals_of] if rivals_of else None
        found: list[tuple[str, Match]] = []
        for number in np.argsort(-np.maximum.reduceat(cosines, self.starts[:-1])).tolist():
            if own is None or (number != own and self.kinds[number] == self.kinds[own]):
                label = self.labels[number]
                nearest = cosines[self.starts[number] : self.starts[number + 1]].argmax()
                found.append((label, match(self.letters[label].shapes[nearest], attempt.rows)))
                if len(found) == count:
                    break
        return sorted(found, key=lambda pair: -pair[1].odds)

"""All of a model's letters, indexed so that the few worth comparing with an attempt are found at once."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from inkcoach.grading.letter import Form, Letter, Shape
from inkcoach.grading.likeness import match, mutual_closeness, pooled
from inkcoach.grading.shortlist import shortlist

SHAPES_READ = 3  # of one letter
CONTENDING = 4.0  # log-odds: letters this near the best get a second fit, of the attempt onto them
JOINED_SHARE = 0.75  # of the letters have an exit stroke in a cursive alphabet; print with flicks has under half
JOINED_LETTERS = 5  # fewer tell nothing: c, e and v end rising in print too


class IndexedAlphabet:
    def __init__(self, taught: dict[str, Letter], joined: bool | None, capitals: Callable[[str], list[Shape]]) -> None:
        self._capitals = capitals
        exits = sum(letter.drawings[0].has_exit for letter in taught.values())
        self.joined = exits >= max(JOINED_SHARE * len(taught), JOINED_LETTERS) if joined is None else joined
        self.letters = letters = {
            label: _reconnected(letter) if self.joined and label.islower() else letter
            for label, letter in taught.items()
        }
        self.labels = list(letters)
        self.looks = np.concatenate([letter.looks for letter in letters.values()])
        self.starts = np.cumsum([0, *(len(letter.shapes) for letter in letters.values())][:-1])
        self.drawings = [(label, drawing) for label, letter in letters.items() for drawing in letter.drawings]
        self.keys = np.array([drawing.key for _, drawing in self.drawings])
        self.names = [label.lower() for label, _ in self.drawings]  # the same for a letter's capital and small cases
        self.has_rivals = len(set(self.names)) > 1
        self.has_examples = any(letter.accepted or letter.rejected for letter in letters.values())

    def capitals_of(self, label: str) -> list[Shape]:
        """The block capitals that a joined letter must be told from."""
        return self._capitals(label) if self.joined else []

    def rivals(self, label: str, attempt: Shape, count: int, least: float) -> list[tuple[str, Form]]:
        """Other letters' nearest drawings, whose keys' cosine is at least `least`. A letter's other case is none."""
        name = label.lower()
        others = (k for k in shortlist(self.keys, attempt.key, least) if self.names[k] != name)
        return [self.drawings[k] for k in islice(others, count)]

    def nearest(self, attempt: Shape) -> list[str]:
        """Every letter, by the look of its nearest drawing or example."""
        cosines = np.maximum.reduceat(self.looks @ attempt.look, self.starts)
        return [self.labels[k] for k in np.argsort(-cosines).tolist()]

    def nearest_others(self, label: str, attempt: Shape, count: int) -> list[str]:
        return list(islice((other for other in self.nearest(attempt) if other.lower() != label.lower()), count))

    def ranked(self, attempt: Shape, count: int) -> list[tuple[str, float]]:
        """The letters that are nearest by key and outline, each with its closeness; the best first."""
        labels = self.nearest(attempt)[:count]
        found = {
            label: [match(s, attempt) for s in self.letters[label].nearest(attempt)[:SHAPES_READ]] for label in labels
        }
        scores = {label: pooled([each.closeness for each in found[label]]) for label in labels}
        contenders = [label for label in labels if scores[label] > max(scores.values()) - CONTENDING]
        if len(contenders) > 1:
            for label in contenders:
                scores[label] = mutual_closeness(found[label], attempt)
        return sorted(scores.items(), key=lambda pair: -pair[1])


def _reconnected(letter: Letter) -> Letter:
    return replace(letter, drawings=(*letter.drawings, *(other for form in letter.forms for other in form.reconnected)))

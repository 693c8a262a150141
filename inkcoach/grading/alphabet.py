"""All of a model's letters, indexed so that the few worth comparing with an attempt are found at once."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from inkcoach.grading.letter import Letter, Shape
from inkcoach.grading.likeness import match, pooled
from inkcoach.grading.shortlist import shortlist

SHAPES_READ = 3  # of one letter
CONTENDING = 4.0  # log-odds: letters this near the best get a second fit, of the attempt onto them
JOINED_SHARE = 0.75  # of the letters have an exit stroke in a cursive alphabet; print with flicks has under half
JOINED_LETTERS = 5  # fewer tell nothing: c, e and v end rising in print too


class IndexedAlphabet:
    def __init__(self, taught: dict[str, Letter], joined: bool | None, capitals: Callable[[str], list[Shape]]) -> None:
        self.capitals = capitals  # the block capitals that a joined letter must be told from
        exits = sum(letter.drawings[0].has_exit for letter in taught.values())
        self.joined = exits >= max(JOINED_SHARE * len(taught), JOINED_LETTERS) if joined is None else joined
        self.letters = letters = {
            label: _reconnected(letter) if self.joined and label.islower() else letter
            for label, letter in taught.items()
        }
        self.shapes = [(label, shape) for label, letter in letters.items() for shape in letter.shapes]
        self.looks = np.concatenate([letter.looks for letter in letters.values()])
        self.keys = np.array([shape.key for _, shape in self.shapes])
        sizes = [len(letter.shapes) for letter in letters.values()]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.names = [label.lower() for label, _ in self.shapes]  # the same for a letter's capital and small cases
        self.has_rivals = len(set(self.names)) > 1

    def rivals(self, label: str, attempt: Shape, count: int, least: float) -> list[tuple[str, Shape]]:
        """The other letters' nearest shapes, whose keys' cosine is at least `least`. A letter's other case is none."""
        name = label.lower()
        others = (k for k in shortlist(self.keys, attempt.key, least) if self.names[k] != name)
        return [self.shapes[k] for k in islice(others, count)]

    def ranked(self, attempt: Shape, count: int) -> list[tuple[str, float]]:
        """The letters that are nearest by key and outline, each with its closeness; the best first."""
        cosines = np.maximum.reduceat(self.looks @ attempt.look, self.starts)
        labels = [self.shapes[start][0] for start in self.starts[np.argsort(-cosines)[:count]].tolist()]
        found = {
            label: [match(s, attempt) for s in self.letters[label].nearest(attempt)[:SHAPES_READ]] for label in labels
        }
        scores = {label: pooled([each.closeness for each in found[label]]) for label in labels}
        contenders = [label for label in labels if scores[label] > max(scores.values()) - CONTENDING]
        if len(contenders) > 1:
            for label in contenders:
                scores[label] = pooled([(m.closeness + match(attempt, m.known).closeness) / 2 for m in found[label]])
        return sorted(scores.items(), key=lambda pair: -pair[1])


def _reconnected(letter: Letter) -> Letter:
    return replace(letter, drawings=(*letter.drawings, *(other for form in letter.forms for other in form.reconnected)))

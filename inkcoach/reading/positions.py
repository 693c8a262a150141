"""What positional forms say about a word: which may follow which, and where the pen lifts."""

import numpy as np

from inkcoach.ink.strokes import Array
from inkcoach.reading.spelling import TATWEEL, positional_forms, stand_in

# In the lattice, set on the Arabic words that docs/figures.md describes.
CLASH = 20.0  # a form that joins, beside one that cannot
SPACE = 3.0  # two letters that would join, in the forms that they take across a space
UNLIFTED = 4.0  # a side that cannot join, in the middle of a stroke
LIFTED = 1.5  # a side that joins, at the end of one


class Positions:
    """All costs are 0 in an alphabet whose letters have no positions. Columns 0 and 1 are before and after."""

    def __init__(self, labels: list[str]) -> None:
        forms = [list(positional_forms(label).values()) if label.strip(TATWEEL) else [label] for label in labels]
        self.must = np.array([_sides(label) for label in labels])
        self.can = np.ones_like(self.must)
        if self.must.any():
            used = (
                [form for form in own if stand_in(form, labels) == label]
                for label, own in zip(labels, forms, strict=True)
            )
            self.can = np.array([np.any([(False, False), *map(_sides, own)], axis=0) for own in used]) | self.must
        would = np.array([np.any([*map(_sides, own)], axis=0) for own in forms])
        joined = self.can[:, 1, None] & self.can[:, 0]
        apart = ~self.must[:, 1, None] & ~self.must[:, 0]
        # Label × next label. The last row and column are a word's edge.
        self.following = np.zeros((len(labels) + 1,) * 2)
        self.following[:-1, :-1] = np.where(
            joined, 0, np.where(apart, SPACE * (would[:, 1, None] & would[:, 0]), CLASH)
        )
        self.following[-1, :-1], self.following[:-1, -1] = CLASH * self.must.T

    def lift_costs(self, inside: Array) -> Array:
        """Label × run. `inside` is side × run: from 0 at the end of a stroke to 1 well inside it."""
        costs: Array = UNLIFTED * ~self.can @ inside + LIFTED * self.must @ (1 - inside)
        return costs


def _sides(label: str) -> tuple[bool, bool]:
    return label.startswith(TATWEEL), label.endswith(TATWEEL)

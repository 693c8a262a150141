"""Which attempts the model would learn most from: those nearest the pass mark, and least like what it knows."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from inkcoach.grading.verdict import PASS_MARK
from inkcoach.ink.strokes import Array

WHOLLY_NEW = 0.5  # distance between descriptions: about that between two different letters of one family
SAME_INK = 0.02  # and below this, there is nothing to learn
NOVELTY_WEIGHT = 0.5  # against a doubt of 1, at the pass mark


class Candidate(NamedTuple):
    letter: Hashable
    shape: float  # as it was graded
    described: Array  # by `Model.describe`


def doubt(shape: float) -> float:
    """1 at the pass mark, 0 where the verdict was certain."""
    return 1 - abs(shape - PASS_MARK) / PASS_MARK


def choose(
    candidates: Sequence[Candidate], known: Mapping[Hashable, Array], count: int, of_a_letter: int, letters: int
) -> list[int]:
    """Their places in `candidates`, the best first. `known` describes each letter's samples, a row each."""
    novelty = [_apart(known[each.letter], each.described) for each in candidates]
    chosen: list[int] = []
    taken = Counter[Hashable]()

    def is_open(k: int) -> bool:
        so_far = taken[candidates[k].letter]
        return novelty[k] > SAME_INK and so_far < of_a_letter and (so_far > 0 or len(taken) < letters)

    def worth(k: int) -> float:
        return doubt(candidates[k].shape) + NOVELTY_WEIGHT * min(novelty[k] / WHOLLY_NEW, 1)

    while len(chosen) < count and (left := list(filter(is_open, range(len(candidates))))):
        chosen.append(max(left, key=worth))
        best = candidates[chosen[-1]]
        taken[best.letter] += 1
        for k in left:
            if candidates[k].letter == best.letter:
                novelty[k] = min(novelty[k], _apart(best.described[None], candidates[k].described))
    return chosen


def _apart(rows: Array, one: Array) -> float:
    return float(np.linalg.norm(rows - one, axis=1).min())

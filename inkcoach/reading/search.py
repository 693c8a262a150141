"""Viterbi search through the runs of a word's pieces: along one spelling, along many, or along none."""

from typing import NamedTuple

import numpy as np

from inkcoach.ink.kernel import Integers, kernel
from inkcoach.ink.strokes import Array

NEVER = 1e9  # the cost of what is ruled out: kernels are compiled for finite numbers
JOIN, MISSING = -1, -2  # steps that take no run; a run's own number is a letter, and that plus the count an extra one


class Costs(NamedTuple):
    """What each step of a path costs. Runs are sorted by their last piece."""

    letters: Array  # label × run
    extras: Array  # a run that the word has no letter for
    joins: Array  # a piece that lies between letters
    missing: float  # a letter that has no ink
    firsts: Integers  # each run's first piece
    ends: Integers  # for each piece, how many runs end on it or before


class Step(NamedTuple):
    """`letter` is a position in the word; an extra letter has that of the letter which it comes before."""

    letter: int
    run: int
    extra: bool


def align(word: Integers, costs: Costs) -> tuple[float, list[Step]]:
    """The cheapest way to give the pieces to the letters of `word`, and its cost. A missing letter has no step."""
    totals, back = _fill(word, np.array([0, len(word)]), *costs)
    steps, letter, piece, runs = [], len(word), len(costs.joins), len(costs.firsts)
    while letter or piece:
        step = int(back[letter, piece])
        if step == JOIN:
            piece -= 1
        elif step == MISSING:
            letter -= 1
        else:
            letter -= step < runs
            piece = costs.firsts[step % runs]
            steps.append(Step(letter, step % runs, step >= runs))
    return float(totals[0]), _as_substitutions(steps[::-1], len(word))


def _as_substitutions(steps: list[Step], length: int) -> list[Step]:
    """An extra letter where one is missing is that letter, written wrong."""
    written = {step.letter for step in steps if not step.extra}
    for k, step in enumerate(steps):
        first = max((other.letter + 1 for other in steps[:k] if not other.extra), default=0)
        if step.extra and first < length and first not in written:
            steps[k] = Step(first, step.run, False)
            written.add(first)
        elif step.extra:
            steps[k] = Step(first, step.run, True)
    return steps


def word_costs(letters: Integers, starts: Integers, costs: Costs) -> Array:
    """The cost of each word of a list that is stored end to end. Sorted lists are quicker."""
    totals: Array = _fill(letters, starts, *costs)[0]
    return totals


def free_reading(
    letters: Array, joins: Array, firsts: Integers, ends: Integers, following: Array
) -> tuple[float, list[tuple[int, int]]]:
    """The cheapest (label, run) pairs. `following` prices each label after each; its last is the word's edge."""
    total, label, runs, before = _free(letters, joins, firsts, ends, following)
    found, piece = [], len(joins)
    while label < len(following) - 1:
        run = int(runs[piece, label])
        if run == JOIN:
            piece -= 1
        else:
            found.append((label, run))
            piece = firsts[run]
            label = int(before[piece, label])
    return total, found[::-1]


@kernel
def _fill(
    words: Integers,
    starts: Integers,
    letters: Array,
    extras: Array,
    joins: Array,
    missing: float,
    firsts: Integers,
    ends: Integers,
) -> tuple[Array, Integers]:
    """Row k holds the best cost of k letters up to each piece. A word keeps the rows that it shares with the last."""
    longest = 0
    for w in range(len(starts) - 1):
        longest = max(longest, starts[w + 1] - starts[w])
    best = np.zeros((longest + 2, len(joins) + 1))
    best[-1] = NEVER  # stands before row 0
    back = np.zeros(best.shape, np.int64)
    totals = np.zeros(len(starts) - 1)
    for w in range(len(totals)):
        length, kept = starts[w + 1] - starts[w], min(w, 1)
        while w and kept <= min(length, starts[w] - starts[w - 1]):
            if words[starts[w] + kept - 1] != words[starts[w - 1] + kept - 1]:
                break
            kept += 1
        for k in range(kept, length + 1):
            above, row, own = best[k - 1], best[k], letters[words[starts[w] + max(k - 1, 0)]]
            row[0], back[k, 0], run = k * missing, MISSING, 0
            for piece in range(len(joins)):
                cost, step = row[piece] + joins[piece], JOIN
                if above[piece + 1] + missing < cost:
                    cost, step = above[piece + 1] + missing, MISSING
                while run < ends[piece]:
                    if above[firsts[run]] + own[run] < cost:
                        cost, step = above[firsts[run]] + own[run], run
                    if row[firsts[run]] + extras[run] < cost:
                        cost, step = row[firsts[run]] + extras[run], len(firsts) + run
                    run += 1
                row[piece + 1], back[k, piece + 1] = cost, step
        totals[w] = best[length, -1]
    return totals, back


@kernel
def _free(
    letters: Array, joins: Array, firsts: Integers, ends: Integers, following: Array
) -> tuple[float, int, Integers, Integers]:
    edge = len(following) - 1
    ended = np.full((len(joins) + 1, edge + 1), NEVER)  # the best cost up to a piece, by the last label
    ready = np.full(ended.shape, NEVER)  # and by the next label
    runs, before = np.full(ended.shape, JOIN), np.zeros(ended.shape, np.int64)
    ended[0, edge], run = 0.0, 0
    for piece in range(len(joins) + 1):
        for last in range(edge + 1):
            for label in range(edge + 1):
                if ended[piece, last] + following[last, label] < ready[piece, label]:
                    ready[piece, label], before[piece, label] = ended[piece, last] + following[last, label], last
        if piece == len(joins):
            break
        for label in range(edge + 1):
            ended[piece + 1, label] = ended[piece, label] + joins[piece]
        while run < ends[piece]:
            for label in range(edge):
                cost = ready[firsts[run], label] + letters[label, run]
                if cost < ended[piece + 1, label]:
                    ended[piece + 1, label], runs[piece + 1, label] = cost, run
            run += 1
    return ready[-1, edge], before[-1, edge], runs, before

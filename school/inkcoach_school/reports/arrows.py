"""Start dots, numbers and arrows for a model on paper.

Arrows run beside the line: on it they would hide a small letter, and say two things where the pen goes back over it.
Lengths are in heights of a small letter, and were set by eye.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkcoach.ink.paths import stepped
from inkcoach.ink.samples import Lines
from inkcoach.ink.strokes import Array, Ink

STEP = 0.04  # between the points of a stroke
BESIDE = 0.2  # an arrow keeps this far from its line
LENGTH, SHORTEST = 0.8, 0.35  # of the stretch of line that it follows
LEADS = (0.12, 0.3, 0.5, 0.8)  # how far along it may begin: the first that leaves it room
ROOM = 0.16  # from other ink and arrows
HEAD = 0.17
NUMBER = 0.13  # the radius of the room that one takes
LONG = 2.0  # a longer line, such as a tall loop, has an arrow for each such length
CORNER = 0.4  # the cosine of the turn, over two steps each way, at which the pen sets off anew
SMOOTHING = 2  # points either side that give a heading
AROUND = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(16) * np.pi / 8])


class Arrow(NamedTuple):
    shaft: list[list[int]]
    head: list[list[int]]  # its tip, then the other two corners


class Start(NamedTuple):
    dot: list[int]
    number: list[int] | None  # where it goes, if the strokes are numbered


class Marks(NamedTuple):
    starts: list[Start]
    arrows: list[Arrow]
    unit: float  # the height of a small letter


def marks(ink: Ink, lines: Lines, word: bool = False) -> Marks:
    """An arrow where each stroke begins. A single letter also has numbers, and an arrow after each corner."""
    unit = lines.base - lines.middle
    strokes = [stepped(np.array(stroke, float) / unit, STEP) for stroke in ink]
    taken = np.concatenate(strokes)
    tails, starts, arrows = [stroke[:1] for stroke in strokes], [], []

    def placed(points: Array) -> list[list[int]]:
        return list((points * unit).round().astype(int).tolist())

    for place, stroke in enumerate(strokes):
        for number, run in enumerate(_runs(stroke)[: 1 if word else None]):
            shaft = _beside(run, taken)
            if shaft is not None and (number == 0 or _room(shaft, taken).min() > ROOM / 2):
                head = _head(shaft)
                arrows.append(Arrow(placed(shaft), placed(head)))
                taken = np.concatenate((taken, shaft, head))
                if number == 0 and _room(shaft[:1], stroke[:1])[0] < 2 * BESIDE:
                    tails[place] = shaft  # two strokes may start on one dot, so the number goes with the arrow
    for stroke, tail in zip(strokes, tails, strict=True):
        label = _behind(tail, taken) if len(strokes) > 1 and not word else None
        starts.append(Start(placed(stroke[:1])[0], None if label is None else placed(label)[0]))
        taken = taken if label is None else np.concatenate((taken, label + NUMBER * AROUND))
    return Marks(starts, arrows, unit)


def _headings(line: Array) -> Array:
    places = np.arange(len(line))
    steps = line[np.minimum(places + SMOOTHING, len(line) - 1)] - line[np.maximum(places - SMOOTHING, 0)]
    return np.asarray(steps / np.maximum(np.hypot(*steps.T), 1e-9)[:, None])


def _runs(stroke: Array) -> list[Array]:
    """The stretches between its corners that are long enough for an arrow."""
    before, after = stroke[2:-2] - stroke[:-4], stroke[4:] - stroke[2:-2]
    turns = (before * after).sum(axis=1) / np.maximum(np.hypot(*before.T) * np.hypot(*after.T), 1e-9)
    ends = [0, *(np.flatnonzero(turns < CORNER) + 2), len(stroke) - 1]
    runs = [stroke[start : end + 1] for start, end in pairwise(ends) if (end - start) * STEP >= SHORTEST]
    return [part for run in runs for part in np.array_split(run, max(int(len(run) * STEP / LONG), 1))]


def _room(points: Array, taken: Array) -> Array:
    """For each point, how far it is from the nearest that is taken."""
    return np.asarray(np.sqrt(((points[:, :1] - taken[:, 0]) ** 2 + (points[:, 1:] - taken[:, 1]) ** 2).min(axis=1)))


def _beside(run: Array, taken: Array) -> Array | None:
    """Of the arrows that have room, the earliest and longest; or else the one with most."""
    normals = _headings(run)[:, ::-1] * (1, -1)
    tried = []
    for lead in LEADS:
        for length in (LENGTH, SHORTEST):
            first = min(round(lead / STEP), max(len(run) - round(SHORTEST / STEP), 0))
            stretch = slice(first, min(first + round(length / STEP), len(run) - 1))
            sides = [run[stretch] + side * BESIDE * normals[stretch] for side in (1, -1)]
            # On the inside of a tight curve, an arrow shrinks to nothing.
            sides = [each for each in sides if np.hypot(*(each[-1] - each[0])) > SHORTEST / 2]
            for shaft in sorted(sides, key=lambda each: -np.hypot(*np.diff(each, axis=0).T).sum()):
                tried.append((_room(np.concatenate((shaft, _head(shaft)[:1])), taken).min(), shaft))
                if tried[-1][0] >= ROOM:
                    return shaft
    return max(tried, key=lambda each: each[0])[1] if tried else None


def _head(shaft: Array) -> Array:
    ahead = _headings(shaft)[-1] * HEAD
    wing = ahead[::-1] * (0.45, -0.45)
    return np.array([shaft[-1] + 0.7 * ahead, shaft[-1] - 0.3 * ahead + wing, shaft[-1] - 0.3 * ahead - wing])


def _behind(line: Array, taken: Array) -> Array:
    """The emptiest place around its start, and of equals the one behind it."""
    behind = AROUND @ -_headings(line)[0]
    places = line[0] + 1.2 * BESIDE * AROUND
    rooms = np.minimum(_room(places, taken), BESIDE)
    return np.asarray(places[[(rooms + 0.02 * behind).argmax()]])

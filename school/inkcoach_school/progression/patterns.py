"""Judging a path that a three-year-old goes over: did she follow it, and which way?"""

from typing import NamedTuple

import numpy as np

from inkcoach.grading.verdict import Following, Hint, Level, Policy, Verdict
from inkcoach.ink.paths import spaced, travelled
from inkcoach.ink.strokes import Array, Ink, as_strokes

# Chosen on the starter's paths with a made-up shaky hand: no ink of children this young was to be had.
REACH = 70  # box units either side of the path: a fingertip's width on a 10-inch tablet
STEP = 30  # box units between the points compared, which smooths a tremor away
MOST_STEPS = 1500  # of all her ink: ten times the longest pattern
ALONG = 0.7  # the cosine between her line and the path, below which she only crosses it
ENOUGH = 0.7  # of each stroke gone over, and of her ink on the path, to pass
WHOLE = 0.85  # of each stroke, for the pattern to be handed in for her
NEAT = 0.9  # of both, for the star
SCRIBBLED = 2.2  # times the path's length: going over it twice is still fine


class Coverage(NamedTuple):
    covered: list[float]  # the share of each of the model's strokes
    backwards: list[bool]
    on_path: float  # the share of her ink
    length: float  # hers over the model's


def _steps(stroke: Array, step: float) -> tuple[Array, Array]:
    """The middle and the unit heading of each step. A dot has none."""
    points = spaced(stroke, round(travelled(stroke)[-1] / step) + 1)
    moves = np.diff(points, axis=0)
    return points[:-1] + moves / 2, moves / np.maximum(np.hypot(*moves.T), 1)[:, None]


def _match(model: Ink, ink: Ink) -> Coverage:
    taught, hers = ([stroke[:, :2] for stroke in as_strokes(each)] for each in (model, ink))
    wanted, length = (sum(travelled(stroke)[-1] for stroke in each) for each in (taught, hers))
    steps = [_steps(stroke, max(STEP, length / MOST_STEPS)) for stroke in hers]
    places, headings = (np.concatenate(each) for each in zip(*steps, strict=True))
    covered, backwards, on_path = [], [], np.zeros(len(places), bool)
    for stroke in taught:
        points, ways = _steps(stroke, STEP)
        if not len(points):  # a dot is gone over by any ink near it
            covered.append(float(np.hypot(*(np.concatenate(hers) - stroke[0]).T).min() < REACH))
            backwards.append(False)
            continue
        gaps, agreement = np.linalg.norm(places[:, None] - points, axis=2), headings @ ways.T
        follows = (gaps < REACH) & (np.abs(agreement) > ALONG)
        near = follows.any(axis=1)
        nearest = np.where(follows, gaps, np.inf).argmin(axis=1)
        covered.append(float(follows.any(axis=0).mean()))
        backwards.append(bool(agreement[near, nearest[near]].sum() < -0.3 * near.sum()))
        on_path |= near
    return Coverage(covered, backwards, float(on_path.mean()) if len(places) else 0.0, length / max(wanted, 1))


def _is_crossbar(stroke: list[list[int]]) -> bool:
    width, height = np.ptp(stroke, axis=0)
    return bool(height < width / 4)


def grade(model: list[list[list[int]]], ink: Ink, policy: Policy) -> Verdict:
    """`model` is in the box's unit, as her ink is."""
    found = _match(model, ink)
    least = int(np.argmin(found.covered))
    share = min(found.covered[least], found.on_path) if found.length < SCRIBBLED else 0.0
    wrong_way = [
        stroke
        for stroke, backwards in zip(model, found.backwards, strict=True)
        if backwards and not (policy.hand == "left" and _is_crossbar(stroke))
    ]
    level: Level = "very-good" if share >= NEAT else "good"
    hint = None
    if share < ENOUGH - 0.1 * policy.leniency:
        unfinished = found.on_path >= ENOUGH and found.length < SCRIBBLED
        level = "average" if unfinished or share > ENOUGH / 2 else "incorrect"
        hint = Hint("missing", path=np.array(model[least], float).tolist()) if unfinished else Hint("shape")
    elif wrong_way and policy.enforces_direction:
        level, hint = "average", Hint("direction", path=np.array(wrong_way[0], float).tolist())
    score = share if hint is None else share * policy.one_error
    return Verdict(share, True, not wrong_way, score, level, hint)


def follow(model: list[list[list[int]]], ink: Ink) -> Following:
    """Nothing interrupts her on the way."""
    covered = _match(model, ink).covered
    done = tuple(number for number, share in enumerate(covered) if share >= WHOLE)
    return Following(done, len(done) == len(model), final=min(covered) == 1)

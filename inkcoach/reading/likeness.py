"""How much a run of pieces looks like a letter, seen two ways: as a path, and as a picture that ignores ductus."""

from typing import NamedTuple

import numpy as np

from inkcoach.ink.kernel import Floats, Integers, kernel
from inkcoach.ink.strokes import Array
from inkcoach.reading.pieces import Mark, Trail

SAMPLES = 18  # points along a path: three to each stroke of an m
BAND = 3  # how many of them time warping may run ahead or behind
GRID = 5  # cells along a side of the picture, each with four orientations
ROUNDNESS = 0.2  # share of the other axis's variance in each scale, so that thin letters stay thin
POSITION = 0.3  # a standard deviation of position, against a unit of the tangent
DOT_VARIANCE = 0.004  # of a mark a fifth of a letter long: smaller ones are dots, whatever their shape


class Looks(NamedTuple):
    """One row for each run of ink."""

    paths: Floats  # samples × (x, y, tangent x, tangent y)
    pictures: Floats  # unit vectors
    boxes: Array  # left, top, right, bottom
    marks: Array  # the sum of `mark_looks`


def looks_of(trail: Trail, runs: Integers) -> Looks:
    """`runs` holds the first point of each run and the point after its last."""
    bars = [mark for mark in trail.marks if mark.kind == "bar"]
    strokes = [*trail.between(0, len(trail.points)), *(bar.points for bar in bars)]
    ink = np.column_stack((np.concatenate(strokes), np.concatenate([_tangents(stroke) for stroke in strokes])))
    hosts = np.concatenate([np.arange(len(trail.points)), *(np.full(len(bar.points), bar.host) for bar in bars)])
    floating = np.zeros((len(trail.points) + 1, 4))
    for mark in trail.marks:
        floating[mark.host + 1] += mark_looks(mark)
    floating = floating.cumsum(axis=0)
    paths, pictures, boxes = _describe(ink, hosts, len(trail.points), runs)
    return Looks(paths, pictures, boxes, floating[runs[:, 1]] - floating[runs[:, 0]])


def mark_looks(mark: Mark) -> Array:
    """Whether it floats above or below; its lean, from -0.5 for an acute to 0.5 for a grave; and its arch."""
    if mark.kind == "bar":
        return np.zeros(4)
    x, y = (mark.points - mark.points.mean(axis=0)).T
    size = x @ x + y @ y + len(x) * DOT_VARIANCE
    return np.array([mark.kind == "above", mark.kind == "below", x @ y / size, 2 * np.abs(x) @ y / size])


def _tangents(stroke: Array) -> Array:
    return np.concatenate((stroke[1:], stroke[-1:])) - np.concatenate((stroke[:1], stroke[:-1]))


@kernel
def _describe(ink: Array, hosts: Integers, body: int, runs: Integers) -> tuple[Floats, Floats, Array]:
    paths = np.zeros((len(runs), SAMPLES, 4), np.float32)
    pictures = np.zeros((len(runs), GRID * GRID * 4), np.float32)
    boxes = np.zeros((len(runs), 4))
    chosen = np.zeros(len(ink), np.int64)
    for r in range(len(runs)):
        first, last = runs[r, 0], runs[r, 1]
        count = 0
        left, top, right, bottom = ink[first, 0], ink[first, 1], ink[first, 0], ink[first, 1]
        for i in range(first, last):
            left, right = min(left, ink[i, 0]), max(right, ink[i, 0])
            top, bottom = min(top, ink[i, 1]), max(bottom, ink[i, 1])
            chosen[count] = i
            count += 1
        boxes[r, 0], boxes[r, 1], boxes[r, 2], boxes[r, 3] = left, top, right, bottom
        x0, y0, sx, sy = _moments(ink, chosen, count)
        for k in range(SAMPLES):
            i = first + int((k + 0.5) * count / SAMPLES)
            dx, dy = ink[i, 2] / sx, ink[i, 3] / sy
            norm = np.sqrt(dx * dx + dy * dy) + 1e-9
            paths[r, k, 0], paths[r, k, 1] = POSITION * (ink[i, 0] - x0) / sx, POSITION * (ink[i, 1] - y0) / sy
            paths[r, k, 2], paths[r, k, 3] = dx / norm, dy / norm
        for i in range(body, len(ink)):
            chosen[count] = i
            count += first <= hosts[i] < last
        _paint(pictures[r], ink, chosen, count)
    return paths, pictures, boxes


@kernel
def _moments(ink: Array, chosen: Integers, count: int) -> tuple[float, float, float, float]:
    x0 = y0 = xx = yy = 0.0
    for k in range(count):
        x, y = ink[chosen[k], 0], ink[chosen[k], 1]
        x0, y0, xx, yy = x0 + x, y0 + y, xx + x * x, yy + y * y
    x0, y0 = x0 / count, y0 / count
    xx, yy = abs(xx / count - x0 * x0) + 1e-6, abs(yy / count - y0 * y0) + 1e-6
    return x0, y0, np.sqrt(xx + ROUNDNESS * (yy - xx)), np.sqrt(yy + ROUNDNESS * (xx - yy))


@kernel
def _paint(picture: Floats, ink: Array, chosen: Integers, count: int) -> None:
    """Each point shares its vote between four cells, which span ±1.6 deviations, and two orientations."""
    x0, y0, sx, sy = _moments(ink, chosen, count)
    for k in range(count):
        i = chosen[k]
        u = min(max(((ink[i, 0] - x0) / sx / 3.2 + 0.5) * (GRID - 1), 0.0), GRID - 1.001)
        v = min(max(((ink[i, 1] - y0) / sy / 3.2 + 0.5) * (GRID - 1), 0.0), GRID - 1.001)
        dx, dy = abs(ink[i, 2] / sx), abs(ink[i, 3] / sy)
        axis, diagonal = (0 if dx > dy else 2), (1 if ink[i, 2] * ink[i, 3] > 0 else 3)
        for corner in range(4):
            column, row = int(u) + corner % 2, int(v) + corner // 2
            share = (1 - abs(u - column)) * (1 - abs(v - row))
            picture[(row * GRID + column) * 4 + axis] += share * abs(dx - dy)
            picture[(row * GRID + column) * 4 + diagonal] += share * 1.414 * min(dx, dy)
    total = 1e-9
    for cell in range(len(picture)):
        total += picture[cell]
    for cell in range(len(picture)):
        picture[cell] = np.sqrt(picture[cell] / total)


def distances(paths: Floats, pictures: Floats, taught_paths: Floats, taught_pictures: Floats) -> tuple[Floats, Floats]:
    """Banded time warping between paths, and the squared Hellinger distance between pictures."""
    return _warped(paths, taught_paths), 1 - pictures @ taught_pictures


@kernel
def _warped(paths: Floats, taught_paths: Floats) -> Floats:
    """The taught array has the drawing as its last axis, so that the inner loop becomes vector instructions."""
    count = taught_paths.shape[2]
    warped = np.zeros((len(paths), count), np.float32)
    table = np.full((SAMPLES + 1, SAMPLES + 1, count), 1e9, np.float32)
    table[0, 0] = 0
    for r in range(len(paths)):
        for i in range(SAMPLES):
            x, y, dx, dy = paths[r, i, 0], paths[r, i, 1], paths[r, i, 2], paths[r, i, 3]
            for j in range(max(i - BAND, 0), min(i + BAND + 1, SAMPLES)):
                for t in range(count):
                    a, b = taught_paths[j, 0, t] - x, taught_paths[j, 1, t] - y
                    c, d = taught_paths[j, 2, t] - dx, taught_paths[j, 3, t] - dy
                    before = min(table[i, j, t], min(table[i, j + 1, t], table[i + 1, j, t]))
                    table[i + 1, j + 1, t] = before + a * a + b * b + c * c + d * d
        for t in range(count):
            warped[r, t] = table[SAMPLES, SAMPLES, t] / SAMPLES
    return warped

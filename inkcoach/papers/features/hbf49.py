"""The 49 general features of a symbol, after HBF49 (Delaye and Anquetil 2013). Comments give its numbering."""

from collections.abc import Sequence

import numpy as np

from inkcoach.features.votes import shared_votes
from inkcoach.ink.strokes import Array
from inkcoach.papers.features.scaled_ink import SIZE, STEP, ScaledInk

FIRST_VISUAL = 15  # features from here on ignore order and direction
WIDE = 2  # points on each side of a wide turning angle: the paper's k
NARROW_SHARE = 0.25  # of the narrow angle in features 28-31: the paper's gamma
SHORTEST_DOWNSTROKE = 5.0  # of 128; less is tremor
HULL_DIRECTIONS = 64  # the hull joins the extreme points in these directions, which misses 0.2% of a disc
HU_DEGREES = np.array([2, 4, 6, 6, 12, 8, 12])  # features 41-47 are lengths to these powers
SPREADS = np.concatenate(  # each feature's standard deviation over the starters; that of the root for 41-47
    (
        [0.3, 0.4, 0.3, 0.4, 40, 0.4, 0.6, 0.2, 0.6, 0.8, 0.3, 0.4, 0.2, 0.6],  # 1-14
        [0.3, 90, 0.2, 8, 0.4, 5, 2, 4, 1, 0.2, 0.1, 0.2, 0.1, 0.07, 0.05, 0.02, 0.02],  # 15-31
        [0.07] * 9,  # 32-40
        [1, 2, 2, 2, 4, 4, 3, 0.2, 8],  # 41-49
    )
)
_angles = (np.arange(HULL_DIRECTIONS) + 0.5) * 2 * np.pi / HULL_DIRECTIONS
_COMPASS = np.array([np.cos(_angles), np.sin(_angles)])


def hbf49(trace: ScaledInk) -> Array:
    """Feature n is at index n - 1. Ranges differ widely: take distances between `scaled` features."""
    return np.concatenate((_dynamic_features(trace), visual_features(trace)))


def scaled(trace: ScaledInk, numbers: Sequence[int]) -> Array:
    """The features that have these numbers, each varying by about 1 from letter to letter."""
    values = hbf49(trace) if min(numbers) < FIRST_VISUAL else visual_features(trace)
    hu = values[..., -9:-2]
    hu[:] = np.sign(hu) * np.abs(hu) ** (1 / HU_DEGREES)
    from_end = np.array(numbers) - 50
    chosen: Array = values[..., from_end] / SPREADS[from_end]
    return chosen


def _dynamic_features(trace: ScaledInk) -> Array:
    points, (_, steps) = trace.points, trace.segments()
    first, last = points[0], points[-1]
    length = max(_norm(steps).sum(), STEP)
    span, start = _norm(last - first), points[min(2, len(points) - 1)] - first
    halfway = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
    falling = steps[:, 1] > 0
    runs = np.cumsum(~falling | (np.diff(trace.stroke[1:][np.diff(trace.stroke) == 0], prepend=0) != 0))
    drops = np.bincount(runs, np.maximum(steps[:, 1], 0))
    return np.array(
        [
            *(first / SIZE + 0.5),  # 1, 2
            *(last / SIZE + 0.5),  # 3, 4
            span,  # 5
            *((last - first) / span if span >= SIZE / 4 else (0, 0)),  # 6, 7
            span / length,  # 8
            *(start / (_norm(start) or 1.0)),  # 9, 10
            *((halfway - (first + last) / 2) / trace.box),  # 11, 12
            _norm(steps)[falling & (drops[runs] >= SHORTEST_DOWNSTROKE)].sum() / length,  # 13
            trace.stroke[-1] + 1,  # 14
        ]
    )


def visual_features(trace: ScaledInk) -> Array:
    """Features 15 to 49, with a row for each trace when there are several."""
    points, (_, steps) = trace.points, trace.segments()
    width, height = np.moveaxis(np.maximum(np.ptp(points, axis=-2), STEP), -1, 0)
    length = np.maximum(_norm(steps).sum(axis=-1), STEP)
    count = max(steps.shape[-2], 1)
    centred = points - points.mean(axis=-2, keepdims=True)
    heading = np.arctan2(steps[..., 1], steps[..., 0])
    narrow, wide = _turns(trace, 1, 1), _turns(trace, WIDE, WIDE)
    blend = NARROW_SHARE * _turns(trace, 1, WIDE) + (1 - NARROW_SHARE) * wide
    across, down = np.moveaxis(shared_votes((points / trace.box + 0.5) * 3 - 0.5, 3), -2, 0)
    zones = np.swapaxes(down, -1, -2) @ across / points.shape[-2]
    hull = _hull_area(points)
    scalars = [
        np.arctan2(height, width),  # 15
        length,  # 16
        (width + height) / length,  # 17
        _norm(centred).mean(axis=-1),  # 18
        ((heading + np.pi / 2) % np.pi - np.pi / 2).sum(axis=-1) / count,  # 19
        narrow.sum(axis=-1),  # 20
        (np.sin(narrow) ** 2).sum(axis=-1),  # 21
        (np.sin(wide) ** 2).sum(axis=-1),  # 22
        wide.max(axis=-1, initial=0),  # 23
    ]
    groups = [
        np.stack(scalars, axis=-1),
        shared_votes(heading / np.pi * 4, 4, circular=True).sum(axis=-2) / count,  # 24-27
        shared_votes(blend / np.pi * 4 - 0.5, 4).sum(axis=-2) / count,  # 28-31
        zones.reshape(*zones.shape[:-2], 9),  # 32-40
        _hu_moments(centred),  # 41-47
        np.stack((hull / (width * height), length**2 / np.maximum(hull, length * STEP)), axis=-1),  # 48, 49
    ]
    return np.concatenate(groups, axis=-1)


def _norm(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _turns(trace: ScaledInk, reach: int, margin: int) -> Array:
    """The unsigned turn over `reach` points each side, at the points that are `margin` inside a stroke."""
    at = np.flatnonzero(trace.stroke[2 * margin :] == trace.stroke[: -2 * margin]) + margin
    plane = trace.points[..., 0] + 1j * trace.points[..., 1]
    before, after = plane[..., at] - plane[..., at - reach], plane[..., at + reach] - plane[..., at]
    turns: Array = np.abs(np.angle(after * before.conj()))
    return turns


def _hu_moments(centred: Array) -> Array:
    """Hu's seven invariants, written with complex moments: c(p, q) sums z^p conj(z)^q."""
    z = centred[..., 0] + 1j * centred[..., 1]
    c11, c20, c30, c21 = (
        (z**p * z.conj() ** q).sum(axis=-1) / z.shape[-1] ** (1 + (p + q) / 2)
        for p, q in ((1, 1), (2, 0), (3, 0), (2, 1))
    )
    skew = c30 * c21.conj() ** 3
    moments = (
        c11.real,
        abs(c20) ** 2,
        abs(c30) ** 2,
        abs(c21) ** 2,
        skew.real,
        (c20 * c21.conj() ** 2).real,
        skew.imag,
    )
    return np.stack(moments, axis=-1)


def _hull_area(points: Array) -> Array:
    corners = np.take_along_axis(points, (points @ _COMPASS).argmax(axis=-2)[..., None], axis=-2)
    following = np.roll(corners, -1, axis=-2)
    area: Array = (corners[..., 0] * following[..., 1] - corners[..., 1] * following[..., 0]).sum(axis=-1) / 2
    return area

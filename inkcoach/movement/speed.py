"""The speed of the pen, measured on an even clock."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from inkcoach.errors import InkError
from inkcoach.ink.strokes import Array

TICK_MS = 10.0  # between samples of the speed; the smoothing leaves nothing that finer ones would show
SMOOTHING_MS = 13.0  # sigma of a Gaussian that halves the power at 10 Hz; handwriting lies mostly near 5 Hz
LONGEST_REST_MS = 5_000.0  # a longer wait between two points of a stroke counts as this much
LONGEST_MS = 60_000.0  # with the pen down, which bounds the cost; a letter takes a few seconds
LARGEST = 1e100  # of a coordinate or a time, so that no sum of them overflows


class Motion(NamedTuple):
    """One stroke, every TICK_MS."""

    times: Array  # ms since the pen first touched
    points: Array
    speed: Array  # the ink's unit per ms


def measure(strokes: list[Array]) -> tuple[list[Motion], float]:
    """The motion of each stroke that lasts, and the time in the air between strokes, in ms."""
    if any(stroke.shape[1] < 3 for stroke in strokes):
        raise InkError("fluency needs timed ink: every point must be [x, y, t_ms]")
    if max(np.abs(stroke).max() for stroke in strokes) > LARGEST:
        raise InkError(f"the ink holds a number beyond {LARGEST:g}")
    stamps = np.concatenate([stroke[:, 2] for stroke in strokes])
    before, middle, after = stamps[:-2], stamps[1:-1], stamps[2:]
    wild = (before <= after) & ((middle < before) | (middle > after))  # out of line with two neighbours that agree
    middle[wild] = (before[wild] + after[wild]) / 2
    gaps = np.diff(stamps, prepend=stamps[0])
    by_stroke = np.split(gaps, np.cumsum([len(stroke) for stroke in strokes[:-1]], dtype=int))
    clocks = [_clock(own[1:]) for own in by_stroke]
    if (duration := sum(clock[-1] for clock in clocks)) > LONGEST_MS:
        raise InkError(f"the pen was down for {duration / 1000:,.0f} s; the limit is {LONGEST_MS / 1000:.0f} s")
    motions, now, air = [], 0.0, 0.0
    for stroke, clock, own in zip(strokes, clocks, by_stroke, strict=True):
        lifted = max(float(own[0]), 0.0)
        if clock[-1] >= 2 * TICK_MS:
            motions.append(_motion(stroke, clock + now + lifted))
        now, air = now + lifted + clock[-1], air + lifted
    if not motions:
        raise InkError("fluency needs timed ink: no stroke lasts, and times must be in milliseconds")
    return motions, air


def _clock(gaps: Array) -> Array:
    """Times from 0 that never fall. A step back counts as a usual step, and points that share a stamp are spread."""
    if not (gaps > 0).any():
        return np.zeros(len(gaps) + 1)
    gaps = np.where(gaps < 0, np.median(gaps[gaps > 0]), np.minimum(gaps, LONGEST_REST_MS))
    times = np.concatenate(([0.0], gaps.cumsum()))
    latest = np.flatnonzero(np.append(gaps > 0, True))  # a batch of points is stamped when its last one arrives
    latest[0] = 0
    return np.interp(np.arange(len(times)), latest, times[latest])


def _motion(stroke: Array, clock: Array) -> Motion:
    edges = clock[0] + TICK_MS * np.arange(int((clock[-1] - clock[0]) / TICK_MS) + 1)
    path = np.interp(edges, clock, stroke[:, 0] + 1j * stroke[:, 1])
    middles = (path[1:] + path[:-1]) / 2
    speed = np.abs(gaussian_filter1d(np.diff(path) / TICK_MS, SMOOTHING_MS / TICK_MS, radius=4))
    return Motion(edges[1:] - TICK_MS / 2, np.column_stack((middles.real, middles.imag)), speed)

"""Splits a speed curve into few overlapping impulses, Beta or lognormal, by penalised least squares.

An impulse is a row of four numbers: its height, the time of its peak, its width and its skew.
"""

from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np
from scipy.optimize import least_squares

from inkcoach.ink.strokes import Array
from inkcoach.movement.speed import SMOOTHING_MS, TICK_MS

Bell: TypeAlias = Literal["beta", "lognormal"]
HEIGHT, PEAK, WIDTH, SKEW = range(4)

PRICE_MS = 2.0  # an impulse must explain as much squared speed as this long at the ink's mean square
BETA_POWER = 6.0  # p + q; the symmetric Beta is then a little narrower in the tails than a Gaussian
BETA_SPAN = 5.0  # t1 - t0 in widths, which gives its peak a Gaussian's curvature
SKEWS = {"beta": (0.2, 0.8), "lognormal": (0.02, 0.6)}  # the range of p / (p + q), and of sigma
WIDTHS_MS = (SMOOTHING_MS, 200.0)  # the smoothing leaves nothing narrower; a wider one would be no single push
PIECE = round(900 / TICK_MS)  # samples fitted together, so that the cost grows only in step with the duration
MARGIN = round(4 * WIDTHS_MS[1] / TICK_MS)  # samples seen on each side of a piece: as far as a Beta reaches
MOST_ADDED = 5  # impulses that a piece may gain beyond its hills, which bounds the cost of a scribble
MOST_ROUNDS, SETTLED = 12, 0.05  # the search stops sooner once a round gains less than this share
UNITS, NUDGE = (1.0, 50.0, 50.0, 0.5), 1e-5  # a large change in each of the four numbers, and a tiny one in any


def curves(shape: Bell, impulses: Array, times: Array) -> Array:
    """The speed of each impulse at each time."""
    height, peak, width, skew = (impulses[..., column, None] for column in range(4))
    since = (times - peak) / width
    if shape == "lognormal":  # the survey's equation 2, with t0 = peak - width / sigma
        power = -0.5 * (_log(1 + skew * since) / skew) ** 2
    else:  # Njah's equation 1, with t0 = peak - skew × span and t1 = t0 + span
        rise, fall = 1 + since / (BETA_SPAN * skew), 1 - since / (BETA_SPAN * (1 - skew))
        power = BETA_POWER * (skew * _log(rise) + (1 - skew) * _log(fall))
    speed: Array = height * np.exp(np.maximum(power, -50))
    return speed


def fit(shape: Bell, times: Array, speed: Array) -> Array:
    """The impulses of one stroke, in order. `speed` is in units of the whole ink's root mean square."""
    left, found = speed.copy(), []
    for start, end in pairwise([*_cuts(speed, 0, len(speed)), len(speed)]):
        guesses = _guesses(shape, times[start:end], np.maximum(left[start:end], 0))
        seen = slice(max(start - MARGIN, 0), end + MARGIN)
        found.append(_grow(shape, guesses, times[seen], left[seen], times[[start, end - 1]]))
        left[seen] -= curves(shape, found[-1], times[seen]).sum(axis=0)
    impulses = np.concatenate(found)
    return impulses[impulses[:, PEAK].argsort()]


def _log(values: Array) -> Array:
    """So low for 0 or less that an impulse is nothing outside its span, however far away."""
    return np.log(np.maximum(values, 1e-300))


def _cuts(speed: Array, start: int, end: int) -> list[int]:
    """Where pieces start: a long stretch is cut where the pen is slowest, away from its ends."""
    if end - start <= PIECE:
        return [start]
    quarter = (end - start) // 4
    cut = start + quarter + int(speed[start + quarter : end - quarter].argmin())
    return _cuts(speed, start, cut) + _cuts(speed, cut, end)


def _guesses(shape: Bell, times: Array, speed: Array) -> Array:
    """An impulse for each hill of the curve that is worth its price."""
    rising = np.diff(speed) > 0
    dips = [0, *(np.flatnonzero(rising[1:] & ~rising[:-1]) + 1), len(speed) - 1]
    guesses = []
    for start, end in pairwise(dips):
        hill = speed[start : end + 1]
        above = np.maximum(hill - max(hill[0] * (start > 0), hill[-1] * (end < len(speed) - 1)), 0)
        if above @ above * TICK_MS > PRICE_MS:
            guesses.append(_bell(shape, times[start : end + 1], hill))
    return np.array(guesses).reshape(-1, 4)


def _bell(shape: Bell, times: Array, hill: Array) -> Array:
    width = (hill > hill.max() / 2).sum() * TICK_MS / 2.35  # a Gaussian is 2.35 sigma wide at half its height
    return np.array([hill.max(), times[hill.argmax()], np.clip(width, *WIDTHS_MS), sum(SKEWS[shape]) / 2])


def _grow(shape: Bell, impulses: Array, times: Array, speed: Array, piece: Array) -> Array:
    """Refine the impulses, then add one at a time where most is unexplained, while each is worth its price."""
    impulses, left = _refine(shape, impulses, times, speed, piece)
    for _ in range(MOST_ADDED):
        wanting = np.maximum(left, 0) * (times >= piece[0])
        stretches = np.cumsum(wanting == 0)
        worst = stretches == np.bincount(stretches, wanting**2).argmax()
        more, still = _refine(shape, np.vstack((impulses, _bell(shape, times, wanting * worst))), times, speed, piece)
        if (left @ left - still @ still) * TICK_MS < PRICE_MS:
            break
        impulses, left = more, still
    while len(impulses):  # later impulses may have made an early one needless
        weakest = (curves(shape, impulses, times) ** 2).sum(axis=1).argmin()
        fewer, still = _refine(shape, np.delete(impulses, weakest, axis=0), times, speed, piece)
        if (still @ still - left @ left) * TICK_MS >= PRICE_MS:
            break
        impulses, left = fewer, still
    return impulses


def _refine(shape: Bell, impulses: Array, times: Array, speed: Array, piece: Array) -> tuple[Array, Array]:
    """Least squares within bounds, giving the impulses and the speed left unexplained."""
    low = np.tile([0, piece[0] - 2 * SMOOTHING_MS, WIDTHS_MS[0], SKEWS[shape][0]], len(impulses))
    high = np.tile([np.inf, piece[1] + 2 * SMOOTHING_MS, WIDTHS_MS[1], SKEWS[shape][1]], len(impulses))
    ceiling = np.where(times > piece[1], 0, np.inf)  # speed left over after the piece is the next piece's to explain

    def left(numbers: Array) -> Array:
        return np.asarray(np.minimum(speed - curves(shape, numbers.reshape(-1, 4), times).sum(axis=0), ceiling))

    def slopes(numbers: Array) -> Array:
        """Impulses are independent, so five sets of curves give every derivative."""
        each = curves(shape, numbers.reshape(-1, 4) + NUDGE * np.eye(5, 4)[:, None], times)
        return np.asarray(((each[4] - each[:4]) / NUDGE * (left(numbers) < ceiling)).T.reshape(len(times), -1))

    numbers, units = impulses.ravel().clip(low, high), np.tile(UNITS, len(impulses))
    if len(numbers):
        numbers = least_squares(left, numbers, slopes, (low, high), x_scale=units, ftol=SETTLED, max_nfev=MOST_ROUNDS).x
    return numbers.reshape(-1, 4), left(numbers)

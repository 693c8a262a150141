"""Turn an adult's letter into one that a child might write, or into one that is wrong."""

import numpy as np

from inkcoach.ink import distort
from inkcoach.ink.paths import stepped, travelled, unit_box


def tidy(strokes):
    """Evenly spaced points in a unit box, which the changes below expect."""
    return [stepped(stroke, 0.025) for stroke in unit_box([np.asarray(stroke, float) for stroke in strokes])]


def childlike(strokes, rng, strength=1.0):
    """Other proportions, loose joins, flicks, restarts and tremor: still the same letter."""
    strokes = distort.distort(strokes, rng, strength * rng.uniform(0.2, 1.1))
    for change, chance in ((_proportions, 0.7), (_loosen, 0.4), (_ends, 0.4), (_flick, 0.3), (_again, 0.12)):
        if rng.random() < chance * strength:
            strokes = change(unit_box(strokes), rng)
    if rng.random() < 0.3 * strength:
        strokes = _tremor(strokes, rng)
    strokes = unit_box(strokes)
    return [_dot(stroke, strokes, rng) if np.ptp(stroke, axis=0).max() < 0.12 else stroke for stroke in strokes]


def _proportions(strokes, rng):
    """One end of the letter swells while the other shrinks."""
    swell, taper = rng.normal(0, (0.3, 0.4)).clip(-0.8, 0.8), rng.normal(0, 0.2, 2)
    return [(s + swell * (0.25 - s * s)) * (1 + taper * s[:, ::-1]) for s in strokes]


def _loosen(strokes, rng):
    return [(s - s.mean(0)) * np.exp(rng.normal(0, 0.1, 2)) + s.mean(0) + rng.normal(0, 0.025, 2) for s in strokes]


def _ends(strokes, rng):
    """Strokes stop short or run on."""
    changed = []
    for stroke in strokes:
        for _ in range(2 if len(stroke) > 14 else 0):
            more = round(rng.normal(0, 2.5))
            onward = stroke[-1] + (stroke[-1] - stroke[-4]) / 3 * np.arange(1, more + 1)[:, None]
            stroke = np.vstack((stroke[: len(stroke) + max(min(more, 0), -4)], onward))[::-1]
        changed.append(stroke)
    return changed


def _flick(strokes, rng):
    """A curl where the pen leaves or lands."""
    k, way = rng.integers(len(strokes)), rng.choice([1, 1, -1])
    stroke = strokes[k][::way]
    if len(stroke) < 14:
        return strokes
    dx, dy = stroke[-1] - stroke[-4]
    count, turn = rng.integers(3, 13), rng.choice([-1, 1]) * rng.uniform(1, 2.8)
    if way == 1 and dy > 0 and stroke[-1, 1] > 0.25:  # children taught to join their letters end on a long tail
        count, turn = rng.integers(6, 26), rng.uniform(1.6, 3.3) * (1 if dx < -0.02 else -1)
    angles = np.arctan2(dy, dx) + turn * np.linspace(0.1, 1, count) ** 0.6
    curl = stroke[-1] + 0.025 * np.column_stack((np.cos(angles), np.sin(angles))).cumsum(axis=0)
    return [*strokes[:k], np.vstack((stroke, curl))[::way], *strokes[k + 1 :]]


def _again(strokes, rng):
    """Some of a stroke is gone over a second time."""
    stroke = strokes[rng.integers(len(strokes))]
    again = stroke[rng.integers(len(stroke)) * rng.integers(2) :]
    return [*strokes, again + np.linspace(rng.normal(0, 0.025, 2), rng.normal(0, 0.025, 2), len(again))]


def _tremor(strokes, rng):
    size, pace = rng.uniform(0.004, 0.02), rng.uniform(12, 45, 2)
    return [s + size * np.sin(travelled(s)[:, None] * pace + rng.uniform(0, 7, 2)) for s in unit_box(strokes)]


def _dot(stroke, strokes, rng):
    """A dot becomes a dash or a small ring, often nearer to the rest of the letter."""
    centre, body = stroke.mean(0), max(strokes, key=len)
    towards = body[np.hypot(*(body - centre).T).argmin()] - centre
    centre = centre + towards * rng.random() * max(1 - 0.1 / (np.hypot(*towards) + 1e-9), 0)
    angles = np.linspace(0, rng.choice([0, 1.5, 7, 14]), 16) + rng.uniform(0, 7)
    return centre + rng.uniform(0.02, 0.09) * np.column_stack((np.cos(angles), np.sin(angles)))


def mirrored(strokes, rng):
    flip = (-1, 1) if rng.random() < 0.8 else (1, -1)
    return [stroke * flip for stroke in strokes]


def turned(strokes, rng):
    return distort.rotate(strokes, rng.choice([-1, 1]) * rng.choice([rng.uniform(1, 2), rng.uniform(0.8, np.pi)]))


def unfinished(strokes, rng):
    left, kept = int(sum(map(len, strokes)) * rng.uniform(0.3, 0.68)) + 1, []
    for stroke in strokes:
        kept += [stroke[:left]] if left > 0 else []
        left -= len(stroke)
    return kept


def part_missing(strokes, rng):
    k = rng.integers(len(strokes))
    return strokes[:k] + strokes[k + 1 :] or unfinished([strokes[0][::-1]], rng)


def part_astray(strokes, rng):
    if len(strokes) == 1:
        strokes = np.array_split(strokes[0], min(2, len(strokes[0])))
    k, angle = rng.integers(len(strokes)), rng.uniform(0, 2 * np.pi)
    shift = rng.uniform(0.5, 0.8) * np.array([np.cos(angle), np.sin(angle)])
    return [*strokes[:k], strokes[k] + shift, *strokes[k + 1 :]]


def struck_through(strokes, rng):
    low, high = np.vstack(strokes).min(0), np.vstack(strokes).max(0)
    lines = [(low, high), ((low[0], high[1]), (high[0], low[1]))]
    if rng.random() < 0.5:
        angle = rng.uniform(0, np.pi)
        centre, reach = rng.normal(0, 0.25, 2), rng.uniform(0.35, 0.6) * np.array([np.cos(angle), np.sin(angle)])
        lines = [(centre - reach, centre + reach)]
    return [*strokes, *(np.linspace(*line, 30) + rng.normal(0, 0.03, 2) for line in lines)]


def scribble(strokes, rng):
    angles = rng.uniform(0, 7) + rng.normal(0, rng.uniform(0.2, 0.9), rng.integers(30, 250)).cumsum()
    return [np.column_stack((np.cos(angles), np.sin(angles))).cumsum(axis=0)]


def mangled(strokes, rng):
    return distort.wander(distort.curve(strokes, rng, 0.25), rng, 0.2)


SPOILERS = (
    mirrored,
    part_missing,
    turned,
    unfinished,
    part_missing,
    part_astray,
    part_astray,
    struck_through,
    scribble,
    scribble,
    mangled,
)

"""Lay a known drawing over an attempt, and measure what still differs. Nothing here depends on the ductus."""

from math import log, sqrt

import numpy as np

from inkcoach.grading.measures import CHAINS, SIDE
from inkcoach.ink.kernel import Floats, kernel
from inkcoach.ink.trace import AXIS_X, AXIS_Y, HEAD_X, HEAD_Y, STROKE, TIP_X, TIP_Y, WEIGHT, X, Y

# Lengths are in letter sizes. These were set by eye on sheets of fits, before the fusion was fitted to their result.
AXIS_COST = 0.012  # for each squared unit of axis: a right angle costs as much as lying 0.22 away
AFFINE_ROUNDS = 3
AFFINE_PULL = 0.02  # towards the identity, against a spread of ink of about 0.2
BEND_ROUNDS = 3
BEND_REACH = 0.3  # the distance over which the drawing bends as one
BEND_AXIS = 0.08  # lets a stem slide along the bar that it crosses
BEND_PULL = 0.03  # towards no bend, against a total weight of 2
LEAP = 0.4  # the cost of following a stroke from one line onto another
UNEVEN = 0.03  # and of standing still, or taking two points at a step

F = np.float32


@kernel
def _nearest(source: Floats, target: Floats, costs: Floats, found: Floats) -> None:
    """For each point of the source, the nearest of the target by position, axis and tip."""
    x, y, u, v = source[X], source[Y], source[AXIS_X], source[AXIS_Y]
    p, q = source[TIP_X], source[TIP_Y]
    for i in range(len(x)):
        costs[i] = 1e9
    for j in range(target.shape[1]):
        tx, ty, tu, tv, index = target[X, j], target[Y, j], target[AXIS_X, j], target[AXIS_Y, j], F(j)
        tp, tq = target[TIP_X, j], target[TIP_Y, j]
        for i in range(len(x)):
            cost = (x[i] - tx) ** 2 + (y[i] - ty) ** 2 + F(AXIS_COST) * ((u[i] - tu) ** 2 + (v[i] - tv) ** 2)
            cost += (p[i] - tp) ** 2 + (q[i] - tq) ** 2
            best, held = costs[i], found[i]
            found[i] = index if cost < best else held
            costs[i] = min(cost, best)


@kernel
def _side(source: Floats, target: Floats, costs: Floats, found: Floats, out: Floats) -> None:
    """How far the source lies from the target: on average, at worst, along its worst stretch and at its free ends."""
    apart = turned = squared = worst = stretch = widest = far = tips = tip = leaps = loose = 0.0
    count = source.shape[1]
    for i in range(count):
        j, weight = int(found[i]), source[WEIGHT, i]
        gap = (source[X, i] - target[X, j]) ** 2 + (source[Y, i] - target[Y, j]) ** 2
        apart += weight * sqrt(gap)
        unlike = (source[TIP_X, i] - target[TIP_X, j]) ** 2 + (source[TIP_Y, i] - target[TIP_Y, j]) ** 2
        turned += weight * (costs[i] - gap - unlike)
        tips, tip = tips + weight * unlike, max(tip, unlike)
        loose = max(loose, costs[i] * (source[TIP_X, i] ** 2 + source[TIP_Y, i] ** 2))
        if i and source[STROKE, i] == source[STROKE, i - 1]:
            h = int(found[i - 1])
            leap = (target[X, j] - target[X, h]) ** 2 + (target[Y, j] - target[Y, h]) ** 2
            leaps += weight * max(leap - 0.01, 0.0)
        squared += weight * costs[i]
        worst = max(worst, costs[i])
        far += weight * min(max(costs[i] * 50 - 0.5, 0.0), 1.0)
        run, size = 0.0, 0
        for k in range(max(i - 2, 0), min(i + 3, count)):
            if source[STROKE, k] == source[STROKE, i]:
                run += costs[k]
                size += 1
        stretch = max(stretch, run / size if size in (1, 5) else run / 5)
        widest = max(widest, gap)
    out[0], out[1], out[2], out[3] = apart, sqrt(max(turned, 0.0)), sqrt(squared), sqrt(worst)
    out[4], out[5], out[6] = sqrt(stretch), sqrt(widest), far
    out[7], out[8], out[9], out[10] = sqrt(tips), sqrt(tip), sqrt(loose), sqrt(leaps)


@kernel
def _pulls(moved: Floats, attempt: Floats, there: Floats, back: Floats, pulls: Floats) -> None:
    """For each point of the drawing: the weighted sum of the places that it is drawn to, and the weight."""
    for i in range(moved.shape[1]):
        j, weight = int(there[i]), moved[WEIGHT, i]
        pulls[0, i], pulls[1, i], pulls[2, i] = weight * attempt[X, j], weight * attempt[Y, j], weight
    for j in range(attempt.shape[1]):
        i, weight = int(back[j]), attempt[WEIGHT, j]
        pulls[0, i] += weight * attempt[X, j]
        pulls[1, i] += weight * attempt[Y, j]
        pulls[2, i] += weight


@kernel
def _affine(known: Floats, pulls: Floats, moved: Floats) -> tuple[float, float, float, float]:
    """Move the drawing by the ridge least-squares affine map."""
    x = y = p = q = xx = xy = yy = xp = yp = xq = yq = 0.0
    for i in range(known.shape[1]):
        kx, ky, weight = known[X, i], known[Y, i], pulls[2, i]
        x, y, p, q = x + weight * kx, y + weight * ky, p + pulls[0, i], q + pulls[1, i]
        xx, xy, yy = xx + weight * kx * kx, xy + weight * kx * ky, yy + weight * ky * ky
        xp, yp, xq, yq = xp + kx * pulls[0, i], yp + ky * pulls[0, i], xq + kx * pulls[1, i], yq + ky * pulls[1, i]
    xx, xy, yy = xx - x * x / 2 + AFFINE_PULL, xy - x * y / 2, yy - y * y / 2 + AFFINE_PULL
    xp, yp, xq, yq = xp - x * p / 2 + AFFINE_PULL, yp - y * p / 2, xq - x * q / 2, yq - y * q / 2 + AFFINE_PULL
    det = xx * yy - xy * xy
    a, b = (xp * yy - yp * xy) / det, (yp * xx - xp * xy) / det
    c, d = (xq * yy - yq * xy) / det, (yq * xx - xq * xy) / det
    for i in range(known.shape[1]):
        kx, ky, hx, hy = known[X, i] - x / 2, known[Y, i] - y / 2, known[HEAD_X, i], known[HEAD_Y, i]
        moved[X, i], moved[Y, i] = a * kx + b * ky + p / 2, c * kx + d * ky + q / 2
        dx, dy = a * hx + b * hy, c * hx + d * hy
        scale = (hx * hx + hy * hy) / (dx * dx + dy * dy + 1e-9)
        moved[AXIS_X, i], moved[AXIS_Y, i] = (dx * dx - dy * dy) * scale, 2 * dx * dy * scale
    return a, b, c, d


@kernel
def _bend(known: Floats, pulls: Floats, moved: Floats, bends: Floats) -> None:
    """Move each point by the mean pull on the ink around it."""
    x, y, px, py, weights = known[X], known[Y], pulls[0], pulls[1], pulls[2]
    u, v = known[AXIS_X], known[AXIS_Y]
    for i in range(len(x)):
        px[i] -= weights[i] * moved[X, i]
        py[i] -= weights[i] * moved[Y, i]
    for i in range(len(x)):
        dx, dy, total = F(0), F(0), F(BEND_PULL)
        for k in range(len(x)):
            apart = ((x[i] - x[k]) ** 2 + (y[i] - y[k]) ** 2) * F(0.25 / BEND_REACH**2)
            near = max(F(1) - apart - F(BEND_AXIS) * ((u[i] - u[k]) ** 2 + (v[i] - v[k]) ** 2), F(0))
            near = (near * near) ** 2
            dx, dy, total = dx + near * px[k], dy + near * py[k], total + near * weights[k]
        moved[X, i] += dx / total
        moved[Y, i] += dy / total
        bends[0, i] += dx / total
        bends[1, i] += dy / total


@kernel
def _chain(source: Floats, target: Floats, out: Floats) -> None:
    """The cost of following each stroke of the source along the target, either way, without leaping about."""
    n = target.shape[1]
    x, y, u, v = target[X], target[Y], target[AXIS_X], target[AXIS_Y]
    state = np.full((4, n + 4), F(1e6))
    bits, best = state.view(np.int32), F(0)
    for i in range(source.shape[1]):
        now = 2 * (i % 2)
        forth, back, was_forth, was_back = state[now], state[now + 1], state[2 - now], state[3 - now]
        leap = best + F(LEAP if i and source[STROKE, i] == source[STROKE, i - 1] else 0)
        sx, sy, su, sv = source[X, i], source[Y, i], source[AXIS_X, i], source[AXIS_Y, i]
        for j in range(n):
            gap = np.sqrt((x[j] - sx) ** 2 + (y[j] - sy) ** 2 + F(AXIS_COST) * ((u[j] - su) ** 2 + (v[j] - sv) ** 2))
            on = min(was_forth[j + 1], min(was_forth[j], was_forth[j + 2]) + F(UNEVEN))
            off = min(was_back[j + 3], min(was_back[j + 4], was_back[j + 2]) + F(UNEVEN))
            forth[j + 2] = gap + min(min(on, leap), off + F(2 * UNEVEN))
            back[j + 2] = gap + min(min(off, leap), on + F(2 * UNEVEN))
        # Floats that are not negative sort as their bits do, and only a minimum of integers is vectorised.
        forth_bits, back_bits, least = bits[now], bits[now + 1], np.int32(2**31 - 1)
        for j in range(n + 4):
            least = min(least, forth_bits[j], back_bits[j])
        best = np.int32(least).view(np.float32)
    out[0], out[1] = best / source.shape[1], sqrt(best)


@kernel
def fit(known: Floats, attempt: Floats, out: Floats) -> Floats:
    """The known trace moved onto the attempt, first as a whole and then by bending. `out` takes the measures."""
    m, n = known.shape[1], attempt.shape[1]
    moved = known.copy()
    work = np.zeros((4, max(m, n)), np.float32)
    costs, there, costs_back, back = work[0], work[1], work[2], work[3]
    pulls, bends = np.zeros((3, m), np.float32), np.zeros((2, m), np.float32)
    a = b = c = d = 0.0
    at = 0
    for done in range(AFFINE_ROUNDS + BEND_ROUNDS + 1):
        _nearest(moved, attempt, costs, there)
        _nearest(attempt, moved, costs_back, back)
        if done in (0, AFFINE_ROUNDS, AFFINE_ROUNDS + BEND_ROUNDS):
            _side(moved, attempt, costs, there, out[at:])
            _side(attempt, moved, costs_back, back, out[at + SIDE :])
            at += 2 * SIDE
        _pulls(moved, attempt, there, back, pulls)
        if done < AFFINE_ROUNDS:
            a, b, c, d = _affine(known, pulls, moved)
        elif done < AFFINE_ROUNDS + BEND_ROUNDS:
            _bend(known, pulls, moved, bends)
    bent = most = uneven = 0.0
    for i in range(m):
        squared = bends[0, i] ** 2 + bends[1, i] ** 2
        bent, most = bent + known[WEIGHT, i] * squared, max(most, squared)
        uneven += abs(pulls[2, i] - 2 * known[WEIGHT, i])
    out[at], out[at + 1], out[at + 2], out[at + 3] = abs(a - 1), abs(d - 1), abs(b), abs(c)
    out[at + 4], out[at + 5], out[at + 6], out[at + 7] = abs(b - c), sqrt(bent), sqrt(most), uneven
    out[at + 8], out[at + 9], out[at + 10], out[at + 11] = log(n / m), log(m), abs(b + c), a * d - b * c
    _chain(moved, attempt, out[CHAINS:])
    _chain(attempt, moved, out[CHAINS + 2 :])
    return moved

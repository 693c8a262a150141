"""Walk along one trace, and find where and which way the other trace draws each of its points."""

import numpy as np

from inkcoach.ink.kernel import Floats, Integers, kernel
from inkcoach.ink.trace import HEAD_X, HEAD_Y, STROKE, X, Y

# Costs are in letter sizes, summed over the points walked. They were set by hand, and checked on real ink.
HEADING_COST = 0.02  # for each squared unit of heading, under the root: a right angle costs as much as 0.2 away
UNEVEN = 0.02  # for standing still or taking two points at a step
BACKWARDS = 0.025  # a point, so that of a line drawn both ways the taught way is the one found
LONGEST_STRIDE = 3  # points of the ink to one of the route
JUMP = 0.45  # to go on elsewhere in the middle of a part; half is waived at either end of a stroke
NEXT_PART = 0.12  # to start a part on ink that was drawn earlier than the part before it

F = np.float32
PAD = LONGEST_STRIDE  # unreachable states on either side, so that the inner loop needs no bounds


@kernel
def _leave(totals: Floats, toll: Floats, opening: bool, end: int) -> tuple[int, int, float]:
    """The cheapest state to jump from, among the ink's points before `end`: its way, its point and its cost."""
    way, point, least = 0, 0, F(1e9)
    for side in range(2):
        for j in range(end):
            total = totals[side, PAD + j] + (F(0) if opening else toll[j])
            if total < least:
                way, point, least = side, j, total
    return way, point, float(least)


@kernel
def _gap(route: Floats, i: int, ink: Floats, j: int, way: int) -> np.float32:
    sign = F(1 - 2 * way)
    turned = (sign * route[HEAD_X, i] - ink[HEAD_X, j]) ** 2 + (sign * route[HEAD_Y, i] - ink[HEAD_Y, j]) ** 2
    return F(np.sqrt((route[X, i] - ink[X, j]) ** 2 + (route[Y, i] - ink[Y, j]) ** 2 + F(HEADING_COST) * turned))


@kernel
def walk(route: Floats, opens: Integers, ink: Floats) -> tuple[Integers, Integers, Floats]:
    """For each point of the route: the point of the ink, 1 if it runs backwards, and how far apart they are.

    A Viterbi search whose states are the ink's points, once forwards and once backwards. `opens` marks the
    route's points that begin a part.
    """
    steps, n = route.shape[1], ink.shape[1]
    totals, toll = np.full((steps + 1, 2, n + 2 * PAD), F(1e9)), np.empty(n, np.float32)
    for j in range(n):
        inside = 0 < j < n - 1 and ink[STROKE, j - 1] == ink[STROKE, j + 1]
        toll[j] = JUMP / 2 if inside else JUMP / 4
        totals[0, 0, PAD + j] = 0
    for i in range(steps):
        leave = F(_leave(totals[i], toll, opens[i] > 0, n)[2])
        for way in range(2):
            now, before, sign = totals[i + 1, way, PAD:], totals[i, way], 1 - 2 * way
            same, one, two, three = (
                before[PAD:],
                before[PAD - sign :],
                before[PAD - 2 * sign :],
                before[PAD - 3 * sign :],
            )
            if opens[i]:
                earlier = leave + F(NEXT_PART)
                for j in range(n):
                    now[j] = earlier = min(earlier, totals[i, 0, PAD + j], totals[i, 1, PAD + j])
            else:
                for j in range(n):
                    now[j] = min(one[j], min(same[j], two[j]) + F(UNEVEN), three[j] + F(4 * UNEVEN), leave + toll[j])
            for j in range(n):
                now[j] += _gap(route, i, ink, j, way) + F(BACKWARDS * way)
    return _trace_back(route, opens, ink, totals, toll)


@kernel
def _trace_back(
    route: Floats, opens: Integers, ink: Floats, totals: Floats, toll: Floats
) -> tuple[Integers, Integers, Floats]:
    """Finding each step again for the one best path is cheaper than recording it for every state."""
    steps, n = route.shape[1], ink.shape[1]
    places, backwards, gaps = np.zeros(steps, np.int64), np.zeros(steps, np.int64), np.zeros(steps, np.float32)
    way, point, _ = _leave(totals[steps], toll, steps >= 0, n)
    for i in range(steps - 1, -1, -1):
        places[i], backwards[i], gaps[i] = point, way, _gap(route, i, ink, point, way)
        way, point, least = _leave(totals[i], toll, opens[i] > 0, n)
        if opens[i]:
            side, earlier, total = _leave(totals[i], toll, opens[i] > 0, places[i] + 1)
            if total <= least + NEXT_PART:
                way, point = side, earlier
            continue
        least += toll[places[i]]
        for stride in range(LONGEST_STRIDE + 1):
            origin = places[i] - (1 - 2 * backwards[i]) * stride
            total = totals[i, backwards[i], PAD + origin] + UNEVEN * (stride - 1) ** 2
            if total < least:
                way, point, least = backwards[i], origin, total
    return places, backwards, gaps

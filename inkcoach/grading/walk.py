"""Walk along one trace, and find where and which way the other trace draws each of its points."""

from math import sqrt

import numpy as np

from inkcoach.ink.kernel import Floats, Integers, kernel
from inkcoach.ink.trace import HEAD_X, HEAD_Y, STROKE, X, Y

# Costs are in letter sizes, summed over the points walked.
HEADING_COST = 0.02  # for each squared unit of heading, under the root: a right angle costs as much as 0.2 away
UNEVEN = 0.02  # for standing still or taking two points at a step
BACKWARDS = 0.025  # a point, so that of a line drawn both ways the taught way is the one found
LONGEST_STRIDE = 3  # points of the ink to one of the route
JUMP = 0.45  # to go on elsewhere in the middle of a part; half is waived at either end of a stroke
NEXT_PART = 0.12  # to start a part on ink that was drawn earlier than the part before it


@kernel
def walk(route: Floats, opens: Integers, ink: Floats) -> tuple[Integers, Integers, Floats]:
    """For each point of the route: the point of the ink, 1 if it runs backwards, and how far apart they are.

    A Viterbi search whose states are the ink's points, once forwards and once backwards. `opens` marks the
    route's points that begin a part.
    """
    steps, n = route.shape[1], ink.shape[1]
    totals, came = np.zeros((2, 2 * n)), np.zeros((steps, 2 * n), np.int64)
    gaps, toll = np.empty((steps, 2 * n), np.float32), np.empty(n)
    for j in range(n):
        inside = 0 < j < n - 1 and ink[STROKE, j - 1] == ink[STROKE, j + 1]
        toll[j] = JUMP / 2 if inside else JUMP / 4
    for i in range(steps):
        before, now = totals[i % 2], totals[1 - i % 2]
        best, leave = 0, 1e9
        for state in range(2 * n):
            total = before[state] + (0.0 if opens[i] else toll[state if state < n else state - n])
            if total < leave:
                best, leave = state, total
        earlier = 0
        for j in range(n):
            apart = (route[X, i] - ink[X, j]) ** 2 + (route[Y, i] - ink[Y, j]) ** 2
            for way in range(2):
                state, sign = j + way * n, 1 - 2 * way
                turned = (route[HEAD_X, i] - sign * ink[HEAD_X, j]) ** 2
                turned += (route[HEAD_Y, i] - sign * ink[HEAD_Y, j]) ** 2
                gaps[i, state] = sqrt(apart + HEADING_COST * turned)
                origin, total = best, leave + (NEXT_PART if opens[i] else toll[j])
                if opens[i]:
                    if before[state] < before[earlier]:
                        earlier = state
                    if before[earlier] < total:
                        origin, total = earlier, before[earlier]
                else:
                    for stride in range(LONGEST_STRIDE + 1):
                        if 0 <= j - sign * stride < n:
                            onward = before[state - sign * stride] + UNEVEN * (stride - 1) ** 2
                            if onward < total:
                                origin, total = state - sign * stride, onward
                now[state], came[i, state] = total + gaps[i, state] + BACKWARDS * way, origin
    state, last = 0, totals[steps % 2]
    for other in range(2 * n):
        if last[other] < last[state]:
            state = other
    places, backwards, apart_by = np.zeros(steps, np.int64), np.zeros(steps, np.int64), np.zeros(steps, np.float32)
    for i in range(steps - 1, -1, -1):
        places[i], backwards[i], apart_by[i] = state % n, state // n, gaps[i, state]
        state = came[i, state]
    return places, backwards, apart_by

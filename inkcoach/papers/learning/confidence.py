"""From distances and class scores to a confidence between 0 and 1 (Simonnet 2017, equations 6 to 10)."""

import math
from typing import NamedTuple

import numpy as np

from inkcoach.ink.strokes import Array

IMPORTANCE = 0.9  # beta in equation 8, from 7.3: failing a good letter costs nine times passing a bad one
NARROWEST = 0.02  # of sigma, in log distance: samples that are all alike would otherwise give a step
NEAREST = 1e-9  # a distance of 0 has no logarithm


class LogCauchy(NamedTuple):
    """The absolute confidence: 0.5 at the distance exp(mu), and falling with distance."""

    mu: float
    sigma: float

    @classmethod
    def fit(cls, good: Array, bad: Array, importance: float = IMPORTANCE) -> "LogCauchy":
        """From the distances of good and bad samples: equation 8, and the good ones' median absolute deviation."""
        good, bad = (np.sort(np.log(np.maximum(distances, NEAREST))) for distances in (good, bad))
        seen = np.unique(np.concatenate((good, bad)))
        thresholds = (seen + np.append(seen[1:], seen[-1] + NARROWEST)) / 2
        failed = 1 - np.searchsorted(good, thresholds) / len(good)
        passed = np.searchsorted(bad, thresholds) / max(len(bad), 1)
        mu = thresholds[np.argmin(importance * failed + (1 - importance) * passed)]
        return cls(float(mu), max(float(np.median(np.abs(good - np.median(good)))), NARROWEST))

    def confidence(self, distance: float) -> float:
        """Equation 7."""
        return 0.5 - math.atan((math.log(max(distance, NEAREST)) - self.mu) / self.sigma) / math.pi


def relative_confidence(scores: Array, number: int) -> float:
    """Equations 9 and 10: 1 when class `number` has the best score, else its share of the best."""
    best = float(scores.max())
    if scores[number] >= best:
        return 1.0
    return max(float(scores[number]), 0.0) / best if best > 0 else 0.0


def fused_confidence(absolute: LogCauchy, distance: float, scores: Array, number: int) -> float:
    """Equation 6: close to its own class, and not taken for another."""
    return absolute.confidence(distance) * relative_confidence(scores, number)

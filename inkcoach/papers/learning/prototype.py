"""A Gaussian that learns one sample at a time (Simonnet 2017, equations 2 to 4)."""

from dataclasses import dataclass

import numpy as np

from inkcoach.ink.strokes import Array


@dataclass(slots=True)
class Prototype:
    """Its covariance is (prior_weight × prior + scatter of the samples) / (prior_weight + count).

    The prior stands for `prior_weight` imagined samples, so that one drawing already gives a usable distance.
    """

    mean: Array
    precision: Array  # the inverse of the covariance
    count: float
    prior_weight: float

    @classmethod
    def fit(cls, samples: Array, prior: Array, prior_weight: float = 1.0) -> "Prototype":
        """From rows of features and a prior covariance matrix."""
        mean = samples.mean(axis=0)
        covariance = (prior_weight * prior + (samples - mean).T @ (samples - mean)) / (prior_weight + len(samples))
        return cls(mean, np.linalg.inv(covariance).astype(np.float64), len(samples), prior_weight)

    def learn(self, sample: Array) -> None:
        """Equations 2 and 3, in the exact Sherman-Morrison form: the result is that of `fit` on all the samples."""
        weight = self.prior_weight + self.count
        error = sample - self.mean
        pull = self.precision @ error
        share = self.count / (self.count + 1) / weight
        shrunk = self.precision - np.outer(pull, pull) * (share / (1 + share * error @ pull))
        self.precision = shrunk * ((weight + 1) / weight)
        self.count += 1
        self.mean = self.mean + error / self.count

    def distance(self, samples: Array) -> Array:
        """Equation 4, the Mahalanobis distance, of one sample or of each row."""
        error = samples - self.mean
        distance: Array = np.sqrt(np.maximum((error @ self.precision * error).sum(axis=-1), 0))
        return distance

"""An evolving fuzzy classifier, after Evolve (Almaksour and Anquetil 2011; Simonnet 2017, 6.1.2).

Each class has one rule: a Gaussian premise, and a linear conclusion that gives a score to every class.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from inkcoach.ink.strokes import Array
from inkcoach.papers.learning.prototype import Prototype

# The power of the Cauchy membership. Published versions use 1, which leaves the rules barely local among many
# features, or (features + 1) / 2. Of 1, 3, 6, 12 and 35, this best told apart adults' similar small letters.
SHARPNESS = 6.0


@dataclass(slots=True)
class Evolve:
    """Classes are numbered from 0 in the order that they came. Features should be on a scale of about 1."""

    prior: Array  # the covariance that a new premise starts from
    prior_weight: float  # in samples
    ridge: float  # the penalty on a conclusion's weights: 1/Omega in the paper
    premises: list[Prototype]
    conclusions: Array  # W: (rules, 1 + features, classes)
    gains: Array  # P, the state of recursive least squares: (rules, 1 + features, 1 + features)

    @classmethod
    def empty(cls, prior: Array, prior_weight: float = 1.0, ridge: float = 0.01) -> "Evolve":
        size = len(prior) + 1
        return cls(prior, prior_weight, ridge, [], np.zeros((0, size, 0)), np.zeros((0, size, size)))

    @classmethod
    def fit(cls, classes: Sequence[Array], prior: Array, prior_weight: float = 1.0, ridge: float = 0.01) -> "Evolve":
        """From each class's rows of features at once, so that their order has no effect. `learn` carries on from it."""
        self = cls.empty(prior, prior_weight, ridge)
        self.premises = [Prototype.fit(rows, prior, prior_weight) for rows in classes]
        samples = np.concatenate(classes)
        inputs = _with_bias(samples)
        targets = np.repeat(np.eye(len(classes)), [len(rows) for rows in classes], axis=0)
        gains, conclusions = [], []
        for activation in self.activations(samples).T:
            weighted = inputs.T * activation
            gains.append(np.linalg.inv(weighted @ inputs + ridge * np.eye(inputs.shape[1])))
            conclusions.append(gains[-1] @ (weighted @ targets))
        self.gains, self.conclusions = np.array(gains), np.array(conclusions)
        return self

    def learn(self, sample: Array, number: int) -> None:
        """Take in a sample of class `number`. The number after the last founds a new class."""
        if number == len(self.premises):
            self.premises.append(Prototype.fit(sample[None], self.prior, self.prior_weight))
            self.conclusions = np.pad(self.conclusions, ((0, 1), (0, 0), (0, 1)))
            self.gains = np.concatenate((self.gains, np.eye(len(sample) + 1)[None] / self.ridge))
        else:
            self.premises[number].learn(sample)
        self.conclude(sample, number)

    def conclude(self, sample: Array, number: int) -> None:
        """Update every rule's conclusion by weighted recursive least squares, leaving the premises."""
        inputs, activations = _with_bias(sample), self.activations(sample)
        pulls = self.gains @ inputs
        rates = (activations / (1 + activations * (pulls @ inputs)))[:, None, None]
        errors = (np.arange(len(self.premises)) == number) - inputs @ self.conclusions
        self.conclusions = self.conclusions + rates * pulls[:, :, None] * errors[:, None, :]
        self.gains = self.gains - rates * (pulls[:, :, None] * pulls[:, None, :])

    def distances(self, samples: Array) -> Array:
        """The Mahalanobis distance to each class, of one sample or of each row."""
        return np.stack([premise.distance(samples) for premise in self.premises], axis=-1)

    def activations(self, samples: Array) -> Array:
        """Each rule's share of the answer, from Cauchy memberships."""
        memberships = (1 + self.distances(samples) ** 2) ** -SHARPNESS
        shares: Array = memberships / memberships.sum(axis=-1, keepdims=True)
        return shares

    def scores(self, samples: Array) -> Array:
        """A score for each class, near 1 for the right one and 0 for the others. They are not probabilities."""
        answers = _with_bias(samples) @ self.conclusions
        scores: Array = np.einsum("...r,r...c->...c", self.activations(samples), answers)
        return scores

    def to_arrays(self) -> dict[str, Array]:
        return {
            "prior": self.prior,
            "settings": np.array([self.prior_weight, self.ridge]),
            "means": np.array([premise.mean for premise in self.premises]),
            "precisions": np.array([premise.precision for premise in self.premises]),
            "counts": np.array([premise.count for premise in self.premises], dtype=np.float64),
            "conclusions": self.conclusions,
            "gains": self.gains,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Evolve":
        prior_weight, ridge = arrays["settings"]
        stored = zip(arrays["means"], arrays["precisions"], arrays["counts"], strict=True)
        premises = [Prototype(mean, precision, count, prior_weight) for mean, precision, count in stored]
        return cls(arrays["prior"], prior_weight, ridge, premises, arrays["conclusions"], arrays["gains"])


def _with_bias(samples: Array) -> Array:
    return np.concatenate((np.ones((*samples.shape[:-1], 1)), samples), axis=-1)

"""The elementary analyser: a generative and a discriminative model, fused (Simonnet 2017, 6.1 and 6.2.1)."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from inkcoach.ink.distort import distort
from inkcoach.ink.strokes import Array
from inkcoach.papers.features.scaled_ink import ScaledInk
from inkcoach.papers.learning.confidence import LogCauchy, fused_confidence
from inkcoach.papers.learning.evolve import Evolve

Features: TypeAlias = Callable[[ScaledInk], Array]
Drawings: TypeAlias = Sequence[list[Array]]

# The papers give none of these. They were chosen on adults' letters, to pass and to catch about equally well.
VARIANTS = 100  # synthetic drawings of a letter; the paper makes 580
TRIALS = 30  # good and bad variants each, which set a letter's threshold
TAUGHT, GOOD, BAD = 2.0, 2.2, 6.0  # strength of the distortion, for the prototype and for the two kinds of trial
PRIOR, PRIOR_WEIGHT = 0.2, 50.0  # the variance of a feature before any sample, and the samples that it counts as
RIDGE = 10.0  # the penalty on the weights of a conclusion


def variants(drawings: Drawings, count: int, strength: float, features: Features) -> Array:
    """Features of `count` distortions. The seed is fixed, so the same drawings always give the same model."""
    rng = np.random.default_rng(round(100 * strength))
    even = [ScaledInk.of(strokes).strokes() for strokes in drawings[:count]]
    return np.array([features(ScaledInk.of(distort(even[k % len(even)], rng, strength))) for k in range(count)])


@dataclass(slots=True)
class Elementary:
    """One criterion's confidence in each letter. Letters are numbered as in `evolve`."""

    features: Features
    evolve: Evolve
    absolutes: list[LogCauchy]

    @classmethod
    def fit(cls, features: Features, letters: Sequence[Drawings]) -> "Elementary":
        prior = PRIOR * np.eye(len(features(ScaledInk.of([np.eye(2)]))))
        self = cls(features, Evolve.empty(prior, PRIOR_WEIGHT, RIDGE), [])
        if letters:
            self.evolve = Evolve.fit([self._rows(each, VARIANTS) for each in letters], prior, PRIOR_WEIGHT, RIDGE)
            self.absolutes = [self._absolute(number, drawings) for number, drawings in enumerate(letters)]
        return self

    def add(self, drawing: list[Array], others: Sequence[Drawings]) -> None:
        """A new letter. Its rule must also meet the others, or it would claim everything that is near it."""
        number = len(self.absolutes)
        for row in self._rows([drawing], VARIANTS):
            self.evolve.learn(row, number)
        for other, drawings in enumerate(others):
            for row in self._rows(drawings, TRIALS):
                self.evolve.conclude(row, other)
        self.absolutes.append(self._absolute(number, [drawing]))

    def learn(self, number: int, drawing: list[Array], synthetic: int = 0) -> None:
        for row in self._rows([drawing], synthetic):
            self.evolve.learn(row, number)

    def confidence(self, number: int, row: Array, slack: float = 0.0) -> float:
        """Equation 6. The threshold is widened by the factor e^slack."""
        mu, sigma = self.absolutes[number]
        absolute = LogCauchy(mu + slack, sigma)
        distance = float(self.evolve.premises[number].distance(row))
        return fused_confidence(absolute, distance, self.evolve.scores(row), number)

    def copy(self) -> "Elementary":
        """Learning replaces arrays and never writes into them, so the copy shares them."""
        evolve = copy.copy(self.evolve)
        evolve.premises = [*map(copy.copy, evolve.premises)]
        return Elementary(self.features, evolve, list(self.absolutes))

    def _rows(self, drawings: Drawings, synthetic: int) -> Array:
        real = [self.features(ScaledInk.of(strokes)) for strokes in drawings]
        return np.array([*real, *variants(drawings, synthetic, TAUGHT, self.features)])

    def _absolute(self, number: int, drawings: Drawings) -> LogCauchy:
        good, bad = (variants(drawings, TRIALS, strength, self.features) for strength in (GOOD, BAD))
        prototype = self.evolve.premises[number]
        return LogCauchy.fit(prototype.distance(good), prototype.distance(bad))

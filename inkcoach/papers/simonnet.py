"""Simonnet et al. 2017: shape by confidence, order by median strokes, direction by a class for each inversion."""

from itertools import product
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from inkcoach.features.codes import part_name
from inkcoach.grading.letter import Form
from inkcoach.grading.verdict import Hand, Hint
from inkcoach.ink.distort import distort
from inkcoach.ink.strokes import Array
from inkcoach.papers.elementary import PRIOR, PRIOR_WEIGHT, RIDGE, Features
from inkcoach.papers.features.hbf49 import scaled
from inkcoach.papers.features.histograms import BINS, direction_histogram, orientation_histogram
from inkcoach.papers.features.scaled_ink import ScaledInk
from inkcoach.papers.learning.evolve import Evolve
from inkcoach.papers.paper_model import Faults, PaperModel

SHAPE_NUMBERS = (15, 18, 20, 21, *range(24, 28), *range(32, 43), 44, 48, 49)  # of HBF49: table 3
HISTOGRAM_SPREAD = 0.1  # of a bin's square root over the starters; the root evens out the variance of the bins
MEDIAN_POINTS = 5  # s_m, from 7.3
DUCTUS_VARIANTS, DUCTUS_STRENGTH = 30, 1.5  # synthetic drawings of a form, and how far they are distorted
ALL_INVERSIONS = 4  # parts; past 2^4 classes, a class inverts one part, or all of them
MOST_INVERTED = 24  # parts that get a class to themselves, which bounds the cost of a dense character


def shape_features(trace: ScaledInk) -> Array:
    return np.concatenate((scaled(trace, SHAPE_NUMBERS), np.sqrt(orientation_histogram(trace)) / HISTOGRAM_SPREAD))


class DuctusClassifiers:
    """The order and direction classifiers of one form, learnt from variants of the teacher's drawing."""

    def __init__(self, form: Form) -> None:
        rng = np.random.default_rng(0)
        self.parts = [number for number, part in enumerate(form.parts) if not part.optional]
        self.lying = {number for number in self.parts if part_name(form.parts[number].points) == "lying-line"}
        self.inversions = _inversions([number for number in self.parts if not form.parts[number].dot])
        even = ScaledInk.of([part.points for part in form.parts]).strokes()
        medians, directions = [], []
        for variant in range(DUCTUS_VARIANTS):
            trace = ScaledInk.of(distort(even, rng, DUCTUS_STRENGTH))
            medians.append(_window_features(trace, medians_only=True)[self.parts])
            # Half the variants lift the pen where the teacher retraced.
            directions.append(self._inverted(trace, self.parts if variant % 2 else [*range(len(even))]))
        self.order, self.direction = (
            Evolve.fit(list(np.swapaxes(rows, 0, 1)), PRIOR * np.eye(rows[0].shape[1]), PRIOR_WEIGHT, RIDGE)
            for rows in (medians, directions)
        )

    def order_fault(self, windows: Array) -> Hint | None:
        """Equation 13: each median stroke takes the nearest of the windows recognised as it, or else of all."""
        distances = self.order.distances(windows)
        candidates = self.order.scores(windows).argmax(axis=1)[:, None] == np.arange(len(self.parts))
        places = np.where(candidates | ~candidates.any(axis=0), distances, np.inf).argmin(axis=0)
        late = np.flatnonzero(places > np.minimum.accumulate(places[::-1])[::-1])
        return Hint("order", self.parts[late[0]]) if len(late) else None

    def direction_fault(self, histogram: Array, hand: Hand) -> Hint | None:
        """Equation 14: the direction is right when the class with no inversion wins."""
        inverted = self.inversions[self.direction.scores(_direction_features(histogram)).argmax()]
        wrong = inverted - self.lying if hand == "left" else inverted
        return Hint("direction", min(wrong)) if wrong else None

    def _inverted(self, trace: ScaledInk, drawn: list[int]) -> Array:
        """A row for each inversion. The histogram is a sum over parts, and inverting one turns its bins half round."""
        shares = np.bincount(trace.stroke)[drawn] - 1.0
        own = [ScaledInk(trace.points[trace.stroke == k], trace.stroke[trace.stroke == k], trace.box) for k in drawn]
        forwards = np.array([*map(direction_histogram, own)]) * (shares / (shares.sum() or 1.0))[:, None]
        backwards = np.roll(forwards.reshape(len(drawn), -1, BINS), BINS // 2, axis=2).reshape(forwards.shape)
        flips = np.array([[number in inverted for number in drawn] for inverted in self.inversions])
        return _direction_features(~flips @ forwards + flips @ backwards)


class Simonnet2017(PaperModel):
    method = "simonnet2017"
    criteria: ClassVar[dict[str, Features]] = {"shape": shape_features}
    _ductus: ClassVar[WeakKeyDictionary[Form, DuctusClassifiers]] = WeakKeyDictionary()  # never stored

    def _faults(self, label: str, trace: ScaledInk, hand: Hand) -> Faults:
        """Those against the accepted form that finds the fewest."""
        windows, histogram, found = _window_features(trace), direction_histogram(trace), []
        for form in self.forms(label):
            ductus = self._ductus.get(form) or self._ductus.setdefault(form, DuctusClassifiers(form))
            faults = Faults(ductus.order_fault(windows), ductus.direction_fault(histogram, hand), form.number)
            if not (faults.order or faults.direction):
                return faults
            found.append(faults)
        return min(found, key=lambda faults: bool(faults.order) + bool(faults.direction))


def _inversions(parts: list[int]) -> list[set[int]]:
    """The parts that each class inverts; the first class inverts none."""
    if len(parts) > ALL_INVERSIONS:
        return [set(), *({part} for part in parts[:MOST_INVERTED]), set(parts)]
    choices = product((False, True), repeat=len(parts))
    return [{part for part, flip in zip(parts, flips, strict=True) if flip} for flips in choices]


def _direction_features(histogram: Array) -> Array:
    return np.sqrt(histogram) / HISTOGRAM_SPREAD


def _window_features(trace: ScaledInk, medians_only: bool = False) -> Array:
    """Equation 12: a row for each window that slides along a stroke, or only for the one at its middle."""
    reach, windows = MEDIAN_POINTS // 2, []
    for stroke in trace.strokes():
        sliding = not medians_only and len(stroke) > MEDIAN_POINTS
        centres = np.arange(reach, len(stroke) - reach) if sliding else np.array([len(stroke) // 2])
        windows.append(stroke[np.clip(centres[:, None] + np.arange(-reach, reach + 1), 0, len(stroke) - 1)])
    return scaled(ScaledInk(np.concatenate(windows), np.zeros(MEDIAN_POINTS, np.intp), trace.box), SHAPE_NUMBERS)

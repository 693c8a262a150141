"""Bouillon and Anquetil 2015: one classifier on three subsets of HBF49, as Simonnet 2017 (7.3) runs it."""

from functools import partial
from typing import ClassVar

from inkcoach.grading.verdict import Hand, Hint
from inkcoach.papers.elementary import Features
from inkcoach.papers.features.hbf49 import scaled
from inkcoach.papers.features.scaled_ink import ScaledInk
from inkcoach.papers.paper_model import Faults, PaperModel

SUBSETS = {  # table 1, in HBF49's numbering
    "shape": (15, 16, 17, *range(32, 41)),
    "order": tuple(range(1, 8)),
    "direction": (13, *range(24, 32)),
    "whole": tuple(range(1, 50)),
}
ORDER_MARK, DIRECTION_MARK = 0.2, 0.25  # the least confidence that passes, from Simonnet 2017, 7.3


class Bouillon2015(PaperModel):
    method = "bouillon2015"
    criteria: ClassVar[dict[str, Features]] = {name: partial(scaled, numbers=each) for name, each in SUBSETS.items()}
    widened = ("shape", "whole")

    def _faults(self, label: str, trace: ScaledInk, hand: Hand) -> Faults:
        """These features describe the whole letter, so no part can be named, and the hand makes no difference."""
        order, direction = (
            self._analysers[name].confidence(self._numbers[label], self.criteria[name](trace))
            for name in ("order", "direction")
        )
        return Faults(
            Hint("order") if order < ORDER_MARK else None, Hint("direction") if direction < DIRECTION_MARK else None
        )

"""Every run of pieces that could be a letter, and what it costs to read it as each letter of the alphabet."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from inkcoach.ink.kernel import Integers
from inkcoach.ink.strokes import Array, Ink, as_strokes
from inkcoach.reading.layout import straighten
from inkcoach.reading.likeness import distances, looks_of
from inkcoach.reading.pieces import STEP, Trail
from inkcoach.reading.script import Drawing, Script
from inkcoach.reading.search import NEVER, Costs, free_reading

if TYPE_CHECKING:
    from inkcoach.model import Model

MAX_POINTS = 50_000
MAX_STROKES = 300
MOST_PIECES = 15
MOST_STROKES = 6
WIDEST = 3.5

PICTURE = 3.0
ANY_DUCTUS = 0.35
LETTER = 0.5
CUT = 0.2
OVERLAP = 3.0
GAP = 4.0
MARK = 0.5
JOIN = 0.9
STRAY = 3.5
HEIGHT = 0.3
LEVEL = 0.3
SPREAD = 0.3
DROPPED = 2.0
MARKJ = 0.3
ASPECT = 0.5
OPINION = 1.0
FIRST = 0.7
NARROW = 2.5
LONE_CUT = 1.0
LONE_JOIN = 0.7
ANY_PICTURE = 0.7


class Lattice:
    def __init__(self, script: Script, ink: Ink) -> None:
        self.script = script
        self.given = as_strokes(ink, MAX_POINTS, MAX_STROKES)
        self.writing = straighten(self.given, script.slant, script.right_to_left)
        self.trail = trail = Trail.of(self.writing.strokes)
        lifts = np.isin(trail.cuts, trail.starts)
        self._lone = self._lone_strokes()
        self.firsts, lasts, apart = self._runs(lifts)
        self.ends = np.searchsorted(lasts, np.arange(1, len(trail.cuts)), "right")
        self.runs = np.column_stack((trail.cuts[self.firsts], trail.cuts[lasts]))
        self.whole = lifts[self.firsts] & lifts[lasts]
        looks = looks_of(trail, self.runs)
        self.boxes = looks.boxes
        warped, unlike = distances(looks.paths, looks.pictures, script.paths, script.pictures)
        warped[self.whole] = np.minimum(warped[self.whole], ANY_DUCTUS + ANY_PICTURE * unlike[self.whole])
        self.lengths = np.diff(self.runs)[:, 0] * STEP
        kinds, kind_of = np.unique(looks.marks, axis=0, return_inverse=True)
        marks = MARK * np.minimum(np.abs(kinds[:, None] - script.marks), 2).sum(axis=2)
        self.by_template = (warped + PICTURE * unlike) * self.lengths[:, None] + marks[kind_of]
        shapes = np.minimum.reduceat(self.by_template, script.firsts[:-1], axis=1).T + apart + LETTER
        self.joins = self._joins()
        self.letters = shapes + FIRST * self._misplacement(1.0, np.nan)
        self.letters = shapes + self._misplacement(*self._guide_lines())

    def costs(self, substitution: float, extra: float, missing: float) -> Costs:
        """The last label stands for a letter that the alphabet lacks."""
        best = self.letters.min(axis=0)
        worse = np.vstack((self.letters - best, np.full(len(best), substitution)))
        letters = best + np.minimum(worse, substitution + 0.05 * worse)
        return Costs(np.ascontiguousarray(letters), best + extra, self.joins, missing, self.firsts, self.ends)

    def consult(self, model: "Model") -> None:
        """Add the model's own opinion of the letters that stand alone, which is slower and better on odd ductus."""
        for _, run in self._first_reading():
            if self.whole[run]:
                first, last = self.runs[run]
                strokes = [k for k, start in zip(self.trail.order, self.trail.starts, strict=False) if first <= start < last]
                strokes += [mark.stroke for mark in self.trail.marks if first <= mark.host < last]
                ranked = model.rank([self.given[k] for k in sorted(strokes)], 6)
                doubt = np.full(len(self.letters), ranked[0][1] - ranked[-1][1])
                doubt[[self.script.index[label] for label, _ in ranked]] = [ranked[0][1] - shape for _, shape in ranked]
                cost = self.letters[:, run] + OPINION * doubt * self.lengths[run]
                self.letters[:, run] = cost - cost.min() + self.letters[:, run].min()

    def _first_reading(self) -> list[tuple[int, int]]:
        count = len(self.script.labels) + 1
        return free_reading(self.costs(NEVER, NEVER, NEVER), np.zeros((count, count)))[1]

    def likeliest(self, run: int) -> int:
        return int(self.letters[:, run].argmin())

    def template(self, label: int, run: int) -> tuple[Drawing, int, int]:
        """The drawing of this label, and the part of it, that the run is most like."""
        first, last = self.script.firsts[label : label + 2]
        return self.script.templates[first + int(self.by_template[run, first:last].argmin())]

    def _lone_strokes(self) -> Array:
        """For each piece, how surely its stroke is too narrow to hold two letters, from 0 to 1."""
        points, starts = self.trail.points, self.trail.starts[:-1]
        widths, heights = (np.maximum.reduceat(points, starts) - np.minimum.reduceat(points, starts)).T
        widths = widths / np.maximum(1, ASPECT * heights)
        return np.clip(NARROW - widths, 0, 1)[starts.searchsorted(self.trail.cuts[:-1], "right") - 1]

    def _runs(self, lifts: np.ndarray) -> tuple[Integers, Integers, Array]:
        """The cuts that each run lies between, and the cost of the gaps inside it and the ink that it breaks."""
        cuts, xs = self.trail.cuts, self.trail.points[:, 0]
        left, right = np.minimum.reduceat(xs, cuts[:-1]), np.maximum.reduceat(xs, cuts[:-1])
        reach, rest = np.maximum.accumulate(right), np.minimum.accumulate(left[::-1])[::-1]
        gaps = np.concatenate(([0], rest[1:] - reach[:-1], [0]))  # negative where the ink on both sides overlaps
        lasts, firsts = np.tril_indices(len(cuts), -1)
        strokes = lifts.cumsum()
        whole = lifts[firsts] & lifts[lasts] & (strokes[lasts] - strokes[firsts] <= MOST_STROKES)
        narrow = reach[lasts - 1] - rest[firsts] < WIDEST
        single = (lasts - firsts == 1) | (whole & (strokes[lasts] - strokes[firsts] == 1))
        keep = single | (narrow & (whole | (lasts - firsts <= MOST_PIECES)))
        firsts, lasts = firsts[keep], lasts[keep]
        spanned = np.maximum(gaps, 0).cumsum()
        broken = ((CUT + LONE_CUT * np.append(self._lone, 0)) * ~lifts + OVERLAP * np.clip(-gaps, 0, 1)) / 2
        return firsts, lasts, GAP * (spanned[lasts - 1] - spanned[firsts]) + broken[firsts] + broken[lasts]

    def _joins(self) -> Array:
        """Ink between letters is cheap where it runs forward, level or rising."""
        cuts = self.trail.cuts
        across, down = np.diff(self.trail.points, axis=0, append=self.trail.points[-1:]).T
        astray = np.clip((np.maximum(down, 0) + 2 * np.maximum(-across, 0)) / STEP, 0, 1)
        astray[self.trail.starts[1:] - 1] = 0
        costs = STEP * (np.add.reduceat(JOIN + STRAY * astray, cuts[:-1]) + LONE_JOIN * self._lone * np.diff(cuts))
        pieces = cuts.searchsorted(self.trail.starts)
        for first, last in pairwise(pieces):  # to drop a whole stroke is to drop its costliest piece too
            costs[first + costs[first:last].argmax()] += DROPPED * min((cuts[last] - cuts[first]) * STEP, 2.0)
        for mark in self.trail.marks:
            costs[cuts.searchsorted(mark.host, "right") - 1] += MARKJ
        return costs

    def _guide_lines(self) -> tuple[float, float]:
        """The scale and base line that suit a first, free reading."""
        found = self._first_reading()
        if len(found) < 2:
            return np.nan, np.nan
        labels, runs = np.array(found).T
        top, bottom = self.boxes[runs, 1], self.boxes[runs, 3]
        scale = _median((bottom - top + 0.1) / (self.script.heights[labels] + 0.1))
        return scale, _median((top + bottom) / 2 - scale * self.script.levels[labels])

    def _misplacement(self, scale: float, base: float) -> Array:
        """What tells e from l and p from b. It levels off, since children's letters wander."""
        top, bottom = self.boxes[:, 1], self.boxes[:, 3]
        taller = np.log((bottom - top) / scale + 0.3) - np.log(self.script.heights + 0.3)[:, None]
        lower = ((top + bottom) / 2 - base) / scale - self.script.levels[:, None]
        cost = 0.0
        for weight, off in ((HEIGHT, taller), (LEVEL, lower / 2)):
            squared = np.nan_to_num(off * off)
            cost += weight * squared / (squared + SPREAD**2)
        return cost * np.fmax(scale * self.script.lengths[:, None], self.lengths)


def _median(values: Array) -> float:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if len(known) else np.nan

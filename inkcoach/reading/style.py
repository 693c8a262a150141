"""Which of a teacher's styles some writing is in: one small network a style, on perceptual codes (Njah, section 4)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from inkcoach.errors import InkError, LabelError
from inkcoach.features.arcs import cut_into_arcs
from inkcoach.features.codes import memberships
from inkcoach.features.votes import shared_votes
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import stepped, travelled, unit_box
from inkcoach.ink.strokes import Array, Ink, as_strokes

# Chosen on children's print and adults' cursive against the starters: finer arcs take a child's tremor for cursive.
GRAIN = 0.1  # between the points that arcs are cut from, as a share of the character's size
STRENGTH = 2.0  # of the variants' distortion
SCRIBBLE = 50.0  # in sizes, over ten times an o: longer ink is repeated, not varied, which bounds the cost

# The paper gives no sizes. These keep training quick, and were not tuned.
EXAMPLES = 300  # of each style: few drawings are made up to this with variants, and more are sampled
HIDDEN = 16  # units in each network
DECAY, SETTLED = 6.0, 0.001  # the penalty on their weights, and the slope at which fitting stops
LENGTHS = np.log([0.1, 0.25, 0.6])  # of a short, a middling and a long arc, as shares of the character's size
ROUND = 0.15  # the ratio of an arc's axes from which it is wholly curved


@dataclass(frozen=True, slots=True, eq=False)
class Styles:
    networks: dict[str, Any]  # scikit-learn's, each telling its style from the rest
    mean: Array
    spread: Array

    def scores(self, inks: Sequence[Ink]) -> dict[str, float]:
        """Each style's share of the evidence from these characters; the shares sum to 1."""
        if not len(inks):
            raise InkError("telling a style needs at least one character")
        rows = (np.array([_describe(as_strokes(ink)) for ink in inks]) - self.mean) / self.spread
        evidence = np.array([np.log(each.predict_proba(rows)[:, 1] + 1e-12).sum() for each in self.networks.values()])
        shares = np.exp(evidence - evidence.max())
        return dict(zip(self.networks, (shares / shares.sum()).tolist(), strict=True))

    def tell(self, inks: Sequence[Ink]) -> str:
        """The style of these characters, each an ink of its own."""
        scores = self.scores(inks)
        return max(scores, key=scores.__getitem__)


def train_styles(styles: Mapping[str, Sequence[Ink]]) -> Styles:
    """From drawings of single characters in each style. The same drawings always give the same networks."""
    from sklearn.neural_network import MLPClassifier

    if len(styles) < 2:
        raise LabelError("telling styles apart needs at least two of them")
    rng, examples = np.random.default_rng(0), list[Array]()
    for name, inks in styles.items():
        if not len(inks):
            raise InkError(f"the style {name!r} has no drawings")
        drawings = [as_strokes(inks[k]) for k in rng.permutation(len(inks))[:EXAMPLES]]
        own = [*map(_describe, drawings)]
        for k in range(EXAMPLES - len(drawings)):
            strokes = unit_box(drawings[k % len(drawings)])
            if sum(travelled(stroke)[-1] for stroke in strokes) > SCRIBBLE:
                own.append(own[k % len(drawings)])
            else:
                own.append(_describe(distort([stepped(stroke, GRAIN / 2) for stroke in strokes], rng, STRENGTH)))
        examples += own
    mean, spread = np.mean(examples, axis=0), np.std(examples, axis=0) + 0.05
    inputs, whose = (examples - mean) / spread, np.repeat(list(styles), EXAMPLES)
    network = partial(MLPClassifier, (HIDDEN,), "tanh", solver="lbfgs", alpha=DECAY, tol=SETTLED, random_state=0)
    return Styles({name: network().fit(inputs, whose == name) for name in styles}, mean, spread)


def _describe(strokes: list[Array]) -> Array:
    """How much of each code the character has: by place, by length and roundness of arc, and by the code before."""
    strokes = unit_box(strokes)
    box = np.ptp(np.concatenate(strokes), axis=0) + 0.2
    x, y, a, b, angle = np.array(cut_into_arcs(strokes, GRAIN)).reshape(-1, 5).T
    codes = memberships(angle)
    amounts = codes * a[:, None]
    across, down = (shared_votes(3 * place + 1, 3) for place in (x / box[0], y / box[1]))
    length = shared_votes(np.interp(np.log(2 * a + 1e-9), LENGTHS, range(len(LENGTHS))), len(LENGTHS))
    roundness = shared_votes(np.abs(b) / (a + 1e-9) / ROUND, 2)
    tables = [
        np.einsum("nc,ni,nj->cij", amounts, down, across),
        np.einsum("nc,ni,nj->cij", amounts, length, roundness),
        codes[:-1].T @ codes[1:] / 10,
        np.array([*box, len(strokes), len(a) / 10]),
    ]
    description: Array = np.sqrt(np.concatenate([table.ravel() for table in tables]))
    return description

"""Fit the network that makes a key of an outline: writings of one shape get keys that lie close together.

Each letter is shown turned or mirrored in seven ways, as seven shapes, and never upright. So the network
learns how hands vary, and does not learn any alphabet.
"""

import numpy as np

from fitting.fusion import hands
from fitting.fusion.network import Network, descend, softmax
from inkcoach.grading.fusion import KEY_SIZE
from inkcoach.grading.outline import CHANNELS, GRID, SIZE, outline
from inkcoach.ink.trace import trace

HIDDEN = (384, 192)
BATCH = 256
SHARPNESS = 12  # logits for each unit of cosine
BELONGS = 0.5  # the cosine to its shape's centre that good ink should pass, and spoilt ink should not
SAME_SHAPE = 0.965  # cosine between mean outlines: O mirrored is still O
CHANGED = 0.9  # spoilt ink that is nearer than this to its original is not surely wrong
NOISE = 0.4  # standard deviations, added to the inputs


def fit(written, steps, rng):
    outlines, labels, spoilt = _examples(written)
    names, classes = np.unique(labels, return_inverse=True)
    turns = _turns()
    means = np.array([outlines[(classes == k) & ~spoilt].mean(axis=0) for k in range(len(names))])
    means = _unit(np.concatenate([means[:, turn] for turn in turns]))[0]
    twins = (means @ means.T > SAME_SHAPE) & ~np.eye(len(means), dtype=bool)
    chances = np.cumsum(1 / np.sqrt(np.bincount(classes))[classes])
    mean, spread = np.full(SIZE, outlines.mean()), np.full(SIZE, outlines.std())
    inputs, noise = (outlines - mean) / spread, rng.normal(0, NOISE, (5000, SIZE)).astype(np.float32)
    network = Network([SIZE, *HIDDEN, KEY_SIZE], rng)
    centres, rows = rng.normal(0, 0.3, (len(means), KEY_SIZE)).astype(np.float32), np.arange(BATCH)

    def gradients():
        picked, turn = np.searchsorted(chances, rng.random(BATCH) * chances[-1]), rng.integers(len(turns), size=BATCH)
        own = turn * len(names) + classes[picked]
        keys, lengths = _unit(network.forward(inputs[picked[:, None], turns[turn]] + rng.choice(noise, BATCH)))
        aims, reaches = _unit(centres)
        logits = np.where(twins[own], np.float32(-30), keys @ aims.T * SHARPNESS)
        slope = softmax(logits)
        slope[rows, own] -= 1
        slope[spoilt[picked]] = 0
        belongs = 1 / (1 + np.exp(BELONGS * SHARPNESS - logits[rows, own]))
        slope[rows, own] += np.where(spoilt[picked], 2 * belongs, (belongs - 1) * belongs / (belongs + 0.05))
        slope *= SHARPNESS / BATCH
        return [*network.backward(_across(slope @ aims, keys) / lengths), _across(slope.T @ keys, aims) / reaches]

    descend([*network.parameters, centres], gradients, steps, rate=5e-3, decay=0.05)
    return network.layers(mean, spread)


def _examples(written):
    examples = []
    for each in written:
        good = [outline(trace(strokes).rows) for strokes in each.good]
        examples += [(picture, each.label, False) for picture in good]
        for spoil, strokes in each.spoilt:
            picture = outline(trace(strokes).rows)
            if spoil not in (hands.mirrored, hands.turned) and picture @ good[0] < CHANGED:
                examples.append((picture, each.label, True))
    return map(np.array, zip(*examples, strict=True))


def _turns():
    """The seven ways to turn or mirror an outline, as orders of its entries."""
    order, turns = np.arange(SIZE).reshape(GRID, GRID, CHANNELS), []
    for k in range(7):
        mirrored, transposed = (
            order[:, ::-1, [0, 3, 2, 1, 6, 5, 4, 7]],
            order.swapaxes(0, 1)[..., [2, 1, 0, 3, 5, 4, 7, 6]],
        )
        order = transposed if k % 2 else mirrored
        turns.append(order.ravel())
    return np.array(turns)


def _unit(vectors):
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / lengths, lengths


def _across(slope, units):
    """The part of a gradient that turns a unit vector."""
    return slope - units * (slope * units).sum(axis=1, keepdims=True)

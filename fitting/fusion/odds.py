"""Fit the network that weighs the measures of a fit, on episodes: one teacher's alphabet, and others' attempts."""

from collections import defaultdict
from functools import cache
from math import ceil

import numpy as np

from fitting.fusion.hands import scribble
from fitting.fusion.network import Network, descend, softmax
from inkcoach import starters
from inkcoach.grading.letter import Shape
from inkcoach.grading.likeness import match
from inkcoach.grading.measures import COUNT, both_ways
from inkcoach.ink.strokes import as_strokes

EPISODES = {"Lu": 350, "Ll": 350, "Nd": 50, "accented": 80, "Korean": 80, "Greek": 50, "Balinese": 80, "Sanskrit": 90}
STARTERS = {"Lu": "print-upper", "Ll": "print-lower", "Nd": "digits"}  # these teach one episode in six
SIGNS = ("shapes", "digits", "print")
STRANGERS = 40  # shapes from outside the alphabet, of which the nearest is a rival
ATTEMPTS, CHILDREN = 90, 15  # in an episode
OWN, RIVALS = 2, 6  # pairs for each attempt
CHANGED = 0.15  # letter sizes: spoilt ink whose worst stretch is nearer than this to its original is not surely wrong
HIDDEN = (128, 64)
BATCH = 256
OTHER_FORM = 0.2  # the chance that a letter is written in a form that the teacher did not draw
RIVAL_WEIGHT, READ_WEIGHT = 0.15, 0.4


def pairs(written, effort, rng):
    """For each attempt: its measures against its letter and some rivals, which exist, and whether it is good."""
    shape = cache(lambda k, copy: Shape(written[k].good[copy] if copy >= 0 else written[k].spoilt[~copy][1]))
    groups = defaultdict(list)
    for k, each in enumerate(written):
        groups[each.group].append(k)
    signs = [(s.label, Shape(as_strokes(s.strokes))) for name in SIGNS for s in starters.samples(name)]
    cases = []
    for group, episodes in EPISODES.items():
        hands = defaultdict(lambda: defaultdict(list))
        for k in groups[group]:
            hands[written[k].label][written[k].writer].append(k)
        children = groups["children-letters"] if group == "Ll" else []
        shipped = [(s.label, None, Shape(as_strokes(s.strokes))) for s in _starter(group)]
        for _ in range(ceil(episodes * effort) if hands else 0):
            taught = [(written[k].label, written[k].writer, shape(k, 0)) for k in _teacher(hands, rng)]
            taught = shipped if shipped and rng.random() < 1 / 6 else taught
            strangers = [(written[k].label, shape(k, 0)) for k in rng.integers(len(written), size=STRANGERS)]
            strangers += [signs[k] for k in rng.integers(len(signs), size=STRANGERS)]
            keys, teachers = np.array([known.key for *_, known in taught]), {each[:2] for each in taught}
            for k in [*rng.choice(groups[group], ATTEMPTS), *rng.choice(children, CHILDREN * bool(children))]:
                each, luck = written[k], rng.random()
                copy = 0 if luck < 0.35 else rng.integers(1, len(each.good)) if luck < 0.62 else ~rng.integers(3)
                if (each.label, each.writer) not in teachers and (copy >= 0 or _changed(shape(k, 0), shape(k, copy))):
                    label = each.label
                    if copy < 0 and each.spoilt[~copy][0] is scribble:  # only its nearest letter might let it pass
                        label = taught[(keys @ shape(k, copy).key).argmax()][0]
                    cases.append(_case(taught, keys, strangers, label, shape(k, copy), copy >= 0, rng))
    return [np.array(column) for column in zip(*(case for case in cases if case[1][0]), strict=True)]


def fit(measures, present, good, steps, rng):
    mean, spread = measures[present].mean(axis=0), measures[present].std(axis=0) + 1e-6
    inputs, network, rows = (measures - mean) / spread, Network([COUNT, *HIDDEN, 1], rng), np.arange(BATCH)

    def gradients():
        """Of three losses, each forgiving some wrong labels: the letter passes or fails, rivals fail, and it leads."""
        picked = rng.integers(len(inputs), size=BATCH)
        there, right = present[picked], good[picked]
        odds = np.full(there.shape, -30, np.float32)
        odds[there] = network.forward(inputs[picked][there])[:, 0]
        chance, best = 1 / (1 + np.exp(-odds.clip(-30, 30))), odds[:, :OWN].argmax(axis=1)
        own, slope = chance[rows, best], np.zeros_like(odds)
        slope[rows, best] = own * (1 - own) / np.where(right, -(own + OTHER_FORM), 1.02 - own)
        slope[:, OWN:] = (RIVAL_WEIGHT * chance * (1 - chance) / (1.01 - chance))[:, OWN:]
        read = softmax(np.column_stack((odds[rows, best], odds[:, OWN:])))
        weight = READ_WEIGHT * right * read[:, 0] / (read[:, 0] + OTHER_FORM / 2)
        slope[rows, best] += weight * (read[:, 0] - 1)
        slope[:, OWN:] += weight[:, None] * read[:, 1:]
        return network.backward(slope[there][:, None] / BATCH)

    descend(network.parameters, gradients, steps, rate=5e-3, decay=0.3)
    return network.layers(mean, spread)


def _starter(group):
    return starters.samples(STARTERS[group]) if group in STARTERS else []


def _teacher(hands, rng):
    """One or three drawings of each letter, in one hand where a writer made that many."""
    count = rng.choice([1, 3])
    for writers in hands.values():
        yield from [k for writer in rng.permutation(list(writers))[:count] for k in writers[writer]][:count]


def _changed(original, spoilt):
    return bool(match(original, spoilt).measures[both_ways("affine", "worst stretch")].max() > CHANGED)


def _case(taught, keys, strangers, label, attempt, good, rng):
    nearest = [taught[k] for k in np.argsort(-(keys @ attempt.key))]
    own = [known for other, _, known in nearest if other == label][:OWN]
    others = [known for other, _, known in nearest if other != label]
    rivals = [*others[: RIVALS - 2], others[int(len(others) * rng.random() ** 2)]]
    if good:
        unlike = [known for other, known in strangers if other[0].lower() != label[0].lower()]
        stranger = max(unlike[:: rng.choice([1, 1, 5])], key=lambda known: known.key @ attempt.key)
        rivals += [stranger] * _changed(stranger, attempt)
    measures, present = np.zeros((OWN + RIVALS, COUNT), np.float32), np.zeros(OWN + RIVALS, bool)
    for slot, known in [*enumerate(own), *enumerate(rivals if good else [], OWN)]:
        measures[slot], present[slot] = match(known, attempt).measures, True
    return measures, present, good

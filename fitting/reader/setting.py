"""Texts set from single letters: adults' print as a child might space it, and the starters' cursive in many hands."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from fitting.reader import texts
from inkcoach import starters
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import stepped
from inkcoach.ink.samples import Lines, Sample
from inkcoach.ink.strokes import Array
from inkcoach.reading.composing import set_word
from inkcoach.reading.script import Script

Letter = list[Array]  # with the base line at 0 and small letters 1 high
Written = tuple[str, list[Array]]

TEXTS_A_HAND = 30
LINES = Lines(-2, -1, 0, 1)
DOT = [(0.0, 0.0), (0.02, -0.03)]
COMMA = [(0.1, -0.1), (0.1, 0.1), (-0.05, 0.35)]
PUNCTUATION = {
    ".": [DOT],
    ",": [COMMA],
    "'": [[(0.1, -2.0), (0.08, -1.7), (0.0, -1.45)]],
    "-": [[(0.0, -0.5), (0.7, -0.5)]],
    "!": [[(0.0, -2.0), (0.0, -0.5)], DOT],
    "?": [[(-0.4, -1.6), (-0.25, -1.9), (0.1, -2.0), (0.4, -1.8), (0.4, -1.4), (0.0, -1.0), (0.0, -0.5)], DOT],
    ":": [[(0.0, -0.8), (0.02, -0.83)], DOT],
    ";": [[(0.1, -0.8), (0.12, -0.83)], COMMA],
}
ACCENTS = {  # over the middle of a small letter
    "\u0301": [[(0.2, -1.7), (-0.15, -1.3)]],
    "\u0300": [[(-0.2, -1.7), (0.15, -1.3)]],
    "\u0302": [[(-0.3, -1.3), (0.0, -1.7), (0.3, -1.3)]],
    "\u0308": [[(-0.25, -1.4), (-0.25, -1.43)], [(0.25, -1.4), (0.25, -1.43)]],
    "\u0327": [[(0.0, 0.0), (-0.05, 0.2), (0.2, 0.3), (0.15, 0.5), (-0.2, 0.5)]],
}


def forms_of(*names: str) -> dict[str, list[Letter]]:
    forms = defaultdict(list)
    for label, strokes, lines, _ in (sample for name in names for sample in starters.samples(name)):
        assert lines
        forms[label].append(
            [(np.array(each)[:, :2] - (0, lines.base)) / (lines.base - lines.middle) for each in strokes]
        )
    return forms


class Printer:
    """Single letters by many writers, each stood where the starter's letter stands."""

    def __init__(self, letters: list[Written]) -> None:
        self.taught = forms_of("print-lower", "print-upper", "digits")
        self.real: dict[str, list[Letter]] = defaultdict(list)
        for label, strokes in letters:
            points, place = np.concatenate(strokes), np.concatenate(self.taught[label][0])[:, 1]
            width, height = np.ptp(points, axis=0)
            if width < 3 * height:
                scale = np.ptp(place) / height
                stood = [(stroke - points.min(axis=0)) * scale + (0, place.min()) for stroke in strokes]
                self.real[label].append([stepped(stroke, 0.08) for stroke in stood])

    def letter(self, label: str, rng: np.random.Generator, unschooled: float = 0.0) -> Letter:
        """`unschooled` is the chance of a stroke that runs backwards, and of strokes in another order."""
        if label in PUNCTUATION:
            return _drawn(PUNCTUATION[label], rng)
        base, *accents = unicodedata.normalize("NFD", label)
        taught = rng.random() < 0.2 or (base == "i" and bool(accents))
        forms = self.taught[base] if taught else self.real[base]
        strokes = forms[rng.integers(len(forms))][: 1 if base == "i" and accents else None]
        strokes = distort(strokes, rng, 1.5 if taught else 0.7)
        strokes = [stroke[::-1] if rng.random() < unschooled else stroke for stroke in strokes]
        if rng.random() < unschooled:
            strokes = [strokes[k] for k in rng.permutation(len(strokes))]
        middle = np.array([np.concatenate(strokes)[:, 0].mean(), 0])
        return strokes + [stroke + middle for accent in accents for stroke in _drawn(ACCENTS[accent], rng)]

    def write(self, rng: np.random.Generator) -> Written:
        text = texts.text(rng, joined=False)
        gap = float(np.exp(rng.normal(-0.8, 0.8)).clip(0.05, 1.0 if " " in text else 3.0))
        untidy, unschooled = rng.uniform(0.03, 0.25), rng.choice([0.0, 0.0, 0.3])
        strokes: list[Array] = []
        edge = 0.0
        for label in text:
            if label == " ":
                edge += gap + rng.uniform(0.6, 2.0)
                continue
            size, rise = np.exp(rng.normal(0, untidy)), rng.normal(0, untidy * (0.5 if label in PUNCTUATION else 1.3))
            edge = _append(strokes, [stroke * size + (0, rise) for stroke in self.letter(label, rng, unschooled)], edge)
            edge += gap * rng.uniform(0.5, 1.5)
        return text, strokes


def joined(printer: Printer, rng: np.random.Generator) -> Iterator[Written]:
    """Without end. A hand is one of each letter's forms, distorted; what it lacks is printed."""
    cursives = [forms_of(name) for name in starters.names() if starters.about(name).joined]
    while True:
        forms, strength = cursives[rng.integers(len(cursives))], rng.uniform(0.4, 1.4)
        chosen = {label: own[rng.integers(len(own))] for label, own in forms.items() if label.isalpha()}
        drawn = [Sample(label, distort(form, rng, strength), LINES) for label, form in chosen.items()]
        hand = Script(drawn, right_to_left=False, joined=True)
        for _ in range(TEXTS_A_HAND):
            text = texts.text(rng, joined=True)
            yield text, _in_hand(text, hand, printer, rng)


def _in_hand(text: str, hand: Script, printer: Printer, rng: np.random.Generator) -> list[Array]:
    strokes: list[Array] = []
    edge, run = 0.0, []
    for label in text + " ":
        if label in hand.index:
            run.append(label)
            continue
        if run:
            edge = _append(strokes, set_word(hand, run), edge) + rng.uniform(0.05, 0.4)
            run = []
        if label == " ":
            edge += rng.uniform(0.5, 2.0)
        else:
            edge = _append(strokes, printer.letter(label, rng), edge) + rng.uniform(0.0, 0.4)
    return strokes


def _append(strokes: list[Array], more: list[Array], edge: float) -> float:
    """Put `more` to the right of `edge`, and return the new edge."""
    xs = np.concatenate(more)[:, 0]
    strokes += [stroke + np.array([edge - xs.min(), 0]) for stroke in more]
    return float(edge + np.ptp(xs))


def _drawn(strokes: list[list[tuple[float, float]]], rng: np.random.Generator) -> Letter:
    return [stroke + rng.normal(0, 0.07, 2) for stroke in distort([np.array(each) for each in strokes], rng, 2.0)]

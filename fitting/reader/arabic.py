"""Arabic words, none of them real, set from single letters. Lengths are a third of an alef, and were set by eye."""

from collections import defaultdict

import numpy as np

from fitting.reader.arabic_forms import FORMS
from fitting.reader.setting import Letter, Written
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import stepped
from inkcoach.ink.strokes import Array
from inkcoach.reading.spelling import TATWEEL, plain_text, positional_forms, spell_apart

BODIES = "اااااببببببححددررررسسصطععففكللللممممننهههوووييء"  # about as often as they occur
POSITIONS = {"Iso": "isolated", "Ini": "initial", "Mid": "medial", "Fin": "final"}
UNIT = 55  # in the recorded letters
FINE = 0.1
RECORDED = 0.4  # share of the letters; the others are the drawn forms
HOOKED = 0.25  # of those that start a stroke
FORGOTTEN = 0.5  # of the stems and bars that are added later, in a word with no dots
DOTTED, STOPPED = 0.3, 0.08  # of the words
DOTS = {"ب": (-1, -2, 1, 2, 3), "ن": (1,), "ي": (0, -2), "ف": (1, 2), "ح": (0, 1, -1), "س": (0, 3), "ه": (0, 2)}
DOTS |= dict.fromkeys("درصطع", (0, 0, 1)) | dict.fromkeys("او", (0, 0, 0, 1))  # how many, with those below negative


class Scribe:
    def __init__(self, letters: list[Written]) -> None:
        """Each label is a body and a position, such as ب_Ini; each letter is one stroke."""
        self.recorded: dict[str, list[Array]] = defaultdict(list)
        for label, strokes in letters:
            body, position = label.split("_")
            forms = {"isolated": body, "final": TATWEEL + body} if len(body) > 1 else positional_forms(body)
            if (form := forms.get(POSITIONS[position])) in FORMS:
                points = stepped(strokes[0] * (-1, 1) / UNIT, FINE)
                drawn = points_of(FORMS[form][0])[0]
                self.recorded[form].append(points - (0, points[:, 1].max() - drawn[:, 1].max()))

    def write(self, rng: np.random.Generator) -> Written:
        text = "ال" * (rng.random() < 0.2) + "".join(rng.choice(list(BODIES), rng.integers(1, 8)))
        teeth = {form: form.replace(body, "ب") for body in "ني" for form in (body + TATWEEL, TATWEEL + body + TATWEEL)}
        known = {*FORMS, *teeth} - ({"لا", "ـلا"} if rng.random() < 0.3 else set())
        labels = [teeth.get(label, label) for label in spell_apart(text, known)[0]]
        width, tall, gap = np.exp(rng.normal((0.05, -0.1, -0.7), (0.28, 0.22, 0.5)))
        dotted, lifts = rng.random() < DOTTED, rng.choice([0, 0, 0, 0.25])
        strokes: list[Array] = []
        late: list[Array] = []
        for label in labels:
            own = width * np.exp(rng.normal(0, 0.15))
            body, *more = (_squeezed(stroke, tall) * (own, 1) for stroke in self._letter(label, rng))
            if label.startswith(TATWEEL):
                shift = strokes[-1][-1] - body[0]
                shift[0] += max(body[0, 0] - body[:, 0].min() - rng.uniform(0, 0.5), 0)
                shift[0] += rng.exponential(0.6) * (rng.random() < 0.5)
            else:
                body = _hooked(body, rng) if rng.random() < HOOKED else body
                edge = strokes[-1][:, 0].max() if strokes else 0.0
                shift = np.array([edge - body[:, 0].min() + gap * rng.normal(1, 0.8), rng.normal(0, 0.25)])
                shift[1] -= body[-1, 1] * label.endswith(TATWEEL)
                strokes, late = strokes + late, []
            joins = label.startswith(TATWEEL) and rng.random() > lifts
            strokes.append(np.concatenate((strokes.pop(), body + shift)) if joins else body + shift)
            late += [stroke + shift for stroke in more if dotted or rng.random() > FORGOTTEN]
            late += _dots(label, body + shift, rng) if dotted else []
        if rng.random() < STOPPED:
            late.append(np.array([strokes[-1][:, 0].max() + gap, 0]) + rng.normal(0, 0.1, (2, 2)))
        return plain_text(labels), [stroke * (-1, 1) for stroke in strokes + late]

    def _letter(self, label: str, rng: np.random.Generator) -> Letter:
        if (own := self.recorded[label]) and rng.random() < RECORDED:
            strokes = [_with_shorter_joins(own[rng.integers(len(own))], label, rng)]
        else:
            strokes = [_rounded(points, rng) for points in points_of(str(rng.choice(FORMS[label])))]
        return [stroke * np.exp(size) for size in [rng.normal(0, 0.2)] for stroke in distort(strokes, rng, 1.1)]


def points_of(form: str) -> Letter:
    return [np.array([point.split(",") for point in part.split()], float) * (1, -1) for part in form.split("|")]


def _rounded(points: Array, rng: np.random.Generator) -> Array:
    """Shaken, and with its corners cut (Chaikin 1974)."""
    points = points + rng.normal(0, 0.08, points.shape)[np.append(0, np.diff(points, axis=0).any(axis=1).cumsum())]
    for _ in range(rng.choice([0, 1, 2, 2])):
        steps = np.diff(points, axis=0)[:, None] * np.array([[0.25], [0.75]])
        points = np.concatenate((points[:1], (points[:-1, None] + steps).reshape(-1, 2), points[-1:]))
    return stepped(points, FINE)


def _with_shorter_joins(points: Array, label: str, rng: np.random.Generator) -> Array:
    """A letter that was written alone has long ones."""
    head, tail = (int(np.argmax(np.abs(each - each[0]) > 0.15)) for each in (points[:, 1], points[::-1, 1]))
    head, tail = (rng.uniform(0.2, 1, 2) * (head * label.startswith(TATWEEL), tail * label.endswith(TATWEEL))).astype(
        int
    )
    return points[head : len(points) - tail] if head + tail < len(points) - 2 else points


def _hooked(stroke: Array, rng: np.random.Generator) -> Array:
    """The pen lands on its way to the start."""
    back = stroke[: rng.integers(2, 9)][::-1]
    return np.concatenate((back + np.linspace(rng.normal(0, 0.1, 2), 0, len(back)), stroke))


def _squeezed(stroke: Array, tall: float) -> Array:
    """Hands differ in how far their stems rise over their teeth."""
    return stroke + np.minimum(stroke + 1, 0) * (0, tall - 1)


def _dots(label: str, body: Array, rng: np.random.Generator) -> Letter:
    """Two are often a dash."""
    count = int(rng.choice(DOTS.get(label.strip(TATWEEL), (0,))))
    place = np.array([body[:, 0].mean(), body[:, 1].min() - 0.6 if count > 0 else body[:, 1].max() + 0.6])
    place += rng.normal(0, 0.2, 2)
    if abs(count) > 1 and rng.random() < 0.5:
        return [place + np.array([[-0.35, 0], [0, -0.4 * (count == 3)], [0.35, 0]]) + rng.normal(0, 0.06, (3, 2))]
    spots = np.array([[-0.2, 0], [0.2, 0], [0, -0.35]])[: abs(count)]
    return [place + spot + rng.normal(0, 0.05, (2, 2)) for spot in spots]

"""A form as it looks before it is finished. Unfinished ink has no known scale, so it is matched to these."""

from functools import cached_property
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np

from inkcoach.grading.letter import Form, Route, Shape
from inkcoach.grading.likeness import Match, match
from inkcoach.ink.paths import stepped
from inkcoach.ink.strokes import Array
from inkcoach.ink.trace import SOURCE, STEP

PIECE = 7  # points of a trace: a long part may be left off after each stretch of this length
SKIPS = 3  # how many parts ahead of her turn a child may have jumped
MAX_STAGES = 80  # bounds the work for characters with dozens of parts


class Stage(Shape):
    """Some of a form's parts; of the last, only a share."""

    def __init__(self, form: Form, numbers: list[int], share: float = 1.0) -> None:
        size = form.trace.frame[2:].max()
        pieces = [stepped(form.parts[number].points, size * STEP / 2) for number in numbers]
        pieces[-1] = pieces[-1][: max(round(share * len(pieces[-1])), 1)]
        strokes: list[Array] = []
        for k, piece in enumerate(pieces):
            joined = k and form.parts[numbers[k - 1]].span[1] == form.parts[numbers[k]].span[0]
            strokes.append(np.concatenate((strokes.pop(), piece)) if joined else piece)
        super().__init__(strokes)
        self.needed = [number for number in numbers if not form.parts[number].optional]
        self.done = [number for number in self.needed if share == 1 or number != numbers[-1]]
        self.owners = np.repeat(numbers, [len(piece) for piece in pieces])
        self.lacking = next(number for number, _, _ in form.route.stretches if number not in self.done)
        self.in_turn = self.lacking >= numbers[-1]

    @cached_property
    def route(self) -> Route:
        owners = self.owners[self.rows[SOURCE].round().astype(int)].tolist()
        spans = {number: list(points) for number, points in groupby(range(len(owners)), owners.__getitem__)}
        return Route.over({number: (at[0], at[-1]) for number, at in spans.items() if number in self.needed})


class Stages:
    def __init__(self, form: Form) -> None:
        needed = [number for number, _, _ in form.route.stretches]
        wanted: list[tuple[tuple[int, ...], float]] = []
        for number, first, end in form.route.stretches:
            pieces = max(round((end - first) / PIECE), 1)
            shares = [k / pieces for k in range(1, pieces + (number != needed[-1]))]
            wanted += [(tuple(range(number + 1)), share) for share in shares]
        wanted += [(tuple(other for other in needed if other != number), 1.0) for number in needed[:-1]]
        for k in range(len(needed)):
            wanted += [((*needed[:k], later), 1.0) for later in needed[k + 1 : k + 1 + SKIPS]]
        self.stages = [Stage(form, list(numbers), share) for numbers, share in list(dict.fromkeys(wanted))[:MAX_STAGES]]
        self.keys = np.array([stage.key for stage in self.stages]).reshape(-1, len(form.key))
        self.in_turn = np.array([stage.in_turn for stage in self.stages], bool)

    def best(self, attempt: Shape, in_turn: bool, tried: int) -> list[tuple[Match, Stage]]:
        """The nearest stages that keep to the taught order, or those that do not."""
        among = np.flatnonzero(self.in_turn == in_turn)
        nearest = among[(self.keys[among] @ attempt.key).argsort()[: -tried - 1 : -1]]
        return [(match(self.stages[k], attempt), self.stages[k]) for k in nearest.tolist()]


_made: WeakKeyDictionary[Form, Stages] = WeakKeyDictionary()


def stages(form: Form) -> Stages:
    if form not in _made:
        _made[form] = Stages(form)
    return _made[form]

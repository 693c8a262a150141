"""What a model knows of one letter. A letter is replaced, never changed, so versions of a model share the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkcoach.grading.outline import outline
from inkcoach.ink.kernel import Floats, Integers
from inkcoach.ink.parts import Cuts, Part, cut
from inkcoach.ink.strokes import Array
from inkcoach.ink.trace import trace
from inkcoach.samples import Lines


class Shape:
    """Any ink, ready to be compared."""

    def __init__(self, strokes: list[Array]) -> None:
        self.strokes = strokes
        self.trace = trace(strokes)
        self.rows: Floats = self.trace.rows
        self.outline = outline(self.rows)


class Form(Shape):
    """A teacher's drawing, which also says how the letter is made. `number` is the accepted form that it shows."""

    def __init__(self, strokes: list[Array], lines: Lines | None, cuts: Cuts | None, number: int = 0) -> None:
        super().__init__(strokes)
        self.lines = lines
        self.given_cuts = cuts
        self.number = number

    @cached_property
    def _cut(self) -> tuple[list[Part], Cuts]:
        return cut(self.strokes, self.trace, self.given_cuts)

    @property
    def parts(self) -> list[Part]:
        return self._cut[0]

    @property
    def cuts(self) -> Cuts:
        return self._cut[1]

    @cached_property
    def route(self) -> tuple[Integers, Integers, list[tuple[int, int, int]]]:
        """The trace's points that a child must draw, which of them open a part, and each (part, first, end)."""
        points: list[int] = []
        stretches = []
        for number, part in enumerate(self.parts):
            if not part.optional:
                stretches.append((number, len(points), len(points) + part.span[1] - part.span[0] + 1))
                points += range(part.span[0], part.span[1] + 1)
        opens = np.zeros(len(points), np.int64)
        opens[[first for _, first, _ in stretches]] = 1
        return np.array(points), opens, stretches


@dataclass(eq=False)
class Letter:
    drawings: tuple[Form, ...]  # the teacher's
    accepted: tuple[Shape, ...] = ()  # validated writing: it widens the shape and says nothing of the ductus
    rejected: tuple[Shape, ...] = ()
    blob: bytes | None = None  # its stored form, once made

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        return self.drawings + self.accepted

    @cached_property
    def outlines(self) -> Floats:
        return np.array([shape.outline for shape in self.shapes])

    @cached_property
    def forms(self) -> list[Form]:
        """The first drawing of each accepted form."""
        firsts = {drawing.number: drawing for drawing in reversed(self.drawings)}
        return [firsts[number] for number in sorted(firsts)]

"""Ink and QR codes as inline SVG, for the templates."""

from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import segno
from markupsafe import Markup

from inkcoach.ink.strokes import Ink

MARGIN = 0.1  # of the ink's longer side
PEN = 0.045  # of the frame's height
MOST_POINTS = 80  # in a stroke: more cannot be seen in a thumbnail, and a page shows hundreds


class Sketch(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    pen: float
    path: str


def path_of(strokes: Ink) -> str:
    template = "".join("M" + "%g %g " * len(stroke) for stroke in strokes)  # a page may hold 40,000 points
    return template % tuple(chain.from_iterable(map(itemgetter(0, 1), chain.from_iterable(strokes))))


def sketch(strokes: Ink, lines: list[float] | None = None, most: int = MOST_POINTS) -> Sketch:
    """A frame at least as wide as high around the ink and its guide lines, and the ink as one path."""
    thinned = [[*stroke[:: 1 + len(stroke) // most], stroke[-1]] for stroke in strokes if len(stroke)]
    xs = [point[0] for stroke in thinned for point in stroke] or [0]
    ys = [point[1] for stroke in thinned for point in stroke] + list(lines or ()) or [0]
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    height = (1 + 2 * MARGIN) * max(high, wide / 4) or 1
    width = max(height, wide + 2 * MARGIN * height)
    path = path_of(thinned)
    return Sketch(min(xs) - (width - wide) / 2, min(ys) - (height - high) / 2, width, height, PEN * height, path)


def whole_path(strokes: Ink) -> str:
    """Path data with every point, for writing that is shown large or runs to a whole word."""
    return "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y, *_ in [*stroke, stroke[-1]]) for stroke in strokes)


def qr_code(text: str, title: str) -> Markup:
    return Markup(segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))

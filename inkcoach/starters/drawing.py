"""From SVG path data to pen strokes."""

import re
from typing import Any, TypeAlias

import numpy as np

from inkcoach.errors import FileError
from inkcoach.ink.paths import spaced, travelled
from inkcoach.ink.samples import BOX, Lines

PenStrokes: TypeAlias = list[list[tuple[int, int]]]

PATH = re.compile(r"\s*m[mlhvcsqtaze\d\s.,+-]*", re.IGNORECASE)  # svgelements stops without a word at anything else
STEP = 10  # box units between points: the tightest bend of a starter still looks round
CHORDS = 48  # a curve is measured along this many chords, which stray from it by under one box unit


def trace(path: str) -> PenStrokes:
    """Evenly spaced points along the path, with one on every corner. Each `M` lifts the pen."""
    import svgelements

    try:
        segments = svgelements.Path(path) if PATH.fullmatch(path) else None
    except (ValueError, TypeError, IndexError):
        segments = None
    if not segments:
        raise FileError(f"{path!r} is not SVG path data that starts with M")
    strokes: PenStrokes = []
    for segment in segments:
        if isinstance(segment, svgelements.Move):
            strokes.append([(round(segment.end.x), round(segment.end.y))])
        else:
            strokes[-1] += _along(segment)
    return strokes


def _along(segment: Any) -> list[tuple[int, int]]:
    curve = np.asarray(segment.npoint(np.linspace(0, 1, CHORDS + 1)))
    steps = max(round(travelled(curve)[-1] / STEP), 1)
    return [(x, y) for x, y in spaced(curve, steps + 1)[1:].round().astype(int).tolist()]


def centred(drawing: PenStrokes) -> PenStrokes:
    """Moved sideways to the middle of the box. Heights stay, since they refer to the guide lines."""
    xs = [x for stroke in drawing for x, _ in stroke]
    return _moved(drawing, (BOX - min(xs) - max(xs)) // 2, 0)


def with_mark(letter: PenStrokes, mark: PenStrokes, lines: Lines, capital: bool) -> PenStrokes:
    """The letter, then the mark. A mark above a small letter replaces its dot, and rises for a capital."""

    def above(drawing: PenStrokes) -> bool:
        return all(y < lines.middle for stroke in drawing for _, y in stroke)

    if not above(mark):
        return letter + mark
    if capital:
        return letter + _moved(mark, 0, round(lines.top - lines.middle))
    return [stroke for stroke in letter if not above([stroke])] + mark


def _moved(drawing: PenStrokes, right: int, down: int) -> PenStrokes:
    return [[(x + right, y + down) for x, y in stroke] for stroke in drawing]

"""From SVG path data to pen strokes, and setting those on guide lines and under accents."""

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
EDGE = 25  # box units kept clear at the top and bottom, for the width of the pen
ACCENT_GAP = 35  # box units, at least, between a capital and its accent
WAIST = (0.5, 0.8)  # of a letter's height: above its entry and exit strokes, and under the bridge that leaves an o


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


def centred(strokes: PenStrokes) -> PenStrokes:
    """Moved sideways to the middle of the box. Heights stay, since they refer to the guide lines."""
    xs = [x for stroke in strokes for x, _ in stroke]
    return _moved(strokes, (BOX - min(xs) - max(xs)) // 2, 0)


def on_lines(strokes: PenStrokes, drawn_on: Lines, lines: Lines) -> PenStrokes:
    """On other guide lines, in the same proportions: as large as their small letters, their top and the box allow."""
    if drawn_on == lines:
        return strokes
    heights = [drawn_on.base - y for stroke in strokes for _, y in stroke]
    scale = min(
        (lines.base - lines.middle) / (drawn_on.base - drawn_on.middle),
        (lines.base - lines.top) / (drawn_on.base - drawn_on.top),
        (lines.base - EDGE) / max(*heights, 1),
        (BOX - EDGE - lines.base) / -min(*heights, -1),
    )
    return [
        [(round(BOX / 2 + (x - BOX / 2) * scale), round(lines.base + (y - drawn_on.base) * scale)) for x, y in stroke]
        for stroke in strokes
    ]


def over(letter: PenStrokes, mark: PenStrokes, lines: Lines) -> PenStrokes:
    """A mark drawn in mid-box, moved sideways to the letter's dot, or else to its middle."""
    dots = [stroke for stroke in letter if _above([stroke], lines)] if not _is_tall(letter, lines) else []
    return _moved(mark, round(_middle(dots or letter, lines.base) - BOX / 2), 0)


def with_mark(letter: PenStrokes, mark: PenStrokes, lines: Lines) -> PenStrokes:
    """The letter, then the mark. A mark above a small letter replaces its dot, and rises for a tall one."""
    if not _above(mark, lines):
        return letter + mark
    if _is_tall(letter, lines):
        return letter + _raised(mark, lines)
    return [stroke for stroke in letter if not _above([stroke], lines)] + mark


def _above(strokes: PenStrokes, lines: Lines) -> bool:
    return all(y < lines.middle for stroke in strokes for _, y in stroke)


def _is_tall(letter: PenStrokes, lines: Lines) -> bool:
    standing = [stroke for stroke in letter if not _above([stroke], lines)]
    return _top(standing or letter) < (lines.top + lines.middle) / 2


def _raised(mark: PenStrokes, lines: Lines) -> PenStrokes:
    """Over the top line, and flattened if the box leaves it too little room there."""
    mark = _moved(mark, 0, max(round(lines.top - lines.middle), EDGE - _top(mark)))
    top, foot = _top(mark), max(y for stroke in mark for _, y in stroke)
    scale = min(max(lines.top - ACCENT_GAP - top, 0) / max(foot - top, 1), 1)
    return [[(x, round(top + (y - top) * scale)) for x, y in stroke] for stroke in mark]


def as_ink(strokes: PenStrokes) -> list[list[list[float]]]:
    return [[list(point) for point in stroke] for stroke in strokes]


def _top(strokes: PenStrokes) -> int:
    return min(y for stroke in strokes for _, y in stroke)


def _middle(body: PenStrokes, base: float) -> float:
    """Where the eye puts the middle of a letter."""
    points = np.concatenate(body)
    up = (base - points[:, 1]) / max(base - _top(body), 1)
    waist = points[(WAIST[0] < up) & (up < WAIST[1]), 0]
    xs = waist if len(waist) else points[:, 0]  # a dot has no waist
    return float(xs.min() + xs.max()) / 2


def _moved(strokes: PenStrokes, right: int, down: int) -> PenStrokes:
    return [[(x + right, y + down) for x, y in stroke] for stroke in strokes]

"""From a file's strokes, and the labels that point into them, to samples that leave no stroke out."""

import unicodedata
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, limit
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Array

MAX_LABEL = 5000  # characters: a page of text. Normalising a longer run of accents takes seconds
MAX_LEVELS = 4  # a stroke may be named by its letter, word, line and page


class StrokeSpan(NamedTuple):
    """Points `start` to `stop` (not included) of one stroke."""

    stroke: int
    start: int
    stop: int


class Segment(NamedTuple):
    label: str
    pieces: list[StrokeSpan]

    @property
    def size(self) -> int:
        return sum(piece.stop - piece.start for piece in self.pieces)


def tidy(label: str) -> str:
    limit(len(label), MAX_LABEL, "characters in one label")
    return unicodedata.normalize("NFC", label.strip())


def channels(rows: Array, names: list[str], pressure: str) -> Array:
    """The columns x, y, time and pressure, as far as the file has them without a gap."""
    wanted = ["X", "Y", "T", pressure]
    count = next((index for index, name in enumerate(wanted) if name not in names), len(wanted))
    return rows[:, [names.index(name) for name in wanted[:count]]]


def gather(strokes: list[Array], segments: list[Segment], shown: list[StrokeSpan] | None = None) -> list[Sample]:
    """A sample for each segment and for each run of ink that no segment names, in writing order.

    Where a file labels both a word and its letters, the letters win: a segment is dropped
    when smaller ones already hold most of its ink. With `shown`, points outside those pieces are no ink.
    """
    limit(len(strokes), MAX_STROKES, "strokes")
    limit(sum(map(len, strokes)), MAX_POINTS, "points")
    limit(sum(segment.size for segment in segments), MAX_LEVELS * MAX_POINTS, "points in its labelled segments")
    limit(Segment("", shown or []).size, MAX_LEVELS * MAX_POINTS, "points in its views")
    taken = [bytearray(b"\0" if shown is None else b"\1") * len(stroke) for stroke in strokes]
    for stroke, start, stop in shown or ():
        taken[stroke][start:stop] = bytes(stop - start)
    kept, points = [], 0
    for segment in sorted(segments, key=lambda segment: (segment.size, not segment.label)):
        if 2 * sum(taken[stroke].count(1, start, stop) for stroke, start, stop in segment.pieces) < segment.size:
            kept.append(Segment(segment.label, _joined(segment.pieces)))
            points += segment.size
            limit(points, MAX_POINTS, "points in its labelled segments")
            for stroke, start, stop in segment.pieces:
                taken[stroke][start:stop] = b"\1" * (stop - start)
    kept += _unnamed(taken)
    kept.sort(key=lambda segment: segment.pieces[0])
    # Devices count pressure in their own steps, and seldom say how many there are.
    hardest = max((stroke[:, 3].max() for stroke in strokes if stroke.shape[1] == 4), default=1)
    return [
        Sample(tidy(label), [_plain(strokes[stroke][start:stop], hardest) for stroke, start, stop in pieces])
        for label, pieces in kept
    ]


def _joined(pieces: list[StrokeSpan]) -> list[StrokeSpan]:
    """In writing order. Where one goes on from another, the pen was not lifted."""
    joined: list[StrokeSpan] = []
    for piece in sorted(piece for piece in pieces if piece.start < piece.stop):
        if joined and (joined[-1].stroke, joined[-1].stop) == (piece.stroke, piece.start):
            joined[-1] = joined[-1]._replace(stop=piece.stop)
        else:
            joined.append(piece)
    return joined


def _unnamed(taken: list[bytearray]) -> list[Segment]:
    runs = []
    for stroke, marks in enumerate(taken):
        start = 0
        while start < len(marks):
            stop = marks.find(1 - marks[start], start)
            stop = len(marks) if stop < 0 else stop
            runs.append((marks[start], StrokeSpan(stroke, start, stop)))
            start = stop
    return [Segment("", [piece for _, piece in run]) for named, run in groupby(runs, lambda run: run[0]) if not named]


def _plain(points: Array, hardest: float) -> Any:
    if points.shape[1] == 4 and hardest > 1:
        points = np.column_stack([points[:, :3], (points[:, 3] / hardest).round(4)])
    whole = points.astype(np.int64)
    return (whole if (whole == points).all() else points).tolist()

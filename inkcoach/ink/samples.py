"""A labelled drawing, and the guide lines that it was drawn on."""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from inkcoach.errors import InkError, LabelError
from inkcoach.ink.strokes import Ink


class Lines(NamedTuple):
    """The heights of the guide lines, in the ink's unit."""

    top: float  # capitals and tall letters reach it
    middle: float  # small letters reach it
    base: float
    bottom: float  # descenders reach it


BOX = 1000  # starters and pages draw a letter in a square of this side
BOX_LINES = Lines(200, 450, 700, 950)


class Sample(NamedTuple):
    """One drawing of a letter. A plain `(label, strokes)` pair serves wherever a sample is asked for."""

    label: str
    strokes: Ink
    lines: Lines | None = None
    cuts: list[tuple[int, int]] | None = None  # (stroke, point) where a part ends inside a stroke; None: at corners


def as_sample(sample: object) -> Sample:
    if not (isinstance(sample, tuple | list) and 2 <= len(sample) <= len(Sample._fields)):
        raise InkError(f"a sample must be a (label, strokes) pair or a Sample, not this {type(sample).__name__}")
    return Sample(*sample)


def normal_label(label: object) -> str:
    """The label in NFC, so that é is one letter however it was typed."""
    if not isinstance(label, str) or not label.strip():
        raise LabelError(f"a label must be text that is not blank, not {label!r}")
    return unicodedata.normalize("NFC", label)


def checked_lines(lines: Sequence[float] | None) -> Lines | None:
    if lines is None:
        return None
    try:
        checked = Lines(*map(float, lines))
    except (TypeError, ValueError, OverflowError):
        raise InkError("guide lines must be four heights: top, middle, base and bottom") from None
    if not (math.isfinite(sum(checked)) and checked.top <= checked.middle < checked.base <= checked.bottom):
        raise InkError("guide lines must run down the page: top, middle, base, bottom")
    return checked

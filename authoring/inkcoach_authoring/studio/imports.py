"""Bringing ink from other programs' files into the box that the studio and the tablets draw in."""

from collections.abc import Collection

import numpy as np

from inkcoach.errors import InkcoachError
from inkcoach.ink import formats
from inkcoach.ink.formats.text import limit, named
from inkcoach.ink.samples import BOX, Lines, Sample, checked_lines
from inkcoach.ink.strokes import as_strokes
from inkcoach_school.errors import N_, Refusal

MAX_BYTES = 4 * 2**20
MAX_POINTS = 300_000  # the preview sends them back, at up to 60 bytes each, within the limit on uploads
MAX_SAMPLES = 500  # she looks at each one
MARGIN = 0.05  # of the box, either side of wide ink


def preview(data: bytes, name: str, lines: Lines) -> formats.InkFile:
    """The file's samples, each placed on these guide lines."""
    file = formats.read(data, name, max_bytes=MAX_BYTES)
    check_count(len(file.samples))
    with named(name):
        limit(sum(len(stroke) for sample in file.samples for stroke in sample.strokes), MAX_POINTS, "points")
    placed = []
    for number, sample in enumerate(file.samples, 1):
        try:
            placed.append(_placed(sample, lines))
        except InkcoachError as cause:
            text = N_("Drawing %(number)s of the file cannot be used: %(cause)s")
            raise Refusal(text, number=number, cause=cause) from None
    return file._replace(samples=placed)


def check_count(count: int) -> None:
    if count > MAX_SAMPLES:
        text = N_("The file has %(count)s drawings. Import at most %(most)s at a time.")
        raise Refusal(text, count=count, most=MAX_SAMPLES)


def chosen(samples: list[Sample], taken: Collection[int], label: str, *, flip: bool) -> list[Sample]:
    """The samples that she ticked in the preview. `label` is for those that have none."""
    kept = []
    for number, sample in enumerate(samples):
        if number in taken:
            if not (given := sample.label.strip() or label.strip()):
                raise Refusal(N_("Drawing %(number)s has no letter. Type one, or untick it."), number=number + 1)
            kept.append((_flipped(sample) if flip else sample)._replace(label=given))
    if not kept:
        raise Refusal(N_("Tick at least one drawing."))
    return kept


def _flipped(sample: Sample) -> Sample:
    """Upside down, in the same place. Its guide lines would no longer be true."""
    heights = [point[1] for stroke in sample.strokes for point in stroke]
    mirror = min(heights) + max(heights)
    strokes = [[[x, round(mirror - y, 1), *rest] for x, y, *rest in stroke] for stroke in sample.strokes]
    return sample._replace(strokes=strokes, lines=None)


def _placed(sample: Sample, lines: Lines) -> Sample:
    """Ink with guide lines keeps its size against them. Other ink stands on the base line, as tall as a capital."""
    strokes, own = as_strokes(sample.strokes), checked_lines(sample.lines)
    if own == lines:
        return sample
    points = np.concatenate([stroke[:, :2] for stroke in strokes])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    high, foot = (own.base - own.top, own.base) if own else (bottom - top, bottom)
    scale = 1 / (max(high / (lines.base - lines.top), (right - left) / (BOX * (1 - 2 * MARGIN))) or 1)
    shift = np.array([BOX / 2 - scale * (left + right) / 2, lines.base - scale * foot])
    for stroke in strokes:
        stroke[:, :2] = (scale * stroke[:, :2] + shift).round(1)
    moved = own and Lines(*(round(float(scale * height + shift[1]), 1) for height in own))
    return sample._replace(strokes=[stroke.tolist() for stroke in strokes], lines=moved)

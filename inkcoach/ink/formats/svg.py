"""A sheet of drawings, each with its strokes numbered and an arrow on each."""

from collections.abc import Sequence

import numpy as np

from inkcoach.ink.formats import markup
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES
from inkcoach.ink.paths import travelled
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Array, as_strokes

# In pixels: eight cells fill a laptop's width, and print across a page.
COLUMNS, CELL, MARGIN, TEXT_LINE = 8, 160, 16, 16
ARROW_AT, ARROW_LENGTH = 24, 8  # how far along a stroke its arrow sits; a shorter stroke has none
STYLE = (
    ".ink{fill:none;stroke:#1d2b3a;stroke-width:3;stroke-linecap:round;stroke-linejoin:round}"
    ".guide{stroke:#bcd3e6}.mark{fill:#b3400c}text{font:12px sans-serif;text-anchor:middle}"
)


def write(samples: list[Sample]) -> bytes:
    return sheet(samples, [[sample.label] for sample in samples]).encode()


def sheet(samples: Sequence[Sample], captions: Sequence[Sequence[str]]) -> str:
    """Each caption is a few short lines, set under its drawing."""
    row = CELL + TEXT_LINE * max(map(len, captions), default=0) + MARGIN
    width, height = CELL * min(len(samples), COLUMNS), row * -(-len(samples) // COLUMNS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f'<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>',
    ]
    for index, (sample, caption) in enumerate(zip(samples, captions, strict=True)):
        parts.append(f'<g transform="translate({index % COLUMNS * CELL} {index // COLUMNS * row})">{_cell(sample)}')
        for number, line in enumerate(caption, 1):
            parts.append(f'<text x="{CELL // 2}" y="{CELL + number * TEXT_LINE - 4}">{markup.text(line)}</text>')
        parts.append("</g>")
    return "\n".join([*parts, "</svg>\n"])


def _cell(sample: Sample) -> str:
    strokes = [stroke[:, :2] for stroke in as_strokes(sample.strokes, MAX_POINTS, MAX_STROKES)]
    heights = sample.lines or ()
    extent = np.vstack([*strokes, *([strokes[0][0, 0], y] for y in heights)])
    low, high = extent.min(axis=0), extent.max(axis=0)
    middle, side = (low + high) / 2, (high - low).max() or 1.0

    def placed(values: Array) -> Array:
        return np.asarray((values - middle) / side * (CELL - 2 * MARGIN) + CELL / 2)

    strokes = [placed(stroke) for stroke in strokes]
    guides = "".join(f"M0 {placed(np.array([middle[0], y]))[1]:.1f}h{CELL}" for y in heights)
    ink = "".join(f"M{pairs(stroke)}h0" for stroke in strokes)  # h0 gives a lone point its round cap
    marks = "".join(_marks(number, stroke) for number, stroke in enumerate(strokes, 1))
    return f'<path class="guide" d="{guides}"/><path class="ink" d="{ink}"/><g class="mark">{marks}</g>'


def _marks(number: int, stroke: Array) -> str:
    """The stroke's number just behind its start, and an arrow a little way along it."""
    along = travelled(stroke)
    arrow, heading = "", np.array([0.0, 1.0])
    if along[-1] >= 2 * ARROW_LENGTH:
        reach = min(ARROW_AT, along[-1] / 3) + np.array([-0.5, 0.5]) * ARROW_LENGTH
        tail, tip = np.array([np.interp(reach, along, axis) for axis in stroke.T]).T
        heading = (tip - tail) / ARROW_LENGTH
        wing = np.array([-heading[1], heading[0]]) * ARROW_LENGTH * 0.6
        arrow = f'<path d="M{pairs(np.array([tip + heading * 3, tail + wing, tail - wing]))}z"/>'
    x, y = stroke[0] - heading * 10
    return f'{arrow}<text x="{x:.1f}" y="{y + 4:.1f}">{number}</text>'


def pairs(points: Array) -> str:
    return " ".join(["%.1f"] * points.size) % tuple(points.ravel().tolist())

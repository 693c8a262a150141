"""The numbers inside an InkML trace (W3C InkML, section 3.2.1)."""

import re

import numpy as np

from inkcoach.errors import FileError
from inkcoach.ink.formats.text import in_range, limit
from inkcoach.ink.strokes import Array

# Values need no space between them where a sign or a prefix shows the break.
VALUE = re.compile(r"""([!'"]?)\s*+([-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?|-?#[0-9A-Fa-f]{1,12}|[TF*?])|(\S)""")
ORDERS = {"!": 0, "'": 1, '"': 2}  # a value, a first difference, a second difference
MAX_LENGTH = 1_000_000  # characters in a trace: about 50,000 points, or minutes without lifting the pen
UNDECLARED = 4  # values a point: some corpora add time and pressure without saying so


def values(text: str, declared: int) -> Array:
    """A row for each point, with the channels that every point has."""
    limit(len(text), MAX_LENGTH, "characters in one trace")
    points = text.replace("\n", " ").replace("\r", " ").strip().removesuffix(",").split(",")
    if not all(map(str.strip, points)):
        raise FileError("the trace has an empty point")
    try:
        rows = np.loadtxt(points, ndmin=2, comments=None)
        widest = rows.shape[1]
    except ValueError:
        tokens = [VALUE.findall(" ".join(point.split())) for point in points]
        rows = np.array([_channel(column) for column in zip(*tokens, strict=False)]).T
        widest = max(map(len, tokens))
    if widest > declared and not widest == rows.shape[1] <= UNDECLARED:
        raise FileError(f"a point has {widest} values for {declared} channels; are commas missing?")
    if not in_range(rows):
        raise FileError("the trace holds a value that is not a usable number")
    return rows


def _channel(tokens: tuple[tuple[str, str, str], ...]) -> list[float]:
    """A prefix holds until the next one. `*` repeats the last value or difference, and `?` is a gap."""
    order, value, step, change = 0, 0.0, 0.0, 0.0
    column: list[float] = []
    for prefix, token, stray in tokens:
        if stray:
            raise FileError(f"point {len(column) + 1} of the trace holds {stray!r}, which is no part of a number")
        order = ORDERS.get(prefix, order)
        if not column and order:
            raise FileError("the trace starts with a difference, where it needs a position")
        if token == "?":
            column.append(value)
            continue
        given = (value, step, change)[order] if token == "*" else _number(token)
        moved = given - value if order == 0 else given if order == 1 else step + given
        value = given if order == 0 else value + moved
        step, change = (moved, moved - step) if column else (0.0, 0.0)
        column.append(value)
    return column


def _number(token: str) -> float:
    if token in "TF":
        return float(token == "T")
    return float(int(token.replace("#", ""), 16) if "#" in token else token)

"""SVC, from handwriting research: a count, then rows of x, y, time, pen state, azimuth, tilt and pressure."""

import numpy as np

from inkcoach.errors import FileError
from inkcoach.ink.formats.segments import channels, gather
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, limit, table
from inkcoach.ink.samples import Sample

COLUMNS = ["X", "Y", "T", "pen", "azimuth", "tilt", "P"]
SECONDS_BELOW = 0.5  # the usual time step: tablets sample at 2 to 2,000 Hz, so a smaller one counts seconds


def read(text: str) -> list[Sample]:
    """One unlabelled sample."""
    limit(text.count("\n"), MAX_POINTS, "lines")
    body = text.lstrip()
    line = text.count("\n", 0, len(text) - len(body)) + 1
    head, _, rest = body.partition("\n")
    promised = table(head, line, 1)[0, 0] if len(head.split()) == 1 else None
    if promised is not None:
        body, line = rest, line + 1
    width = len(body.lstrip().partition("\n")[0].split())
    rows = table(body, line, 4 if width == 4 else len(COLUMNS))  # pens without tilt leave out the last three
    if promised is not None and promised != len(rows):
        raise FileError(f"line {line - 1} announces {promised:,.0f} points, but {len(rows):,} follow")
    pen = rows[:, COLUMNS.index("pen")]
    if not np.isin(pen, (0, 1)).all():
        raise FileError(f"the fourth column is the pen's state, 0 or 1, but holds {pen[~np.isin(pen, (0, 1))][0]:g}")
    points = channels(rows, COLUMNS[: rows.shape[1]], "P")
    steps = np.diff(points[:, 2])
    if (steps > 0).any() and np.median(steps[steps > 0]) < SECONDS_BELOW:
        points[:, 2] = (points[:, 2] * 1000).round(3)
    edges = np.flatnonzero(np.diff(pen, prepend=0, append=0)).reshape(-1, 2)
    limit(len(edges), MAX_STROKES, "strokes")
    return gather([points[start:stop] for start, stop in edges], [])

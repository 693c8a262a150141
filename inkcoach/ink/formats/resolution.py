"""Tablets may count more steps to the inch one way than the other. Ink is read as it looked on the page."""

from inkcoach.errors import FileError
from inkcoach.ink.formats.text import in_range
from inkcoach.ink.strokes import Array

MM = {"m": 1000, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "inch": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6}


class Scale:
    """Brings a file's strokes to one unit: the step along x of the first that has a known one."""

    def __init__(self) -> None:
        self._per_mm: float | None = None

    def evened(self, points: Array, x_per_mm: float | None, y_per_mm: float | None) -> Array:
        if not (x_per_mm and y_per_mm):
            return points
        self._per_mm = self._per_mm or x_per_mm
        for column, per_mm in enumerate((x_per_mm, y_per_mm)):
            if per_mm != self._per_mm:
                points[:, column] = (points[:, column] * self._per_mm / per_mm).round(9)
        if not in_range(points):
            raise FileError("the resolution makes a point too large to use")
        return points

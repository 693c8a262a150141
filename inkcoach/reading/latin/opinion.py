"""What the fitted reader makes of some ink, in the letters of one alphabet."""

import numpy as np

from inkcoach.ink.kernel import Integers
from inkcoach.ink.strokes import Array
from inkcoach.reading.changes import Spelling
from inkcoach.reading.latin import ctc, network
from inkcoach.reading.latin.frames import PenPath, frames_of
from inkcoach.reading.latin.signs import LEAST, SPACE, Columns

VIEWS = ((1.1, 1.1), (0.85, 0.9), (1.5, 1.4))  # widths and heights at which the ink is read; the costs are averaged


class Opinion:
    """`strokes` are upright, on one line, and in letter heights."""

    def __init__(self, columns: Columns, strokes: list[Array]) -> None:
        self.columns = columns
        path = PenPath.of(strokes)
        framed = [frames_of(PenPath(path.points * view, path.landed)) for view in VIEWS]
        chances = [network.chances(frames).astype(np.float64) for frames, _ in framed]
        self._views = [columns.gathered(each) for each in chances]
        self._spaces, self._xs = chances[0][:, SPACE], framed[0][1][:, 0] / VIEWS[0][0]

    def costs(self, numbers: Integers, starts: Integers) -> Array:
        """In nats, for spellings that `Columns.end_to_end` has stored."""
        costs: Array = np.mean([ctc.string_costs(view, numbers, starts) for view in self._views], axis=0)
        return costs

    def likeliest(self) -> list[Spelling]:
        """Without accents, and in no order."""
        strings = {string: None for view in self._views for string in ctc.likeliest_strings(view[:, :-1])}
        return [tuple(self.columns.labels[number] for number in string) for string in strings if string]

    def places(self, spelling: Spelling) -> tuple[Array, Array]:
        """How far along the line each letter is read, and the chance of a space between each letter and the next."""
        frames = ctc.frames_of_signs(self._views[0], self.columns.end_to_end([spelling])[0])
        unspaced = np.log1p(-np.minimum(self._spaces, 1 - LEAST)).cumsum()
        return self._xs[frames], 1 - np.exp(np.diff(unspaced[frames]))

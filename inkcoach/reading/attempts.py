"""Ink as an attempt at a known text. Before she is told of a slip, it is looked at again as the text would have it."""

from difflib import SequenceMatcher

import numpy as np

from inkcoach.ink.samples import Lines
from inkcoach.reading.changes import Reading, Spelling
from inkcoach.reading.grader import Grader
from inkcoach.reading.placing import Placed, place
from inkcoach.reading.reader import Reader

TALL = 1.4  # in heights of small letters
BORROWED = 0.5  # in marks: if the letters lack this much more, the sign's stroke was a dot, accent or bar of theirs


def attempt(model: Grader, reader: Reader, expected: Spelling, lines: Lines | None = None) -> Placed:
    reading = reader.as_attempt_at(expected)
    if reading.changed and (height := _unseen_height(reader, reading, expected, lines)):
        again = Reader(model, reader.lattice.given, reader.script.right_to_left, 1 / height)
        if not (second := again.as_attempt_at(expected)).changed:
            reader, reading = again, second
    placed = place(reader, reading)
    if _lacks_only_signs(reader, reading, expected):
        whole = place(reader, Reading.of(expected))
        if tuple(whole.labels) == expected and whole.wrong_marks < placed.wrong_marks + BORROWED:
            return whole
    return placed


def _unseen_height(reader: Reader, reading: Reading, expected: Spelling, lines: Lines | None) -> float | None:
    """That of a word of tall letters alone, which were taken for small ones: nothing in ll shows that it is no u."""
    script = reader.script
    heights = np.append(script.heights, np.nan)
    meant, read = heights[script.numbers(expected)], heights[script.numbers(reading.spelling)]
    if not len(meant) or not (meant > TALL).all() or (read > TALL).all():
        return None
    if lines and np.ptp(np.concatenate([ink[:, 1] for ink in reader.lattice.given])) < TALL * (
        lines.base - lines.middle
    ):
        return None
    return float(meant.min())


def _lacks_only_signs(reader: Reader, reading: Reading, expected: Spelling) -> bool:
    """The fitted reader looks past accents, and so past an apostrophe beside one. Its stroke is the better witness."""
    changes = SequenceMatcher(None, expected, reading.spelling, autojunk=False).get_opcodes()
    lost = [
        tag == "delete" and set(expected[a:b]) <= reader.script.loose for tag, a, b, *_ in changes if tag != "equal"
    ]
    return bool(lost) and all(lost)

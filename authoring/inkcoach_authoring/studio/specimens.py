"""A line of writing in some letters, for a teacher to judge a style by."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import inkcoach
from inkcoach import starters
from inkcoach.errors import LabelError
from inkcoach.ink.samples import Sample
from inkcoach.reading import letters_of
from inkcoach.reading.composing import Composed, compose
from inkcoach.starters import files
from inkcoach_school.lessons import words


def written(taught: Iterable[Sample], text: str, joined: bool) -> Composed | None:
    """Those words of the text that the letters can write, if any. It needs no trained version of the alphabet."""
    letters, writable = {sample.label: sample for sample in taught}, []
    for word in text.split():
        with suppress(LabelError):
            writable.append(words.as_written(word, letters))
    text = " ".join(writable)
    needed = [letters[label] for label in dict.fromkeys(letters_of(text))]
    return compose(inkcoach.train(needed, joined=joined), text) if needed else None


@cache
def of_starter(name: str) -> Composed | None:
    """Its own sample text. A starter of shapes has none."""
    return written(reversed(starters.samples(name)), files.read(name).sample, starters.about(name).joined)

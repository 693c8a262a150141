"""The alphabets that ship with Inkcoach: one TOML file of SVG paths each, in this folder.

>>> [len(sample.strokes) for sample in samples("print-upper") if sample.label == "I"]
[3, 1]
"""

from typing import NamedTuple

from inkcoach.ink.samples import Lines, Sample
from inkcoach.starters import files
from inkcoach.starters.drawing import as_ink
from inkcoach.starters.files import families, names, styles

__all__ = ["About", "about", "families", "names", "samples", "styles"]


class About(NamedTuple):
    """What a starter says of itself."""

    title: str
    lines: Lines
    joined: bool  # its letters run into each other in a word

    @property
    def judges_order(self) -> bool:
        return not self.joined


def about(name: str) -> About:
    file = files.read(name)
    return About(file.title, file.lines, file.joined)


def samples(name: str) -> list[Sample]:
    """One sample for each accepted form. A letter's first form is the one that is taught."""
    lines = about(name).lines
    return [Sample(label, as_ink(form), lines) for label, forms in files.letters(name).items() for form in forms]

"""The alphabets that ship with Inkcoach: one TOML file of SVG paths each, in this folder.

>>> [len(sample.strokes) for sample in samples("print-upper") if sample.label == "I"]
[3, 1]
"""

import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from inkcoach.errors import FileError, LabelError
from inkcoach.ink.formats.text import named
from inkcoach.ink.samples import BOX_LINES, Lines, Sample, normal_label
from inkcoach.starters.drawing import PenStrokes, centred, trace, with_mark

FOLDER = Path(__file__).parent
FORMAT = 1


class About(NamedTuple):
    """What a starter says of itself."""

    title: str
    lines: Lines
    joined: bool  # its letters run into each other in a word

    @property
    def judges_order(self) -> bool:
        return not self.joined


class File(msgspec.Struct, forbid_unknown_fields=True):
    """A starter's TOML file."""

    title: str
    lines: Lines = BOX_LINES
    joined: bool = False
    include: list[str] = []
    composed: list[str] = []
    families: dict[str, list[str]] = {}
    letters: dict[str, list[str]] = {}
    marks: dict[str, str] = {}


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def about(name: str) -> About:
    file = _file(name)
    return About(file.title, file.lines, file.joined)


def samples(name: str) -> list[Sample]:
    """One sample for each accepted form. A letter's first form is the one that is taught."""
    lines = about(name).lines
    return [
        Sample(label, [[list(point) for point in stroke] for stroke in form], lines)
        for label, forms in _letters(name).items()
        for form in forms
    ]


def families(name: str) -> dict[str, list[str]]:
    """The letters that share a movement, in teaching order."""
    file = _file(name)
    merged: dict[str, list[str]] = {}
    for table in [*map(families, file.include), file.families]:
        for family, labels in table.items():
            merged.setdefault(family, []).extend(map(normal_label, labels))
    return merged


@cache
def _file(name: str) -> File:
    if name not in names():
        raise LabelError(f"there is no starter named {name!r}; the starters are {', '.join(names())}")
    try:
        table = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8-sig"))
        if table.pop("format", None) != FORMAT:
            raise ValueError(f"this Inkcoach reads only starters that say format = {FORMAT}")
        table.pop("judges_order", None)  # it follows from `joined`
        return msgspec.convert(table, File)
    except ValueError as error:
        raise FileError(f"{name}.toml: {error}") from None


def _marks(name: str) -> dict[str, str]:
    file = _file(name)
    return {mark: path for other in file.include for mark, path in _marks(other).items()} | file.marks


@cache
def _letters(name: str) -> dict[str, list[PenStrokes]]:
    file, marks = _file(name), _marks(name)
    letters = {label: forms for other in file.include for label, forms in _letters(other).items()}
    for label, paths in file.letters.items():
        with named(f"{name}.toml, {label}"):
            letters[normal_label(label)] = [centred(trace(path)) for path in paths]
    for label in map(normal_label, file.composed):
        base, mark = label, ""
        if len(parts := unicodedata.normalize("NFD", label)) > 1:
            base, mark = normal_label(parts[:-1]), unicodedata.name(parts[-1]).removeprefix("COMBINING ").lower()
        if base not in letters or mark not in marks:
            raise FileError(f"{name}.toml: to compose {label}, it needs the letter {base!r} and the mark {mark!r}")
        letters[label] = [with_mark(form, trace(marks[mark]), file.lines, base.isupper()) for form in letters[base]]
    return letters

"""The alphabets that ship with Inkcoach: one TOML file of SVG paths each, in this folder.

>>> [len(sample.strokes) for sample in samples("print-upper") if sample.label == "I"]
[3, 1]
"""

import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from inkcoach.errors import FileError, LabelError
from inkcoach.samples import BOX_LINES, Lines, Sample, normal_label
from inkcoach.starters.drawing import Drawing, centred, trace, with_mark

FOLDER = Path(__file__).parent
FORMAT = 1


class About(NamedTuple):
    """What a starter says of itself."""

    title: str
    lines: Lines = BOX_LINES
    joined: bool = False  # its letters run into each other in a word
    judges_order: bool = True


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def about(name: str) -> About:
    file = _file(name)
    lines = Lines(*file.get("lines", BOX_LINES))
    return About(file["title"], lines, file.get("joined", False), file.get("judges_order", True))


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
    for table in [*map(families, file.get("include", [])), file.get("families", {})]:
        for family, labels in table.items():
            merged.setdefault(family, []).extend(map(normal_label, labels))
    return merged


@cache
def _file(name: str) -> dict[str, Any]:
    if name not in names():
        raise LabelError(f"there is no starter named {name!r}; the starters are {', '.join(names())}")
    try:
        file = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{name}.toml: {error}") from None
    if file.get("format") != FORMAT:
        raise FileError(f"{name}.toml must say format = {FORMAT}, the only one that this version of Inkcoach reads")
    return file


def _marks(name: str) -> dict[str, str]:
    file = _file(name)
    inherited = {mark: path for other in file.get("include", []) for mark, path in _marks(other).items()}
    return inherited | dict(file.get("marks", {}))


@cache
def _letters(name: str) -> dict[str, list[Drawing]]:
    file, marks, lines = _file(name), _marks(name), about(name).lines
    letters = {label: forms for other in file.get("include", []) for label, forms in _letters(other).items()}
    for label, paths in file.get("letters", {}).items():
        letters[normal_label(label)] = [centred(trace(path)) for path in paths]
    for label in file.get("composed", []):
        base, mark = tuple(unicodedata.normalize("NFD", label))
        drawn = trace(marks[unicodedata.name(mark).removeprefix("COMBINING ").lower()])
        letters[normal_label(label)] = [with_mark(form, drawn, lines, base.isupper()) for form in letters[base]]
    return letters

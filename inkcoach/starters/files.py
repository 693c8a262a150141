"""Reading a starter's TOML file, with all that it includes."""

import tomllib
import unicodedata
from functools import cache
from itertools import chain
from pathlib import Path

import msgspec

from inkcoach.errors import FileError, LabelError
from inkcoach.ink.formats.text import named
from inkcoach.ink.samples import BOX_LINES, Lines, normal_label
from inkcoach.starters.drawing import PenStrokes, centred, on_lines, over, trace, with_mark

FOLDER = Path(__file__).parent
PARTS = "parts"  # the folder of what several starters include, and is no alphabet by itself
FORMAT = 1


class File(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    sample: str = ""
    lines: Lines = BOX_LINES
    joined: bool = False
    borrows_from: str = ""
    include: list[str] = []
    composed: list[str] = []
    families: dict[str, list[str]] = {}
    letters: dict[str, list[str]] = {}
    taught: dict[str, int | str] = {}
    marks: dict[str, str] = {}


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def read(name: str) -> File:
    if name not in [*names(), *(f"{PARTS}/{path.stem}" for path in FOLDER.glob(f"{PARTS}/*.toml"))]:
        raise LabelError(f"there is no starter named {name!r}; the starters are {', '.join(names())}")
    try:
        table = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8-sig"))
        if table.pop("format", None) != FORMAT:
            raise ValueError(f"this Inkcoach reads only starters that say format = {FORMAT}")
        table.pop("judges_order", None)  # it follows from `joined`
        return msgspec.convert(table, File)
    except ValueError as error:
        raise FileError(f"{name}.toml: {error}") from None


def families(name: str) -> dict[str, list[str]]:
    """The letters that share a movement, in teaching order. Digits and signs come after letters."""
    file = read(name)
    own = {family: [*map(normal_label, labels)] for family, labels in file.families.items()}
    claimed = {label for labels in own.values() for label in labels}
    merged: dict[str, list[str]] = {}
    for other in file.include:
        for family, labels in families(other).items():
            if left := [label for label in labels if label not in claimed]:
                merged.setdefault(family, []).extend(left)
    for family, labels in own.items():
        merged.setdefault(family, []).extend(labels)
    return dict(sorted(merged.items(), key=lambda family: not any(map(str.isalpha, family[1]))))


def styles() -> list[str]:
    """The starters that can write sentences, as a school's whole style of handwriting does."""
    return [name for name in names() if {"a", "A", "."} <= set(chain(*families(name).values()))]


@cache
def marks(name: str) -> dict[str, PenStrokes]:
    file = read(name)
    included = {
        mark: on_lines(strokes, read(other).lines, file.lines)
        for other in file.include
        for mark, strokes in marks(other).items()
    }
    return included | {mark: trace(path) for mark, path in file.marks.items()}


def base_and_mark(label: str) -> tuple[str, str]:
    """`é` is `e` and `acute accent`. A label without a mark is its own base."""
    apart = unicodedata.normalize("NFD", label)
    base, last = apart[:-1], apart[-1]
    if not (base and unicodedata.combining(last)):
        return label, ""
    return normal_label(base), unicodedata.name(last).removeprefix("COMBINING ").lower()


@cache
def letters(name: str) -> dict[str, list[PenStrokes]]:
    """Each label's accepted forms, the taught one first."""
    file = read(name)
    found = {
        label: [on_lines(form, read(other).lines, file.lines) for form in forms]
        for other in file.include
        for label, forms in letters(other).items()
    }
    for label, paths in file.letters.items():
        with named(f"{name}.toml, {label}"):
            found[normal_label(label)] = [centred(trace(path)) for path in paths]
    for label, choice in file.taught.items():
        with named(f"{name}.toml, {label}"):
            found[normal_label(label)] = _taught_first(found.get(normal_label(label), []), choice)
    for label in map(normal_label, file.composed):
        base, mark = base_and_mark(label)
        if base not in found or mark not in marks(name):
            raise FileError(f"{name}.toml: to compose {label}, it needs the letter {base!r} and the mark {mark!r}")
        found[label] = [_accented(name, form, mark) for form in found[base]]
    return found


def _accented(name: str, form: PenStrokes, mark: str) -> PenStrokes:
    """A starter's own marks are drawn in place. One that it includes was drawn for other letters."""
    file, strokes = read(name), marks(name)[mark]
    return with_mark(form, strokes if mark in file.marks else over(form, strokes, file.lines), file.lines)


def _taught_first(forms: list[PenStrokes], choice: int | str) -> list[PenStrokes]:
    """`choice` is the number of one of the forms, from 1, or the path of a new one."""
    if isinstance(choice, str):
        return [centred(trace(choice)), *forms]
    if not 1 <= choice <= len(forms):
        raise FileError(f"it has no form {choice} to teach")
    return [forms[choice - 1], *forms[: choice - 1], *forms[choice:]]

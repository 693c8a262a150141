"""Ink files in and out. A file's format is told from its content, since their extensions vary.

>>> read(b'{"label": "l", "strokes": [[[0, 0], [0, 9]]]}', "l.jsonl").samples[0].strokes
[[[0, 0], [0, 9]]]
"""

from collections.abc import Iterable
from typing import NamedTuple

from inkcoach.errors import FileError
from inkcoach.ink.formats import inkml, jsonl, svc, svg, unipen
from inkcoach.ink.formats.text import MAX_BYTES, decoded, named, unpacked
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Ink

__all__ = ["MAX_BYTES", "MEDIA_TYPES", "InkFile", "read", "write"]

MEDIA_TYPES = {"inkml": "application/inkml+xml", "jsonl": "application/jsonl", "svg": "image/svg+xml"}
"""What `write` offers. Each name is also the file's extension."""


class InkFile(NamedTuple):
    samples: list[Sample]  # every pen-down stroke, y downward; the label is "" where the file gives none
    y_open: bool  # the format does not say which way y runs, so upward was taken: show the ink and offer a flip


def read(data: bytes, name: str, flip: bool = False, max_bytes: int = MAX_BYTES) -> InkFile:
    """InkML, UNIPEN, SVC or JSON Lines, gzipped or not. `name` is for messages; `flip` turns the ink upside down."""
    with named(name):
        if not isinstance(data, bytes | bytearray):
            raise FileError(f"pass the file's bytes, not a {type(data).__name__}")
        samples, y_open = _parse(unpacked(data, max_bytes))
        if not samples:
            raise FileError("the file holds no pen-down stroke", "empty")
    return InkFile([_upside_down(sample) for sample in samples] if y_open != flip else samples, y_open)


def write(samples: Iterable[Sample | tuple[str, Ink]], format: str) -> bytes:
    if format not in MEDIA_TYPES:
        raise FileError(f"cannot write {format!r}; the formats are {', '.join(MEDIA_TYPES)}")
    writer = {"inkml": inkml.write, "jsonl": jsonl.write, "svg": svg.write}[format]
    return writer([Sample(*sample) for sample in samples])


def _parse(data: bytes) -> InkFile:
    text = decoded(data)
    first = text.lstrip()[:1]
    if first == "<":
        return InkFile(inkml.read(data), y_open=False)  # XML names its own encoding
    if first in ("{", "["):
        return InkFile(jsonl.read(text), y_open=False)
    if unipen.KEYWORD.search(text):
        return InkFile(unipen.read(text), y_open=True)
    if first.isdigit() or first == "-":
        return InkFile(svc.read(text), y_open=True)
    start = text.lstrip()[:20]
    raise FileError(f"this is not InkML, UNIPEN, SVC or JSON Lines: it starts with {start!r}", "unknown-format")


def _upside_down(sample: Sample) -> Sample:
    strokes = [[[point[0], 0 - point[1], *point[2:]] for point in stroke] for stroke in sample.strokes]
    return Sample(sample.label, strokes, cuts=sample.cuts)

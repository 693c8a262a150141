"""UNIPEN: `.KEYWORD` statements, where `.SEGMENT` labels ranges of numbered pen-down and pen-up components."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from inkcoach.errors import FileError
from inkcoach.ink.formats.resolution import MM, Scale
from inkcoach.ink.formats.segments import Segment, StrokeSpan, channels, gather
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, at_line, limit, table
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Array

KEYWORD = re.compile(r"^[ \t]*\.([A-Z][A-Z_]*)\b", re.MULTILINE)
RANGE = re.compile(r"([0-9]{1,9})(?::([0-9]{1,9}))?(?:-([0-9]{1,9})(?::([0-9]{1,9}))?)?")
SEGMENT = re.compile(r'\s*[^\s"]*(?P<ranges>[0-9\s,:-]*)(?P<rest>[^"]*)(?:"(?P<label>.*)")?', re.DOTALL)
RESOLUTION = re.compile(r"([XY])_POINTS_PER_(INCH|MM)")
NUMBER = re.compile(r"\s*[0-9]{1,9}(\.[0-9]+)?")
MAX_STATEMENTS = 4 * MAX_STROKES  # a stroke, the lift after it, a segment and a comment


@dataclass
class Label:
    """A `.SEGMENT` statement. Without ranges it covers the components from `first` to the next such statement."""

    line: int
    text: str
    ranges: str
    first: int


@dataclass
class Set:
    """Components are numbered from 0 in each set. Each is a whole stroke, or None while the pen is up."""

    components: list[StrokeSpan | None] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def read(text: str) -> list[Sample]:
    limit(text.count("\n"), MAX_POINTS, "lines")
    strokes: list[Array] = []
    sets, names = [Set()], ["X", "Y"]
    scale, per_mm = Scale(), dict[str, float]()
    for line, keyword, body in _statements(text):
        current = sets[-1]
        if keyword == "COORD":
            names = body.split()
            if not {"X", "Y"} <= set(names):
                raise FileError(".COORD must name X and Y", line=line)
        elif stated := RESOLUTION.fullmatch(keyword):
            known = NUMBER.match(body)  # the format writes ? for what is not known
            per_mm[stated[1]] = float(known[0]) / MM[stated[2].lower()] if known else 0
        elif keyword == "PEN_DOWN" and body.strip():  # a component without points has no number
            points = channels(table(body, line, len(names)), names, "P")
            with at_line(line):
                strokes.append(scale.evened(points, per_mm.get("X"), per_mm.get("Y")))
            current.components.append(StrokeSpan(len(strokes) - 1, 0, len(strokes[-1])))
        elif keyword == "PEN_UP" and body.strip():
            current.components.append(None)
        elif keyword == "SEGMENT":
            current.labels.append(_label(line, body, len(current.components)))
        elif keyword in ("START_SET", "VERSION") and current.components:
            sets.append(Set())
    return gather(strokes, _segments(sets))


def _statements(text: str) -> Iterator[tuple[int, str, str]]:
    head, *rest = KEYWORD.split(text, MAX_STATEMENTS + 1)
    limit(len(rest) // 2, MAX_STATEMENTS, "statements")
    limit(rest.count("PEN_DOWN"), MAX_STROKES, "strokes")
    line = head.count("\n") + 1
    for keyword, body in zip(rest[::2], rest[1::2], strict=True):
        yield line, keyword, body
        line += body.count("\n")


def _label(line: int, body: str, first: int) -> Label:
    found = SEGMENT.match(body)
    assert found  # every part of the pattern is optional
    if found["label"] is None and ('"' in body or len(found["rest"].split()) > (1 if found["ranges"].strip() else 2)):
        raise FileError("the label of a .SEGMENT must stand between straight double quotes", line=line)
    return Label(line, re.sub(r'\\(["\\])', r"\1", found["label"] or ""), "".join(found["ranges"].split()), first)


def _segments(sets: list[Set]) -> list[Segment]:
    segments, named_components = [], 0
    for each in sets:
        ends = [label.first for label in each.labels[1:]] + [len(each.components)]
        for label, end in zip(each.labels, ends, strict=False):
            pieces = [] if label.ranges else each.components[label.first : end]
            for span in filter(None, label.ranges.split(",")):
                with at_line(label.line):
                    spanned = _span(span, each.components)
                named_components += len(spanned)
                limit(named_components, MAX_STATEMENTS, "references to strokes")
                pieces += spanned
            segments.append(Segment(label.text, [piece for piece in pieces if piece]))
    return segments


def _span(span: str, components: list[StrokeSpan | None]) -> list[StrokeSpan | None]:
    """The components of `3`, `3-5` or `3:10-5:20`, where a number after a colon counts points. Ends are included."""
    found = RANGE.fullmatch(span)
    if not found:
        raise FileError(f"{span[:40]!r} is not a range of components")
    first, last = int(found[1]), int(found[3] or found[1])
    if not first <= last < len(components):
        raise FileError(f"the segment names components {span}, but its set has {len(components):,}, counted from 0")
    pieces = components[first : last + 1]
    if found[4] and (piece := pieces[-1]):
        pieces[-1] = piece._replace(stop=min(int(found[4]) + 1, piece.stop))
    if found[2] and (piece := pieces[0]):
        pieces[0] = piece._replace(start=min(int(found[2]), piece.stop))
    return pieces

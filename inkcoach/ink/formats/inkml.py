"""W3C InkML: traces, the groups that label them, and the views that select from them."""

import re
from collections.abc import Iterator
from typing import TypeAlias
from xml.etree.ElementTree import Element

import numpy as np

from inkcoach.errors import FileError
from inkcoach.ink.formats import markup
from inkcoach.ink.formats.contexts import PLAIN, Contexts, Layout, check_depth, number
from inkcoach.ink.formats.segments import MAX_LEVELS, Segment, StrokeSpan, gather
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, at_line, limit
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Array, as_strokes

LABEL_TYPES = ("truth", "label", "transcription")  # what corpora call the annotation that holds the text
GROUPS = ("ink", "traceGroup", "traceView")
INDICES = re.compile(r"[0-9]{1,9}(:[0-9]{1,9}){0,100}")

Selection: TypeAlias = "StrokeSpan | list[Selection] | None"  # a trace, a group, or a trace of a pen that hovers


def read(data: bytes) -> list[Sample]:
    limit(data.count(b","), MAX_POINTS, "points")
    root = markup.parse(data)
    ink = next(root.iter("ink"), None)
    if ink is None:
        raise FileError(f"this XML is <{root.tag[:40]}>, not InkML, which has an <ink> element", "unknown-format")
    document = Document(ink)
    # A trace among the definitions is ink only as far as a view shows it.
    shown = document.pieces(ink) if ink.find("definitions//trace") is not None else None
    return gather(document.strokes, document.segments(ink), shown)


class Document:
    def __init__(self, ink: Element) -> None:
        self.contexts = Contexts(ink)
        self.references = 0
        self.places: dict[Element, StrokeSpan] = {}
        self.lengths: dict[int, int] = {}  # of each stroke so far
        found = list(self._traces(ink, PLAIN))
        limit(len(found), MAX_STROKES, "strokes")
        # Office files list strokes by word, and only their offsets from a shared clock give the writing order.
        one_clock = len({trace.get("contextRef") for trace, _ in found}) == 1
        if one_clock and all("timeOffset" in trace.attrib for trace, _ in found[1:]):
            found.sort(key=lambda pair: number(pair[0], "timeOffset", 0))
        runs: list[list[Array]] = []
        for trace, layout in found:
            if trace.get("type") != "penUp" and (trace.text or "").strip():
                self._add(trace, self.contexts.points(trace, layout), runs)
        self.strokes = [run[0] if len(run) == 1 else np.concatenate(run) for run in runs]

    def _add(self, trace: Element, points: Array, runs: list[list[Array]]) -> None:
        """A trace that continues another lengthens its stroke."""
        prior = self.contexts.target(trace, "priorRef") if trace.get("continuation") in ("middle", "end") else None
        before = None if prior is None else self.places.get(prior)
        if before and before.stop == self.lengths[before.stroke] and runs[before.stroke][0].shape[1] == points.shape[1]:
            stroke, start = before.stroke, before.stop
            runs[stroke].append(points)
        else:
            stroke, start = len(runs), 0
            runs.append([points])
        self.lengths[stroke] = start + len(points)
        self.places[trace] = StrokeSpan(stroke, start, self.lengths[stroke])

    def segments(self, group: Element) -> list[Segment]:
        """The innermost labelled groups, or else the innermost groups."""
        inner = [
            segment
            for child in group
            if child.tag in GROUPS and len(child)  # a bare view only points at ink
            for segment in self.segments(child)
        ]
        label = next((note.text or "" for note in group.findall("annotation") if note.get("type") in LABEL_TYPES), "")
        if any(segment.label for segment in inner) or (not label.strip() and (inner or group.tag == "ink")):
            return inner
        return [Segment(label.strip(), self.pieces(group))]

    def pieces(self, element: Element) -> list[StrokeSpan]:
        return list(_flat(self._selection(element, 0)))

    def _traces(self, parent: Element, layout: Layout) -> Iterator[tuple[Element, Layout]]:
        for child in parent:
            if child.tag in ("context", "traceFormat") and parent.tag == "ink":  # it holds for what follows
                layout = self.contexts.layout(child) or layout
            elif child.tag in ("trace", "traceGroup", "definitions"):
                own = (self.contexts.layout(child) if "contextRef" in child.attrib else None) or layout
                yield from [(child, own)] if child.tag == "trace" else self._traces(child, own)

    def _selection(self, element: Element, depth: int) -> Selection:
        check_depth(element, depth)
        self.references += 1 + len(element)
        limit(self.references, 2 * MAX_LEVELS * MAX_STROKES, "references to strokes")
        if element.tag == "trace":
            return self.places.get(element)
        target = self.contexts.target(element, "traceDataRef")
        if target is None:
            return [self._selection(child, depth + 1) for child in element if child.tag in ("trace", *GROUPS)]
        whole = self._selection(target, depth + 1)
        with at_line(markup.line_of(element)):
            return _between(whole, _indices(element.get("from")), _indices(element.get("to")))


def _indices(text: str | None) -> list[int]:
    if text is not None and not INDICES.fullmatch(text.strip()):
        raise FileError(f"from and to are whole numbers with colons between, not {text[:40]!r}")
    return [int(index) for index in text.split(":")] if text else []


def _between(whole: Selection, first: list[int], last: list[int]) -> Selection:
    """Section 3.3.2: an index for each level of groups and then for the point, from 1. Both ends are included."""
    if whole is None or not (first or last):
        return whole
    length = whole.stop - whole.start if isinstance(whole, StrokeSpan) else len(whole)
    low, high = first[0] if first else 1, last[0] if last else length
    if not 1 <= low <= high <= length or (isinstance(whole, StrokeSpan) and (first[1:] or last[1:])):
        things = "points of the trace" if isinstance(whole, StrokeSpan) else "parts of the group"
        raise FileError(f"from and to must lie within the {length} {things}")
    if isinstance(whole, StrokeSpan):
        return StrokeSpan(whole.stroke, whole.start + low - 1, whole.start + high)
    return [
        _between(whole[index - 1], first[1:] if index == low else [], last[1:] if index == high else [])
        for index in range(low, high + 1)
    ]


def _flat(selection: Selection) -> Iterator[StrokeSpan]:
    if isinstance(selection, StrokeSpan):
        yield selection
    elif selection:
        for part in selection:
            yield from _flat(part)


def write(samples: list[Sample]) -> bytes:
    """A labelled trace group for each sample."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<ink xmlns="http://www.w3.org/2003/InkML">', "<definitions>"]
    declared = ['<channel name="X" type="double"/>', '<channel name="Y" type="double"/>']
    declared += ['<channel name="T" type="double" units="ms"/>', '<channel name="F" type="double"/>']
    for width in (2, 3, 4):
        layout = f"<traceFormat>{''.join(declared[:width])}</traceFormat>"
        lines.append(f'<context xml:id="{"XYTF"[:width]}">{layout}</context>')
    lines.append("</definitions>")
    for sample in samples:
        lines.append(f'<traceGroup><annotation type="truth">{markup.text(sample.label)}</annotation>')
        for stroke in as_strokes(sample.strokes, MAX_POINTS, MAX_STROKES):
            point = " ".join(["%r"] * stroke.shape[1])
            points = ", ".join([point] * len(stroke)) % tuple(stroke.ravel().tolist())
            lines.append(f'<trace contextRef="#{"XYTF"[: stroke.shape[1]]}">{points}</trace>')
        lines.append("</traceGroup>")
    return "\n".join([*lines, "</ink>\n"]).encode()

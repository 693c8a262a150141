"""W3C InkML: traces, the contexts that say what their numbers mean, and the groups that label them."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from inkcoach.errors import FileError
from inkcoach.ink.formats import markup, traces
from inkcoach.ink.formats.segments import MAX_LEVELS, Segment, StrokeSpan, channels, gather
from inkcoach.ink.formats.text import MAX_POINTS, MAX_STROKES, limit, named, table
from inkcoach.ink.samples import Sample
from inkcoach.ink.strokes import Array, as_strokes

LABEL_TYPES = ("truth", "label", "transcription")  # what corpora call the annotation that holds the text
GROUPS = ("ink", "traceGroup", "traceView")
PLAIN = {"X": Element("channel"), "Y": Element("channel")}  # the default trace format

Format = dict[str, Element]


def read(data: bytes) -> list[Sample]:
    limit(data.count(b","), MAX_POINTS, "points")
    root = markup.parse(data)
    ink = next(root.iter("ink"), None)
    if ink is None:
        raise FileError(f"this XML is <{root.tag[:40]}>, not InkML, which has an <ink> element")
    document = Document(ink)
    return gather(document.strokes, document.segments(ink))


class Document:
    def __init__(self, ink: Element) -> None:
        self.by_id = {element.attrib["id"]: element for element in ink.iter() if "id" in element.attrib}
        self.formats: dict[Element, Format | None] = {}
        self.references = 0
        self.strokes: list[Array] = []
        self.numbers: dict[Element, int] = {}
        found = list(self._traces(ink, PLAIN))
        limit(len(found), MAX_STROKES, "strokes")
        # Office files list strokes by word, and only their offsets from a shared clock give the writing order.
        if len({trace.get("contextRef") for trace, _ in found}) == 1 and all(
            "timeOffset" in t.attrib for t, _ in found[1:]
        ):
            found.sort(key=lambda pair: _number(pair[0], "timeOffset", 0))
        for trace, layout in found:
            if trace.get("type") != "penUp" and (trace.text or "").strip():
                self.numbers[trace] = len(self.strokes)
                self.strokes.append(_stroke(trace, layout))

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
        return [Segment(label.strip(), self._pieces(group, 0))]

    def _traces(self, parent: Element, layout: Format) -> Iterator[tuple[Element, Format]]:
        for child in parent:
            if child.tag in ("context", "traceFormat") and parent.tag == "ink":  # it holds for what follows
                layout = self._format(child, 0) or layout
            elif child.tag in ("trace", "traceGroup", "definitions"):
                context = self._target(child, "contextRef")
                own = layout if context is None else self._format(context, 0) or layout
                yield from [(child, own)] if child.tag == "trace" else self._traces(child, own)

    def _format(self, element: Element, depth: int) -> Format | None:
        """The channels of a trace format, or of the one that a context or an ink source holds or refers to."""
        if element not in self.formats:
            _check_depth(element, depth)
            if element.tag == "traceFormat":
                self.formats[element] = {channel.get("name", ""): channel for channel in element.iter("channel")}
            else:
                sources = [element.find("traceFormat"), self._target(element, "traceFormatRef")]
                sources += [element.find("inkSource"), self._target(element, "inkSourceRef")]
                sources += [self._target(element, "contextRef")]
                formats = (self._format(source, depth + 1) for source in sources if source is not None)
                self.formats[element] = next(filter(None, formats), None)
        return self.formats[element]

    def _target(self, element: Element, attribute: str) -> Element | None:
        name = element.get(attribute, "").removeprefix("#")
        if name and name not in self.by_id and not name.startswith("Default"):
            raise FileError(f"line {element.get('line')}: {attribute} names {name[:40]!r}, which is not in the file")
        return self.by_id.get(name)

    def _pieces(self, element: Element, depth: int) -> list[StrokeSpan]:
        _check_depth(element, depth)
        self.references += 1 + len(element)
        limit(self.references, 2 * MAX_LEVELS * MAX_STROKES, "references to strokes")
        if element in self.numbers:
            return [StrokeSpan(self.numbers[element], 0, len(self.strokes[self.numbers[element]]))]
        target = self._target(element, "traceDataRef")
        inside = [child for child in element if child.tag in ("trace", *GROUPS)] if target is None else [target]
        pieces = [piece for child in inside for piece in self._pieces(child, depth + 1)]
        if pieces and ("from" in element.attrib or "to" in element.attrib):
            if target is None or target.tag != "trace":
                raise FileError(f"line {element.get('line')}: from and to are read only on a view of a single trace")
            stroke, _, length = pieces[0]
            first, last = int(_number(element, "from", 1)), int(_number(element, "to", length))
            if not 1 <= first <= last <= length:
                raise FileError(f"line {element.get('line')}: from and to must lie within the trace's {length} points")
            return [StrokeSpan(stroke, first - 1, last)]
        return pieces


def _check_depth(element: Element, depth: int) -> None:
    if depth > markup.MAX_DEPTH:
        raise FileError(f"line {element.get('line')}: references run in a circle, or more than {markup.MAX_DEPTH} deep")


def _number(element: Element, attribute: str, default: float) -> float:
    if attribute not in element.attrib:
        return default
    return float(table(element.attrib[attribute].strip() or "?", int(element.attrib["line"]), 1)[0, 0])


def _stroke(trace: Element, layout: Format) -> Array:
    with named(f"line {trace.get('line')}"):
        rows = traces.values(trace.text or "", len(layout))
        names = list(islice(layout, rows.shape[1]))  # some corpora declare more channels than they give
        if not {"X", "Y"} <= set(names):
            raise FileError("every point of a trace needs X and Y, with commas between points and spaces inside them")
    points = channels(rows, names, "F")
    for column, name in enumerate("XY"):
        if layout[name].get("orientation") == "-ve":
            points[:, column] = 0 - points[:, column]
    if "T" in names:
        if layout["T"].get("units") == "s":
            points[:, 2] = (points[:, 2] * 1000).round(3)
        if "respectTo" not in layout["T"].attrib:
            points[:, 2] += _number(trace, "timeOffset", 0)
    return points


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

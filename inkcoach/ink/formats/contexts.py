"""InkML's contexts: what the numbers of a trace mean (W3C InkML, sections 3.1 and 4)."""

from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from inkcoach.errors import FileError
from inkcoach.ink.formats import markup, traces
from inkcoach.ink.formats.resolution import MM, Scale
from inkcoach.ink.formats.segments import channels
from inkcoach.ink.formats.text import at_line, table
from inkcoach.ink.strokes import Array


class Layout(NamedTuple):
    channels: dict[str, Element]
    resolutions: dict[str, Element]  # an ink source's, by channel

    def per_mm(self, name: str) -> float | None:
        """Steps of the channel: by its resolution, or else by its own unit."""
        stated = self.resolutions.get(name)
        if stated is not None and (unit := MM.get(stated.get("units", "").removeprefix("1/"))):
            return abs(number(stated, "value", 0)) / unit
        unit = MM.get(self.channels[name].get("units", ""))
        return 1 / unit if unit else None


PLAIN = Layout({"X": Element("channel"), "Y": Element("channel")}, {})  # the default trace format


class Contexts:
    def __init__(self, ink: Element) -> None:
        self._by_id = {element.attrib["id"]: element for element in ink.iter() if "id" in element.attrib}
        self._layouts: dict[Element, Layout | None] = {}
        self._scale = Scale()

    def target(self, element: Element, attribute: str) -> Element | None:
        name = element.get(attribute, "").removeprefix("#")
        if name and name not in self._by_id and not name.startswith("Default"):
            raise FileError(f"{attribute} names {name[:40]!r}, which is not in the file", line=markup.line_of(element))
        return self._by_id.get(name)

    def layout(self, element: Element, depth: int = 0) -> Layout | None:
        """That of a trace format, or the one that a context, an ink source, a group or a trace holds or refers to."""
        if element not in self._layouts:
            check_depth(element, depth)
            self._layouts[element] = self._find_layout(element, depth)
        return self._layouts[element]

    def _find_layout(self, element: Element, depth: int) -> Layout | None:
        if element.tag == "traceFormat":
            declared = {channel.get("name", ""): channel for channel in element.iter("channel")}
            return Layout(declared, {}) if declared else None
        sources = [element.find("traceFormat"), self.target(element, "traceFormatRef")]
        sources += [element.find("inkSource"), self.target(element, "inkSourceRef"), self.target(element, "contextRef")]
        layouts = [layout for source in sources if source is not None and (layout := self.layout(source, depth + 1))]
        if not layouts:
            named = {element.get(reference, "").removeprefix("#") for reference in ("contextRef", "traceFormatRef")}
            return PLAIN if named & {"DefaultContext", "DefaultTraceFormat"} else None
        stated = element.findall("channelProperties/channelProperty[@name='resolution']")
        own = {each.get("channel", ""): each for each in stated}
        return Layout(layouts[0].channels, own or next((each.resolutions for each in layouts if each.resolutions), {}))

    def points(self, trace: Element, layout: Layout) -> Array:
        with at_line(markup.line_of(trace)):
            rows = traces.values(trace.text or "", len(layout.channels))
            names = list(islice(layout.channels, rows.shape[1]))  # some corpora declare more channels than they give
            if not {"X", "Y"} <= set(names):
                raise FileError("every point needs X and Y, with commas between points and spaces inside them")
        points = self._scale.evened(channels(rows, names, "F"), layout.per_mm("X"), layout.per_mm("Y"))
        for column, name in enumerate("XY"):
            if layout.channels[name].get("orientation") == "-ve":
                points[:, column] = 0 - points[:, column]
        if "T" in names:
            if layout.channels["T"].get("units") == "s":
                points[:, 2] = (points[:, 2] * 1000).round(3)
            if "respectTo" not in layout.channels["T"].attrib:
                points[:, 2] += number(trace, "timeOffset", 0)
        return points


def check_depth(element: Element, depth: int) -> None:
    if depth > markup.MAX_DEPTH:
        problem = f"references run in a circle, or more than {markup.MAX_DEPTH} deep"
        raise FileError(problem, line=markup.line_of(element))


def number(element: Element, attribute: str, default: float) -> float:
    if attribute not in element.attrib:
        return default
    return float(table(element.attrib[attribute].strip() or "?", markup.line_of(element), 1)[0, 0])

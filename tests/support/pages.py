"""Doing things on a page as a person would."""

import re
from pathlib import Path

from tests.support.programs import lacking

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# Describing the thousands of elements that pass, and sending them here, takes longer than checking them.
RUN_AXE = "axe.run({ preload: false, resultTypes: ['violations'] }).then((found) => found.violations)"


def serious_faults(page):
    """What axe-core finds serious or critical."""
    if not AXE.exists():
        lacking("axe-core (npm install)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate(RUN_AXE)
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def check(page):
    """What holds of every teacher's page: it is accessible, fits the screen, and shows `<b>Zoë</b>` as text."""
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("b", has_text="Zoë").count() == 0


def printed_pages(page):
    """How many it takes, on A4 and on Letter."""
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")}


def press(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).first.click()


def draw(page, pad, strokes):
    """Draw with the mouse on an SVG pad; the points are in the unit of its viewBox."""
    pad.scroll_into_view_if_needed()
    scale, left, top = pad.evaluate("svg => { const m = svg.getScreenCTM(); return [m.a, m.e, m.f]; }")
    for stroke in strokes:
        points = [(left + scale * x, top + scale * y) for x, y, *_ in [*stroke[:: 1 + len(stroke) // 24], stroke[-1]]]
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point)
        page.mouse.up()

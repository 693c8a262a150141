"""Methods side by side: as a table, and as one self-contained page with ROC curves and the misses."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

import numpy as np

from inkcoach.evaluation.measures import Answer, area, rates, roc
from inkcoach.ink.formats import svg
from inkcoach.ink.formats.markup import text
from inkcoach.ink.strokes import Array

Comparison: TypeAlias = Mapping[str, Sequence[Answer]]
"""Each method's answers to the same cases."""

MOST_MISSES = 48  # drawn for each method and measure: six rows, about a screen
PLOT, AXIS = 320, 56  # pixels: the side of a plot, and the room for its axes
CORNER = 0.1  # the second plot magnifies this much of each axis, where good methods differ
PENS = ('stroke="#0b5cad"', 'stroke="#b3400c" stroke-dasharray="8 4"', 'stroke="#1b7837" stroke-dasharray="2 3"')
STYLE = (
    "body{font:16px/1.5 sans-serif;margin:2rem;color:#1d2b3a}svg{max-width:100%;height:auto}"
    "table{border-collapse:collapse}td,th{padding:.2rem 1rem;text-align:right;border-bottom:1px solid #d5dde5}"
    "td:first-child,th:first-child{text-align:left}text{font:12px sans-serif;text-anchor:middle}"
)


def table(comparison: Comparison, by_kind: bool = False) -> list[list[str]]:
    """A row of headings, then a row for each measure."""
    columns = [rates(found, by_kind) for found in comparison.values()]
    return [["measure", "cases", *comparison]] + [
        [measure, f"{cases:,}", *(f"{column[measure].rate:.4f}" for column in columns)]
        for measure, (_, cases) in columns[0].items()
    ]


def page(comparisons: Mapping[str, Comparison], by_kind: bool = False) -> str:
    """A section for each file of cases."""
    parts = ['<!doctype html><html lang="en"><meta charset="utf-8"><title>Inkcoach evaluation</title>']
    parts.append(f"<style>{STYLE}</style><h1>Inkcoach evaluation</h1>")
    for name, comparison in comparisons.items():
        parts.append(f"<h2>{text(name)}</h2><table>")
        for number, row in enumerate(table(comparison, by_kind)):
            tag = "td" if number else "th"
            parts.append("<tr>" + "".join(f"<{tag}>{text(cell)}</{tag}>" for cell in row) + "</tr>")
        parts += ["</table>", _curves(comparison), *(_misses(*pair) for pair in comparison.items())]
    return "\n".join([*parts, "</html>\n"])


def _curves(comparison: Comparison) -> str:
    curves = {method: curve for method, found in comparison.items() if (curve := roc(found)) is not None}
    if not curves:
        return "<p>A ROC curve needs both right and wrong shapes.</p>"
    legend = "".join(
        f'<svg width="40" height="10"><path d="M0 5h40" stroke-width="2" {pen}/></svg> '
        f"{text(method)}, area {area(curve):.4f}<br>"
        for (method, curve), pen in zip(curves.items(), PENS, strict=False)
    )
    plots = "".join(_plot(list(curves.values()), span) for span in (1.0, CORNER))
    return f"<h3>ROC curves of shape</h3>{plots}<p>{legend}</p>"


def _plot(curves: list[Array], span: float) -> str:
    parts = [f'<svg role="img" aria-label="ROC curves" width="{PLOT + 2 * AXIS}" height="{PLOT + AXIS + 10}">']
    parts.append(f'<g transform="translate({AXIS} 10)">')
    for share in np.linspace(0, 1, 6):
        at = round(share * PLOT)
        parts.append(f'<path d="M{at} 0v{PLOT}M0 {at}h{PLOT}" stroke="#d5dde5"/>')
        parts.append(f'<text x="{at}" y="{PLOT + 18}">{share * span:.2f}</text>')
        parts.append(f'<text x="-20" y="{at + 4}">{1 - share * span:.2f}</text>')
    parts.append(f'<text x="{PLOT / 2}" y="{PLOT + 40}">wrong shapes passed</text>')
    parts.append(f'<text transform="translate(-44 {PLOT / 2}) rotate(-90)">right shapes passed</text>')
    parts.append(f'<svg x="-1" y="-1" width="{PLOT + 2}" height="{PLOT + 2}">')  # it clips the magnified curves
    for curve, pen in zip(curves, PENS, strict=False):
        points = svg.pairs(np.abs(curve - [0, 1]) / span * PLOT + 1)
        parts.append(f'<polyline points="{points}" fill="none" stroke-width="2" {pen}/>')
    return "".join([*parts, "</svg></g></svg>"])


def _misses(method: str, found: Sequence[Answer]) -> str:
    missed = [answer for answer in found if not answer.hit]
    missed.sort(key=lambda answer: (answer.measure, -abs(answer.confidence - answer.truth)))
    parts = [f"<h3>Misses of {text(method)}</h3>"] + ([] if missed else ["<p>None.</p>"])
    for measure, run in groupby(missed, lambda answer: answer.measure):
        misses = list(run)
        shown = misses[:MOST_MISSES]
        parts.append(f"<h4>{measure}: {len(misses):,} missed, the worst {len(shown)} drawn</h4>")
        captions = [[miss.case.sample.label, miss.case.kind, miss.said] for miss in shown]
        parts.append(svg.sheet([miss.case.sample for miss in shown], captions))
    return "\n".join(parts)

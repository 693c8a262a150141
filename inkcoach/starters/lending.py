"""Letters for an alphabet that lacks them: her own letter with an accent on it, or a starter's on her lines."""

from collections.abc import Mapping, Sequence

from inkcoach.ink.samples import Lines, Sample
from inkcoach.starters import files
from inkcoach.starters.drawing import PenStrokes, as_ink, on_lines, over, with_mark

# What no style of hers has comes from these, in print.
LAST_RESORTS = ("print-french", "print-german", "print-spanish", "digits", "parts/other-letters")
MOST_FORMS = 4  # of her letter get the accent


def lender(starter: str | None, joined: bool) -> str:
    """The whole style that goes with a copy of this starter, or with an alphabet that she began from nothing."""
    if starter and starter in files.styles():
        return starter
    if starter and starter in files.names() and files.read(starter).borrows_from:
        return files.read(starter).borrows_from
    return "cursive-english" if joined else "print"


def lend(label: str, own: Mapping[str, Sequence[Sample]], lines: Lines, style: str) -> list[Sample]:
    """The forms to offer for a label, or none. `own` has her drawings of its base letter, if she has drawn it."""
    return [Sample(label, as_ink(form), lines) for form in _forms(label, own, lines, style)]


def _forms(label: str, own: Mapping[str, Sequence[Sample]], lines: Lines, style: str) -> list[PenStrokes]:
    if hers := [sample for sample in own.get(label, ()) if sample.lines == lines]:
        return [
            [[(round(x), round(y)) for x, y, *_ in stroke] for stroke in each.strokes] for each in hers[:MOST_FORMS]
        ]
    base, name = files.base_and_mark(label)
    if mark := files.marks(style).get(name):
        mark = on_lines(mark, files.read(style).lines, lines)
        return [with_mark(form, over(form, mark, lines), lines) for form in _forms(base, own, lines, style)]
    for source in (style, *LAST_RESORTS):
        if forms := files.letters(source).get(label):
            return [on_lines(form, files.read(source).lines, lines) for form in forms]
    return []

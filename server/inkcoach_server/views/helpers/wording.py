"""The engine's verdicts and starters in a teacher's words."""

from collections.abc import Iterable

from flask_babel import gettext

from inkcoach_school.errors import N_

# The titles are in the starters' own files. Named here, they are found for translation.
STARTER_TITLES = (
    N_("Cursive small letters"), N_("Digits and signs"), N_("First shapes"), N_("Print capitals"),
    N_("Print small letters"), N_("Print, both cases"), N_("Print, French"), N_("Print, German"), N_("Print, Spanish"),
    N_("Pre-cursive, with exit flicks"), N_("Cursive, English"), N_("Cursive, French"), N_("Patterns"),
)  # fmt: skip
SHAPES = (
    N_("down"), N_("across"), N_("cross"), N_("circle"), N_("bridge"), N_("cup"), N_("wave"), N_("loop"), N_("slope"),
    N_("slide"), N_("zigzag"), N_("rain"), N_("fence"), N_("square"), N_("triangle"), N_("road"), N_("waves"),
    N_("spiral"), N_("loops"),
)  # fmt: skip

HINTS = {
    "mirrored": N_("It is written as in a mirror."),
    "missing": N_("Something is left out."),
    "extra": N_("There is a stroke too many."),
    "other-letter": N_("It looks more like “%(other)s”."),
    "shape": N_("The shape is too far from the model."),
    "order": N_("The parts are drawn in another order."),
    "direction": N_("A part is drawn the other way."),
    "start": N_("It starts in another place."),
    "size": N_("Its size or place on the lines is off."),
}
# What a parent can do about an error that keeps coming back. A note's own tip serves for a note.
AT_HOME = {
    "mirrored": N_("It comes out backwards. Start on the dot, and say which way to go."),
    "missing": N_("A part gets left out. Count the parts together."),
    "extra": N_("It gets a line too many. Stop when it looks like this one."),
    "other-letter": N_("It comes out like another letter. Look together at what makes it different."),
    "shape": N_("The shape is still hard. Trace it large with a finger first."),
    "order": N_("The parts come in another order. Begin at the first dot."),
    "direction": N_("A line goes the other way. Follow the arrow."),
    "start": N_("It starts in another place. Start on the dot."),
    "size": N_("Make it fit between the lines."),
}


def letter_name(label: str) -> str:
    """The starter's shapes are labelled in English."""
    return str(gettext(label)) if label in SHAPES else label


def labels_meant(typed: Iterable[str], labels: Iterable[str]) -> list[str]:
    """She types a shape by its name in her language."""
    meant = {letter_name(label): label for label in labels}
    return [meant.get(text, text) for text in typed]


def explain_hint(kind: str, part: int | None, other: str | None) -> str:
    """`part` counts from 0, and the pages number parts from 1."""
    text = gettext(HINTS[kind], other=letter_name(other or "?"))
    return str(text if part is None else text + " " + gettext("See part %(number)s of the model.", number=part + 1))

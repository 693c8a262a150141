"""Verdicts in a teacher's words, for the studio and the reports."""

from flask_babel import gettext

from inkcoach_school.errors import N_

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


def explain_hint(kind: str, part: int | None, other: str | None) -> str:
    """`part` counts from 0, and the pages number parts from 1."""
    text = gettext(HINTS[kind], other=other or "?")
    return str(text if part is None else f"{text} {gettext('See part %(number)s.', number=part + 1)}")

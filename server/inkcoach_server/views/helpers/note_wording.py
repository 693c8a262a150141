"""Notes, standards and their groups in words: for the teacher to read, and for the child to hear."""

from typing import NamedTuple

from flask_babel import gettext

from inkcoach_school.errors import N_


class Wording(NamedTuple):
    badge: str  # a word or two
    sentence: str
    tip: str  # said to the child


NOTES = {
    "gap": Wording(N_("Gap"), N_("Two lines that should meet do not."), N_("Close the gap.")),
    "overshoot": Wording(N_("Overshoot"), N_("A line runs on too far."), N_("Stop a little sooner.")),
    "pointed": Wording(N_("Pointed"), N_("A curve has a point in it."), N_("Make it round.")),
    "rounded": Wording(N_("Rounded"), N_("A corner is rounded off."), N_("Make the corner sharp.")),
    "short": Wording(N_("Short part"), N_("A part is too short for the rest."), N_("Make this part bigger.")),
    "long": Wording(N_("Long part"), N_("A part is too long for the rest."), N_("Make this part shorter.")),
    "tilted": Wording(N_("Tilted"), N_("It leans otherwise than the model."), N_("Stand it up like this.")),
    "wide": Wording(N_("Wide"), N_("It is too wide for its height."), N_("Make it thinner.")),
    "narrow": Wording(N_("Narrow"), N_("It is too narrow for its height."), N_("Make it wider.")),
    "wobbly": Wording(N_("Wobbly"), N_("The line wobbles."), N_("Make one smooth line.")),
    "big": Wording(N_("Too big"), N_("It is too big for the lines."), N_("Make it smaller.")),
    "small": Wording(N_("Too small"), N_("It is too small for the lines."), N_("Make it bigger.")),
    "uneven": Wording(N_("Uneven"), N_("The letters are of uneven size."), N_("Keep your letters the same size.")),
    "floats": Wording(N_("Floats"), N_("It floats above its place on the lines."), N_("Bring it down to the line.")),
    "sinks": Wording(N_("Sinks"), N_("It sinks below its place on the lines."), N_("Lift it up to the line.")),
    "no-space": Wording(N_("No space"), N_("Two words run together."), N_("Leave a space between the words.")),
    "cramped": Wording(N_("Cramped"), N_("The letters are too close together."), N_("Give your letters more room.")),
    "spread": Wording(N_("Spread out"), N_("The letters are too far apart."), N_("Keep your letters closer.")),
    "broken-join": Wording(N_("Broken join"), N_("A join between letters is broken."), N_("Join the letters up.")),
}
STANDARDS = {
    "starting": N_("Starting: wide margins"),
    "forming": N_("Forming: the usual margins"),
    "refining": N_("Refining: narrow margins"),
}
GROUPS = {
    "form": N_("Well formed"),
    "size": N_("The right size"),
    "place": N_("On the lines"),
    "spacing": N_("Well spaced"),
}


def tips() -> dict[str, str]:
    return {kind: gettext(wording.tip) for kind, wording in NOTES.items()}

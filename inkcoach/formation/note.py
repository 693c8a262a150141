"""A note: one way in which a letter that can be read could be better made."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Group: TypeAlias = Literal["form", "size", "place", "spacing"]
Standard: TypeAlias = Literal["starting", "forming", "refining"]

GROUPS: dict[Group, tuple[str, ...]] = {
    "form": ("gap", "overshoot", "pointed", "rounded", "short", "long", "tilted", "wide", "narrow", "wobbly"),
    "size": ("big", "small", "uneven"),
    "place": ("floats", "sinks"),
    "spacing": ("no-space", "cramped", "spread", "broken-join"),
}
GROUP_OF: dict[str, Group] = {kind: group for group, kinds in GROUPS.items() for kind in kinds}

# Every tolerance is multiplied by this. The middle one was fitted; the others are a judgement, with no norm behind it.
MARGINS: dict[Standard, float] = {"starting": 1.6, "forming": 1.0, "refining": 0.75}


@dataclass(frozen=True, slots=True)
class Note:
    kind: str  # one of GROUP_OF
    amount: float  # in multiples of the tolerance, so at least 1
    part: int | None = None  # an index into the parts of the matched form; None for the whole letter
    path: list[list[float]] | None = None  # the ink concerned, in its own unit; for the whole letter, its box
    target: list[list[float]] | None = None  # where each point of the path would better lie
    refused: bool = False  # the teacher has rejected writing for this fault, so it fails the letter

    @property
    def group(self) -> Group:
        return GROUP_OF[self.kind]

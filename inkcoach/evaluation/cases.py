"""Labelled cases, and the episodes that say what a model is taught before it judges them."""

import msgspec

from inkcoach.errors import FileError
from inkcoach.ink import formats
from inkcoach.ink.formats.jsonl import JsonDrawing, rows
from inkcoach.ink.formats.text import decoded, named, unpacked


class Truth(msgspec.Struct, forbid_unknown_fields=True):
    """The right answers. One that is left out is not measured."""

    shape: bool | None = None
    order: bool | None = None
    direction: bool | None = None
    read: str | None = None


class Case(JsonDrawing):
    """An attempt at `label`. Without a truth it is taken for a well-shaped letter that reads as its label."""

    truth: Truth | None = None
    kind: str = ""
    weak: bool = False  # whoever judged its shape was unsure


class Episode(msgspec.Struct):
    """With neither `teach` nor `starter`, the caller brings the model."""

    cases: list[Case]
    teach: list[JsonDrawing] = []
    starter: str | None = None


def read_episodes(data: bytes, name: str, flip: bool = False) -> list[Episode]:
    """JSON Lines of episodes or of cases; or another ink file, whose labelled samples become cases."""
    with named(name):
        text = decoded(unpacked(data))
        if text.lstrip().startswith("{"):
            if flip:
                raise FileError("JSON Lines of cases have y downward, and are not flipped")
            _, keys = next(rows(text, dict[str, msgspec.Raw]))
            if "cases" in keys:
                return [episode for _, episode in rows(text, Episode)]
            return [Episode([case for _, case in rows(text, Case)])]
    samples = formats.read(data, name, flip).samples
    return [Episode([Case(label=sample.label, strokes=list(sample.strokes)) for sample in samples if sample.label])]

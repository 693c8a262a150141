"""Inkcoach's handwriting engine. Names are imported on first use, so that importing the package costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inkcoach.errors import FileError as FileError
    from inkcoach.errors import InkcoachError as InkcoachError
    from inkcoach.errors import InkError as InkError
    from inkcoach.errors import LabelError as LabelError
    from inkcoach.formation.note import Note as Note
    from inkcoach.grading.verdict import Following as Following
    from inkcoach.grading.verdict import Hint as Hint
    from inkcoach.grading.verdict import Policy as Policy
    from inkcoach.grading.verdict import Verdict as Verdict
    from inkcoach.ink.samples import Lines as Lines
    from inkcoach.ink.samples import Sample as Sample
    from inkcoach.model import Model as Model
    from inkcoach.model import load as load
    from inkcoach.model import train as train
    from inkcoach.model import warm_up as warm_up
    from inkcoach.movement.fluency import fluency as fluency

_EXPORTS = {
    "errors": ("FileError", "InkcoachError", "InkError", "LabelError"),
    "formation.note": ("Note",),
    "grading.verdict": ("Following", "Hint", "Policy", "Verdict"),
    "model": ("Model", "load", "train", "warm_up"),
    "movement.fluency": ("fluency",),
    "ink.samples": ("Lines", "Sample"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'inkcoach' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"inkcoach.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(_HOMES)

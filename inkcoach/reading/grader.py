"""What reading asks of a model."""

from collections.abc import Sequence
from typing import Protocol

from inkcoach.grading.verdict import Policy, Verdict
from inkcoach.ink.strokes import Ink
from inkcoach.reading.script import Script


class Grader(Protocol):
    @property
    def labels(self) -> list[str]: ...
    def script(self, right_to_left: bool) -> Script: ...
    def grade(self, label: str, strokes: Ink, policy: Policy, lines: Sequence[float] | None) -> Verdict: ...
    def rank(self, strokes: Ink, count: int) -> list[tuple[str, float]]: ...
    def read(self, strokes: Ink) -> str: ...

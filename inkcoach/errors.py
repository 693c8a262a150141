"""What the engine raises for input that it cannot use. Every message names the cause."""

from typing import Literal, TypeAlias

Cause: TypeAlias = Literal["unsound", "empty", "too-large", "unknown-format"]


class InkcoachError(ValueError):
    """The base of the errors below. `cause` and `line` let a program word the error for its own users."""

    def __init__(self, message: str, cause: Cause = "unsound", *, line: int | None = None) -> None:
        super().__init__(f"line {line}: {message}" if line else message)
        self.cause, self.line = cause, line


class InkError(InkcoachError):
    """The ink is malformed, empty or past a limit."""


class LabelError(InkcoachError):
    """The label is unusable, or the model has no such letter."""


class FileError(InkcoachError):
    """An ink, model or alphabet file cannot be read."""

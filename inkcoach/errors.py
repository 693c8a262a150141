"""What the engine raises for input that it cannot use. Every message names the cause."""


class InkcoachError(ValueError):
    """The base of the errors below."""


class InkError(InkcoachError):
    """The ink is malformed, empty or past a limit."""


class LabelError(InkcoachError):
    """The label is unusable, or the model has no such letter."""


class FileError(InkcoachError):
    """An ink, model or alphabet file cannot be read."""

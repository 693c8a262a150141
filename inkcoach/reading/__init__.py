"""Past single letters: words, symbols and style. Spelling loads without numba."""

from typing import TYPE_CHECKING

from inkcoach.reading.spelling import MissingLettersError, is_right_to_left, letters_of, positional_forms, spell

if TYPE_CHECKING:
    from inkcoach.reading.composing import compose

__all__ = ["MissingLettersError", "compose", "is_right_to_left", "letters_of", "positional_forms", "spell"]


def __getattr__(name: str) -> object:
    if name != "compose":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from inkcoach.reading.composing import compose

    return compose

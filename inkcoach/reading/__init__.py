"""Past single letters: words, symbols and style. What is named here loads without numba."""

from inkcoach.reading.spelling import MissingLettersError, is_right_to_left, letters_of, positional_forms, spell

__all__ = ["MissingLettersError", "is_right_to_left", "letters_of", "positional_forms", "spell"]

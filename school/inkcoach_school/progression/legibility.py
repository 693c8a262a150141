"""Whether ink is writing at all, and which of the letters that were read in it she meant."""

from collections.abc import Sequence

import numpy as np

from inkcoach.grading.ruling import SPECK
from inkcoach.grading.verdict import PASS_MARK, Verdict
from inkcoach.ink.strokes import Ink
from inkcoach.reading import spell
from inkcoach_school.progression.copybook import Copybook

ILLEGIBLE = "?"  # stored as what she wrote, when no letter of it can be made out
SPARE_LETTERS = 2  # a wrong answer has at most twice the letters of the right one, and these
LETTERS_A_STROKE = 2  # in print, where a child may run two together


def is_speck(strokes: Ink, model: Ink) -> bool:
    """Far too small to be the model, both in the box's unit. It needs no guide lines."""
    hers, taught = (np.ptp([point[:2] for stroke in ink for point in stroke], axis=0).max() for ink in (strokes, model))
    return bool(hers < SPECK * taught)


def is_legible(letter: Verdict) -> bool:
    """A backwards 3 is a 3, badly made."""
    return letter.shape >= PASS_MARK or bool(letter.hint and letter.hint.kind == "mirrored")


def is_scribble(copybook: Copybook, letters: Sequence[Verdict], strokes: Ink, expected: str) -> bool:
    """Any line up or down is a fine 1 or l, so a zigzag reads as many letters."""
    if len(letters) > 2 * len(expected) + SPARE_LETTERS or not any(map(is_legible, letters)):
        return True
    return not copybook.model.joined and len(letters) > LETTERS_A_STROKE * len(strokes)


def in_its_case(copybook: Copybook, written: str, expected: str, strokes: Ink) -> str:
    """An o and an O differ in size alone. Such a letter is read in the case of the word that was asked."""

    def recased(place: int, sign: str) -> str:
        like = expected[min(place, len(expected) - 1)]
        other = sign.upper() if like.isupper() else sign.lower()
        return other if other in copybook.labels else sign

    cased = "".join(recased(place, sign) for place, sign in enumerate(written))
    signs = list(written.replace(" ", ""))
    if cased == written or spell(written, copybook.labels) != signs:
        return written
    verdicts = iter(copybook.model.grade_word(cased, strokes).letters)
    return "".join(
        new if new == " " or is_legible(next(verdicts)) else old for old, new in zip(written, cased, strict=True)
    )

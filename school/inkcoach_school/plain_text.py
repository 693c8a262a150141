"""Text as people type and paste it."""

import unicodedata
from typing import Literal

import regex

from inkcoach_school.errors import N_, Refusal

MAX_NAME = 60  # characters: a picture card holds no more
BREAK = r"[\r\n\t,;،؛、，；\u2028]"  # between the items of a typed list
# Joiners stay: Persian and Indic names are spelt with them. So do the selectors that choose a kanji's form.
_UNSEEN = regex.compile(
    r"[[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800]--[\s\u200c\u200d\p{Variation_Selector}]]", regex.V1
)
_SEEN = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}]")
# Normalising sorts a run of marks in quadratic time. No language needs over 30 (Unicode annex 15, section 13).
_PILED_UP = regex.compile(r"([\pM\uff9e\uff9f]{30})[\pM\uff9e\uff9f]+")
_ACCENTS = regex.compile(r"\P{Canonical_Combining_Class=0}+")
_WORD = regex.compile(r"[\pL\pM\pN]+")


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    return text if text.isascii() else unicodedata.normalize(form, _PILED_UP.sub(r"\1", text))


def tidy(text: str) -> str:
    """In NFC, with single spaces and nothing invisible. Empty if nothing of it would show."""
    tidied = " ".join(normalised("NFC", _UNSEEN.sub("", text)).split())
    return tidied if _SEEN.search(tidied) else ""


def folded(text: str) -> str:
    """Its first words without case, accents or punctuation: to sort by, or to know a word however it is typed."""
    return " ".join(
        _WORD.findall(_ACCENTS.sub("", normalised("NFKD", text[: 2 * MAX_NAME]).casefold().replace("ı", "i")))
    )


def typed_letters(text: str) -> list[str]:
    """Spaces or commas part them. A comma that stands by itself is one of them.

    >>> typed_letters("a, b,c . ,")
    ['a', 'b', 'c', '.', ',']
    """
    letters = []
    for word in tidy(text).split():
        letters += [part for part in regex.split(BREAK, word) if part] or [word[0]]
    return letters


def checked_name(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= MAX_NAME:
        raise Refusal(N_("A name has from 1 to %(most)s characters."), most=MAX_NAME)
    return name

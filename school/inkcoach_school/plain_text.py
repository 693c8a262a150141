"""Text as people type and paste it."""

import unicodedata

import regex

from inkcoach_school.errors import N_, Refusal

MAX_NAME = 60  # characters: a picture card holds no more
# Joiners stay: Persian and Indic names are spelt with them.
_UNSEEN = regex.compile(r"[[\p{Cc}\p{Cf}\p{Cs}]--[\s\u200c\u200d]]", regex.V1)


def tidy(text: str) -> str:
    """In NFC, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def checked_name(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= MAX_NAME:
        raise Refusal(N_("A name has from 1 to %(most)s characters."), most=MAX_NAME)
    return name

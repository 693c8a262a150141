"""From a typed word to the labels that write it.

A positional form is labelled by its letter with a tatweel on each side that joins: بـ starts a group of joined
letters, ـبـ is inside one, ـب ends one, and ب stands alone.
"""

import unicodedata
from collections.abc import Collection, Iterable

import regex

from inkcoach.errors import LabelError
from inkcoach.ink.samples import normal_label

MAX_LETTERS = 60  # of a word or short sentence: more than a child fits on a tablet
MAX_CHARACTERS = 10 * MAX_LETTERS  # room for spaces and combining marks
TATWEEL = "\u0640"
_NON_JOINER = "\u200c"  # Persian spelling uses it to keep two letters apart
_LAM, _ALEFS = "ل", ("ا", "أ", "إ", "آ")
_INVISIBLE = regex.compile(rf"[[\p{{Cf}}{TATWEEL}]--{_NON_JOINER}]", regex.V1)  # direction marks come with pasted text
_JOINS_NEXT = regex.compile(r"\p{Joining_Type=D}[\p{M}]*$")
_JOINS_PREVIOUS = regex.compile(r"[\p{Joining_Type=D}\p{Joining_Type=R}]")
# The body of each of Unicode's joining groups; and of the hamza, which is in none.
ARABIC_BODIES = {"Alef": "ا", "Beh": "ب", "Hah": "ح", "Dal": "د", "Reh": "ر", "Seen": "س", "Sad": "ص", "Tah": "ط"}
ARABIC_BODIES |= {"Ain": "ع", "Feh": "ف", "Qaf": "ف", "Kaf": "ك", "Gaf": "ك", "Lam": "ل", "Meem": "م", "Noon": "ن"}
ARABIC_BODIES |= {"Heh": "ه", "Teh_Marbuta": "ه", "Waw": "و", "Yeh": "ي", "Farsi_Yeh": "ي", "Hamza": "ء"}
_GROUP = regex.compile(
    "|".join(
        f"(?P<{name}>ء)" if name == "Hamza" else rf"(?P<{name}>\p{{Joining_Group={name}}})" for name in ARABIC_BODIES
    )
)


class MissingLettersError(LabelError):
    """The alphabet lacks some letters of a word. `missing` lists each once, in the word's order."""

    def __init__(self, word: str, missing: list[str]) -> None:
        super().__init__(f"the alphabet has no {', '.join(map(repr, missing))}, needed for {word!r}")
        self.missing = missing


def is_right_to_left(text: str) -> bool:
    """By the first character that has a direction of its own (Unicode's bidirectional algorithm, rule P2)."""
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def letters_of(text: str) -> list[str]:
    """The grapheme clusters in NFC, without spaces and without regard to any alphabet."""
    return [letter for letter in _clusters(text) if not letter.isspace()]


def positional_forms(letter: str) -> dict[str, str]:
    """The labels under which a teacher can draw this letter, by position. Most scripts have `isolated` alone."""
    letter = plain_text([normal_label(letter)])
    forms = {"isolated": letter}
    if _JOINS_NEXT.search(letter):
        forms |= {"initial": letter + TATWEEL, "medial": TATWEEL + letter + TATWEEL}
    if _JOINS_PREVIOUS.match(letter):
        forms["final"] = TATWEEL + letter
    return forms


def arabic_body(label: str) -> str:
    """The label without its dots, or "" if it is no Arabic letter. Where they join on, ن and ي are teeth like ب."""
    body = "".join(ARABIC_BODIES[str(found.lastgroup)] for found in _GROUP.finditer(label))
    return "ب" if body in ("ن", "ي") and label.endswith(TATWEEL) else body


def stand_in(form: str, labels: Collection[str]) -> str:
    """Without the exact form, the one with the same tail is nearest: a medial letter looks like the initial one."""
    letter = form.strip(TATWEEL)
    choices = (form, form.lstrip(TATWEEL), letter, form + TATWEEL, letter + TATWEEL)
    return next((label for label in choices if label in labels), form)


def plain_text(labels: Iterable[str]) -> str:
    """The text that these labels write."""
    return "".join(label.strip(TATWEEL) for label in labels)


def spell(word: str, labels: Collection[str]) -> list[str]:
    """The labels that write `word`, in reading order. Spaces have none."""
    spelt = [label for part in spell_apart(word, labels) for label in part]
    if missing := [label for label in dict.fromkeys(spelt) if label not in labels]:
        raise MissingLettersError(word, missing)
    return spelt


def spell_apart(text: str, labels: Collection[str]) -> list[list[str]]:
    """The labels of each word of `text`, including those that the alphabet lacks."""
    words = [_spell_one(_clusters(word), labels) for word in _checked(text).split()]
    letters = [label for word in words for label in word]
    if not letters:
        raise LabelError(f"{text!r} has no letter")
    if len(letters) > MAX_LETTERS:
        raise LabelError(f"the text has {len(letters)} letters; the limit is {MAX_LETTERS}", "too-large")
    return [word for word in words if word]


def _checked(text: str) -> str:
    if isinstance(text, str) and len(text) > MAX_CHARACTERS:
        raise LabelError(f"the text has {len(text):,} characters; the limit is {MAX_LETTERS} letters", "too-large")
    return normal_label(text)


def _clusters(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return regex.findall(r"\X", text.replace(_NON_JOINER, " "))


def _spell_one(clusters: list[str], labels: Collection[str]) -> list[str]:
    if not any(map(_JOINS_PREVIOUS.match, clusters)):
        return [letter for letter in clusters if letter != " "]
    letters: list[str] = []
    for letter in clusters:
        ligature = _LAM + letter
        if letters[-1:] == [_LAM] and letter in _ALEFS and (ligature in labels or TATWEEL + ligature in labels):
            letters[-1] = ligature
        else:
            letters.append(letter)
    spelt = []
    for previous, letter, following in zip(["", *letters], letters, [*letters[1:], ""], strict=False):
        before, after = TATWEEL * _join(previous, letter), TATWEEL * _join(letter, following)
        if letter != " ":
            spelt.append(stand_in(before + letter + after, labels))
    return spelt


def _join(first: str, second: str) -> bool:
    return bool(_JOINS_NEXT.search(first) and _JOINS_PREVIOUS.match(second))

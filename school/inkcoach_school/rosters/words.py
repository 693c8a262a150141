"""The words by which schools head their columns and fill them, in lower case and without accents."""

import re
import tomllib
from pathlib import Path
from typing import Literal, TypeAlias

from inkcoach_school.plain_text import folded

Role: TypeAlias = Literal[
    "first", "name", "full", "full-reversed", "surname", "group", "class", "hand", "left", "other"
]

_ELSEWHERE = tomllib.loads(Path(__file__).with_name("headings.toml").read_text(encoding="utf-8"))


def _elsewhere(meaning: str) -> str:
    """The other languages' words for it, as a pattern's alternatives."""
    return "|".join(folded(word) for language in _ELSEWHERE.values() for word in language.get(meaning, ()))


_WHO = rf"(?:child|children|pupil|student|learner|{_elsewhere('child')})s?"
_FIRST = rf"(?:(?:first ?name|fore ?name|given ?name|christian name|fname)s?|{_elsewhere('first')})"
_LAST = (
    r"(?:(?:last ?name|surname|family ?name|lname)s?"
    rf"|{_elsewhere('surname')})"
)
_NAME = rf"(?:names?|{_elsewhere('name')})"  # the first name or the surname, whichever its neighbour is not
_AND = rf" (?:(?:and|{_elsewhere('and')}) )?"
_QUALIFIERS = re.compile(rf"\b(?:{_WHO}|s|of|the|legal|preferred|1|{_elsewhere('qualifier')})\b")
_HEADINGS: dict[Role, str] = {
    "first": f"{_FIRST}|first|given",
    "surname": f"{_LAST}|last",
    "full": f"full ?name|{_elsewhere('full')}|{_FIRST}{_AND}(?:{_LAST}|{_NAME})|{_NAME}{_AND}{_LAST}",
    "full-reversed": f"{_elsewhere('full-reversed')}|{_LAST}{_AND}(?:{_FIRST}|{_NAME})|{_NAME}{_AND}{_FIRST}",
    "name": f"{_NAME}|{_WHO}",
    "group": f"(?:reading |writing )?groups?(?: name)?|table|team|{_elsewhere('group')}",
    "class": f"class|form|level|section|{_elsewhere('class')}",
    "hand": f"(?:writing |dominant )?hand(?:ed|edness)?|left (?:or )?right(?: handed)?|{_elsewhere('hand')}",
    "left": f"left ?hand(?:ed|er)|{_elsewhere('left-handed')}",
    "other": f"id|no|number|age|sex|gender|dob|date.*|birth.*|e ?mail|notes?|comments?|{_elsewhere('other')}",
}
_HANDS = {
    "left": re.compile(f"l|lh|left(?:y| ?hand(?:ed|er)?)?|{_elsewhere('left-hand')}"),
    "right": re.compile(f"r|rh|right(?:y| ?hand(?:ed|er)?)?|{_elsewhere('right-hand')}"),
    "": re.compile(f"|n ?a|none|null|unknown|both|either|ambi.*|{_elsewhere('no-hand')}"),
}
ALSO_NAMES = {"adi", "ho", "nev", "nimi", "nomi", "ten", "zak"}  # as typed: they head a column only beside others
SEXES = [set(pair.split()) for pair in ("f m", "b g", "girl boy", "female male", *_elsewhere("sexes").split("|"))]
YES = re.compile(f"y|yes|x|1|true|{_elsewhere('yes')}")
GROUP = re.compile(
    r"[a-z]|[a-z]{0,2} ?\d{1,2} ?[a-z]?"
    rf"|{_elsewhere('year')}|(?:group|table|team|{_elsewhere('numbered-group')})\b.*"
    f"|(?:red|blue|green|yellow|orange|purple|pink|{_elsewhere('colour')})s?"
)
# A title, a total or a note, where a name might have been.
ASIDE = re.compile(
    rf"\b(?:class|list|roster|register|school|year|total|totals|count|\d{{4}}|{_elsewhere('title')})\b"
    rf"|^\d+ (?:{_WHO}|rows|records)\b|^(?:page \d|source|exported|generated|printed|{_elsewhere('footer')})"
)


def role(heading: str) -> Role | None:
    whole = folded(re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z])", " ", heading[:80]))
    for text in (whole, " ".join(_QUALIFIERS.sub("", whole).split())):
        for found, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, text):
                return found
    return None


def hand(cell: str) -> str | None:
    """`left`, `right`, empty where the cell does not say, or None for any other word."""
    text = folded(cell)
    return next((side for side, pattern in _HANDS.items() if pattern.fullmatch(text)), None)

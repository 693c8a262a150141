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


_WHO = r"(?:child|children|pupil|student|learner|eleve|enfant)s?"
_FIRST = rf"(?:(?:first ?name|fore ?name|given ?name|christian name|fname|prenom)s?|{_elsewhere('first')})"
_LAST = (
    r"(?:(?:last ?name|surname|family ?name|lname|nom (?:de famille|d usage|de naissance))s?"
    rf"|{_elsewhere('surname')})"
)
_NAME = rf"(?:names?|noms?|{_elsewhere('name')})"  # the first name or the surname, whichever its neighbour is not
_AND = rf" (?:(?:and|et|{_elsewhere('and')}) )?"
_QUALIFIERS = re.compile(rf"\b(?:{_WHO}|s|de l|des|du|of|the|legal|preferred|usuel|premier|1er|1)\b")
_HEADINGS: dict[Role, str] = {
    "first": f"{_FIRST}|first|given",
    "surname": f"{_LAST}|last",
    "full": f"full ?name|nom complet|{_elsewhere('full')}|{_FIRST}{_AND}(?:{_LAST}|{_NAME})|{_NAME}{_AND}{_LAST}",
    "full-reversed": f"{_elsewhere('full-reversed')}|{_LAST}{_AND}(?:{_FIRST}|{_NAME})|{_NAME}{_AND}{_FIRST}",
    "name": f"{_NAME}|{_WHO}",
    "group": f"(?:reading |writing )?groupe?s?(?: name)?|table|team|equipe|atelier|{_elsewhere('group')}",
    "class": f"class|classe|form|level|niveau|section|{_elsewhere('class')}",
    "hand": "(?:writing |dominant )?hand(?:ed|edness)?|main(?: d ecriture| dominante)?|lateralite"
    f"|left (?:or )?right(?: handed)?|droitier (?:ou )?gaucher|gaucher (?:ou )?droitier|{_elsewhere('hand')}",
    "left": "left ?hand(?:ed|er)|gaucher(?: e| ere)?",
    "other": "id|no|number|numero|age|sexe?|gender|dob|date.*|birth.*|nee?(?: e)? le|e ?mail|notes?|comments?",
}
_HANDS = {
    "left": re.compile(f"l|lh|g|left(?:y| ?hand(?:ed|er)?)?|(?:main )?gauche(?:re?)?|{_elsewhere('left-hand')}"),
    "right": re.compile(f"r|rh|d|right(?:y| ?hand(?:ed|er)?)?|(?:main )?droit(?:e|iere?)?|{_elsewhere('right-hand')}"),
    "": re.compile("|n ?a|none|null|unknown|both|either|ambi.*|inconnue?|les deux"),
}
ALSO_NAMES = {"adi", "ho", "nev", "nimi", "nomi", "ten"}  # as typed: these head a column only beside another heading
SEXES = [set(pair.split()) for pair in ("f m", "f g", "b g", "girl boy", "female male", "fille garcon")]
YES = re.compile("y|yes|o|oui|x|1|true|vrai")
GROUP = re.compile(
    r"[a-z]|[a-z]{0,2} ?\d{1,2} ?[a-z]?|[pmg]s|cp|(?:groupe?|table|team|equipe|atelier)\b.*"
    "|(?:red|blue|green|yellow|orange|purple|pink|rouge|bleue?|verte?|jaune)s?"
)
# A title, a total or a note, where a name might have been.
ASIDE = re.compile(
    r"\b(?:class|classe|list|liste|roster|register|school|ecole|year|annee|total|totals|effectif|count|\d{4})\b"
    rf"|^\d+ (?:{_WHO}|rows|records)\b|^(?:page \d|source|exported|generated|printed|imprime)"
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

"""The words by which schools head their columns and fill them, in lower case and without accents."""

import re
import unicodedata
from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "first", "name", "full", "full-reversed", "surname", "group", "class", "hand", "left", "other"
]

_WHO = r"(?:child|children|pupil|student|learner|eleve|enfant)s?"
_FIRST = r"(?:first ?name|fore ?name|given ?name|christian name|fname|prenom|vorname|imie)s?"
_LAST = r"(?:last ?name|surname|family ?name|lname|nom (?:de famille|d usage|de naissance)|nachname|nazwisko)s?"
_QUALIFIERS = re.compile(rf"\b(?:{_WHO}|s|de l|des|du|of|the|legal|preferred|usuel|premier|1er|1)\b")
_HEADINGS: dict[Role, str] = {
    "first": f"{_FIRST}|first|given",
    "surname": f"{_LAST}|last",
    "full": f"full ?name|nom complet|(?:{_FIRST}|name) (?:et |and )?(?:{_LAST}|noms?)",
    "full-reversed": f"(?:{_LAST}|noms?) (?:et |and )?(?:{_FIRST}|name)",
    "name": f"names?|noms?|{_WHO}",
    "group": "(?:reading |writing )?groupe?s?(?: name)?|table|team|equipe|atelier|gruppe|grupa",
    "class": "class|classe|form|level|niveau|section",
    "hand": "(?:writing |dominant )?hand(?:ed|edness)?|main(?: d ecriture| dominante)?|lateralite"
    "|left (?:or )?right(?: handed)?|droitier (?:ou )?gaucher|gaucher (?:ou )?droitier",
    "left": "left ?hand(?:ed|er)|gaucher(?: e| ere)?",
    "other": "id|no|number|numero|age|sexe?|gender|dob|date.*|birth.*|nee?(?: e)? le|e ?mail|notes?|comments?",
}
_HANDS = {
    "left": re.compile("l|lh|g|left(?:y| ?hand(?:ed|er)?)?|(?:main )?gauche(?:re?)?|links|lewa"),
    "right": re.compile("r|rh|d|right(?:y| ?hand(?:ed|er)?)?|(?:main )?droit(?:e|iere?)?|rechts|prawa"),
    "": re.compile("|n ?a|none|null|unknown|both|either|ambi.*|inconnue?|les deux"),
}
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


def folded(text: str) -> str:
    bare = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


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

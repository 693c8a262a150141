"""From a column of names to the first names that children write."""

from typing import Literal, NamedTuple, TypeAlias

import regex

from inkcoach_school.cells import unescaped
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.rosters.words import Role

Reading: TypeAlias = Literal["first", "last", "whole", "each"]  # which part of a line is a child's first name

FULL_SHARE = 0.7  # of a list's names: more than are double first names in any class
RUN_ON = 4  # words on a list's only line: from here on they are likelier a class than a name
_BULLET = regex.compile(r"^(?:\d{1,3} ?[.)] ?(?=\pL)|\d{1,3} (?:- )?|[-*–] |[•·▪] ?)")
_PLAIN = regex.compile(r"[\pL\pM][\pL\pM '’.-]*")
_THREE_LETTERS = regex.compile(r"\pL{3}")
_VIETNAMESE = regex.compile(r"[\u1ea0-\u1ef9ơư]")  # no other language has these, and it puts the given name last


class Name(NamedTuple):
    written: str
    first_names: list[str]  # the likeliest reading
    sure: bool = True

    def read_as(self, reading: Reading) -> list[str]:
        if self.sure:
            return self.first_names
        parts = [part.strip() for part in self.written.split("," if "," in self.written else None) if part.strip()]
        chosen = {"first": parts[:1], "last": parts[-1:], "whole": [self.written], "each": parts}[reading]
        return [_cased(name, self.written.isupper()) for name in chosen]


def names_of(cells: list[str], heading: Role | None) -> list[Name]:
    # Under "First name" a cell is taken as it stands, so that any name survives an export.
    lines = [unescaped(cell if heading == "first" else _BULLET.sub("", cell) or cell) for cell in cells]
    names = [Name(line, [line]) for line in lines] if heading == "first" else _without_surnames(lines, heading)
    shouted = "".join(first for name in names for first in name.first_names).isupper()
    return [name._replace(first_names=[_cased(first, shouted) for first in name.first_names]) for name in names]


def _without_surnames(lines: list[str], heading: Role | None) -> list[Name]:
    if heading is None and len(lines) == 1 and len(_long_words(lines[0])) >= RUN_ON:
        return [Name(lines[0], lines[0].split(), sure=False)]
    said = heading in ("full", "full-reversed")
    # One Mary Jane among single names is a first name. A list of nothing else may have surnames in it.
    full = said or sum(len(_long_words(line)) > 1 for line in lines) > max(1, FULL_SHARE * len(lines))
    unmarked = [line for line in lines if "," not in line]
    if full and not said and "".join(unmarked).isupper():  # registers in capitals go either way
        problem = N_(
            "Which is the first name in “%(name)s”? "
            "Put “Surname and first name” or “First name and surname” above the list."
        )
        raise Refusal(problem, name=unmarked[0][:30])
    surname_first = heading == "full-reversed" or 2 * sum(bool(_VIETNAMESE.search(line)) for line in lines) > len(lines)
    names = []
    for line in lines:
        plain = bool(_PLAIN.fullmatch(line.replace(",", "")))
        in_capitals = plain and len({word.isupper() for word in _long_words(line)}) == 2
        if full or in_capitals or (plain and "," in line):
            first = _without_surname(line, surname_first)
            sure = said or in_capitals or first == line or ("," in line and heading is not None)
            names.append(Name(line, [first], sure))
        else:
            names.append(Name(line, [line]))
    return names


def _long_words(line: str) -> list[str]:
    """Not initials, which tell two Emmas apart."""
    return [word for word in line.split() if _THREE_LETTERS.search(word.rpartition(".")[2])]


def _without_surname(line: str, surname_first: bool) -> str:
    if "," in line:
        return line.partition(",")[2].strip() or line.strip(", ") or line
    words = line.split()
    # French lists put the surname in capitals.
    small = [word for word in words if not (word.isupper() and len(word.rstrip(".")) > 1)]
    if 0 < len(small) < len(words):
        return " ".join(word for word in small if not word.islower()) or small[0]  # less the de of de GAULLE
    return words[-1 if surname_first else 0]


def _cased(name: str, shouted: bool) -> str:
    """EMMA and emma become Emma. McKay stays, and so does TJ in a list that is not all capitals."""
    one_case = name.islower() or (name.isupper() and (shouted or len(name) > 2))
    return name.title() if one_case and _PLAIN.fullmatch(name) else name

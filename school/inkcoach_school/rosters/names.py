"""From a column of names to the first names that children write."""

import regex

from inkcoach_school.cells import unescaped
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.rosters.words import Role

FULL_SHARE = 0.7  # of a list's names: more than are double first names in any class
_BULLET = regex.compile(r"^(?:\d{1,3} ?[.)] ?(?=\pL)|\d{1,3} (?:- )?|[-*–] |[•·▪] ?)")
_PLAIN = regex.compile(r"[\pL\pM][\pL\pM '’.-]*")
_LONG_WORD = regex.compile(r"\S*\pL{3}[^\s.]*(?!\S)")  # not an initial, which tells two Emmas apart


def first_names(cells: list[str], heading: Role) -> list[str]:
    # Under "First name" a cell is taken as it stands, so that any name survives an export.
    names = [unescaped(cell if heading == "first" else _BULLET.sub("", cell) or cell) for cell in cells]
    # One Mary Jane among single names is a first name. A list of nothing else has surnames in it.
    several = sum(len(_LONG_WORD.findall(name)) > 1 for name in names)
    full = heading.startswith("full") or several > max(1, FULL_SHARE * len(names))
    unmarked = [name for name in names if "," not in name]
    if heading == "name" and full and "".join(unmarked).isupper():  # registers in capitals go either way
        problem = N_(
            "Which is the first name in “%(name)s”? "
            "Put “Surname and first name” or “First name and surname” above the list."
        )
        raise Refusal(problem, name=unmarked[0][:30])
    if heading != "first":
        names = [_without_surname(name, heading) if full or _marks_surname(name) else name for name in names]
    shouted = "".join(names).isupper()
    return [_cased(name, shouted) for name in names]


def _marks_surname(name: str) -> bool:
    capitals = {word.isupper() for word in _LONG_WORD.findall(name)}
    return bool(_PLAIN.fullmatch(name.replace(",", ""))) and ("," in name or len(capitals) == 2)


def _without_surname(name: str, heading: Role) -> str:
    if "," in name:
        return name.partition(",")[2].strip() or name
    words = name.split()
    small = [word for word in words if not word.isupper()]  # French lists put the surname in capitals
    if 0 < len(small) < len(words):
        return " ".join(word for word in small if not word.islower()) or small[0]  # less the de of de GAULLE
    return words[-1 if heading == "full-reversed" else 0]


def _cased(name: str, shouted: bool) -> str:
    """EMMA and emma become Emma. McKay stays, and so does TJ in a list that is not all capitals."""
    one_case = name.islower() or (name.isupper() and (shouted or len(name) > 2))
    return name.title() if one_case and _PLAIN.fullmatch(name) else name

"""The plans and word banks that ship with Inkcoach: TOML files, in a folder for each language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inkcoach_school.plans import files

FOLDER = Path(__file__).parent
BANKS = "banks.toml"


class Ready(NamedTuple):
    language: str
    ages: list[int]  # from, to
    about: str
    styles: list[str]  # the starters that suit it, the usual one first
    file: files.PlanFile


@cache
def banks(language: str) -> dict[str, dict[str, list[str]]]:
    """By the form's field, then by title. A language may have none."""
    path = FOLDER / language / BANKS
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


@cache
def by_key() -> dict[str, Ready]:
    """Keys such as `en-4-5`, the youngest first."""
    paths = sorted(path for path in FOLDER.glob("*/*.toml") if path.name != BANKS)
    return {f"{path.parent.name}-{path.stem}": _read(path) for path in paths}


def _read(path: Path) -> Ready:
    """Each lesson starts from the plan's `usual` choices, and may name a `bank` in place of its items."""
    table, language = tomllib.loads(path.read_text("utf-8")), path.parent.name
    banked = {title: items for field in banks(language).values() for title, items in field.items()}
    steps = [table["usual"] | lesson for lesson in table["lessons"]]
    for step in steps:
        if title := step.pop("bank", None):
            step.setdefault("title", title)
            step["items"] = banked[title]
    file = files.checked(table | {"format": files.FORMAT, "lessons": steps})
    return Ready(language, table["ages"], table["about"], table["styles"], file)

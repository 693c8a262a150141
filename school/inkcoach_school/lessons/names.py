"""A child's name in an alphabet that may lack some of its letters. The teacher is told of any change."""

import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy.orm import Session

from inkcoach.errors import LabelError
from inkcoach.reading import MissingLettersError, spell
from inkcoach_school import lessons
from inkcoach_school.lessons import words
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom


class ChangedName(NamedTuple):
    name: str
    written: str  # empty if it is skipped
    missing: list[str]  # the letters that would keep it whole


def writable(name: str, labels: Collection[str]) -> str:
    """In a case that the alphabet has, and without the accents, hyphens or apostrophes that it lacks. Else empty."""
    for cased in (name, name.upper(), name.lower()):
        with suppress(LabelError):
            try:
                return words.as_written(name, labels)
            except MissingLettersError:
                plain = "".join(letter if letter in labels else _bare(letter) for letter in cased)
                return words.as_written(plain, labels)
    return ""


def _bare(letter: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", letter))) or " " * (letter in " -")


def changes(names: Iterable[str], labels: Collection[str]) -> list[ChangedName]:
    """The names that the alphabet cannot write as they are."""
    found = []
    for name in dict.fromkeys(names):
        with suppress(LabelError):
            try:
                spell(words.as_meant(name, labels), labels)
            except MissingLettersError as failure:
                found.append(ChangedName(name, writable(name, labels), failure.missing))
    return found


def changes_in_class(db: Session, classroom: Classroom) -> list[tuple[Alphabet, list[ChangedName]]]:
    """Those that its open lessons change, by alphabet. So it tells of a child who has joined since they were set."""
    asked: dict[int, list[str]] = {}
    for lesson in lessons.open_lessons(db, classroom.id):
        if lesson.own_name and lesson.alphabet_id:
            theirs = [child.name for child in classroom.children if lesson.is_for(child.id)]
            asked.setdefault(lesson.alphabet_id, []).extend(theirs)
    changed = {key: changes(names, set(lessons.labels_of(db, key))) for key, names in asked.items()}
    return [(db.get_one(Alphabet, key), found) for key, found in changed.items() if found]

"""Telling a teacher of names that her alphabet changes, and what she can do about it."""

from collections.abc import Sequence
from typing import NamedTuple

from flask_babel import gettext, ngettext

from inkcoach_authoring.studio import offers
from inkcoach_school.lessons import names
from inkcoach_school.lessons.names import ChangedName
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_server import access
from inkcoach_server.context import db

MOST_NAMED = 3  # a notice of a whole class would hide the page


class NamesNotice(NamedTuple):
    alphabet: Alphabet
    text: str
    offered: list[str]  # both are empty for a colleague's alphabet, which she cannot change
    undrawn: list[str]


def told(alphabet_name: str, changed: Sequence[ChangedName]) -> str:
    letters = " ".join(_missing(changed))
    sentences = [gettext("“%(alphabet)s” lacks %(letters)s.", alphabet=alphabet_name, letters=letters)]
    for name, written, _ in changed[:MOST_NAMED]:
        if written:
            sentences.append(gettext("%(name)s is written “%(written)s”.", name=name, written=written))
        else:
            sentences.append(gettext("The name %(name)s is skipped.", name=name))
    if others := len(changed[MOST_NAMED:]):
        sentences.append(ngettext("%(num)d other name changes too.", "%(num)d other names change too.", others))
    return " ".join(sentences)


def notices(classroom: Classroom) -> list[NamesNotice]:
    found = []
    for alphabet, changed in names.changes_in_class(db(), classroom):
        missing = _missing(changed) if alphabet.teacher_id == access.teacher().id else []
        offered = list(offers.of(db(), alphabet, missing))
        undrawn = [label for label in missing if label not in offered]
        found.append(NamesNotice(alphabet, told(alphabet.name, changed), offered, undrawn))
    return found


def _missing(changed: Sequence[ChangedName]) -> list[str]:
    return list(dict.fromkeys(label for each in changed for label in each.missing))

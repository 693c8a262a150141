"""The lesson form: what it offers, what it starts with, and what a filled one means."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from flask import abort
from flask_babel import gettext
from werkzeug.datastructures import MultiDict

from inkcoach import starters
from inkcoach.ink.strokes import Ink
from inkcoach_authoring.studio import alphabets
from inkcoach_school import lessons
from inkcoach_school.lessons import words
from inkcoach_school.lessons.kinds import KINDS, LETTERS, Kind
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_server import access
from inkcoach_server.context import db
from inkcoach_server.translations import LANGUAGES

Fields: TypeAlias = MultiDict[str, str]


@dataclass
class Choice:
    """An alphabet, or a starter of which she has no copy yet."""

    name: str
    starter: str | None
    alphabet: Alphabet | None = None

    @property
    def key(self) -> str:
        return str(self.alphabet.id if self.alphabet else self.starter)

    @cached_property
    def labels(self) -> list[str]:
        if self.alphabet is None:
            return list(dict.fromkeys(each.label for each in starters.samples(self.key)))
        return lessons.labels_of(db(), self.alphabet.id)

    def drawings(self) -> dict[str, tuple[Ink, Sequence[float] | None]]:
        """The taught form of each letter, with its guide lines."""
        if self.alphabet is None:
            return {each.label: (each.strokes, each.lines) for each in reversed(starters.samples(self.key))}
        return lessons.taught_forms(db(), self.alphabet.id)

    def families(self) -> dict[str, list[str]]:
        return lessons.families(self.starter, self.labels)

    def made(self) -> Alphabet:
        self.alphabet = self.alphabet or alphabets.create(db(), access.teacher().id, self.name, self.starter)
        return self.alphabet


def fields_of(lesson: Lesson, *, whole: bool) -> Fields:
    """A lesson's choices, to start another from. With `whole`, what it asked and of whom too."""
    fields: Fields = MultiDict({"kind": lesson.kind, "help": lesson.help, "ruling": lesson.ruling})
    optional = {
        "alphabet": lesson.alphabet_id,
        "second": lesson.second_alphabet_id,
        "own_name": lesson.own_name,
        "weekday": lesson.weekday,
    }
    fields.update({name: str(value) for name, value in (optional | lesson.policy).items() if value})
    fields.setlist("required", lesson.policy.get("required", []))
    if whole:
        fields.setlist("item", lesson.items)
        fields.setlist("child", map(str, lesson.child_ids or ()))
    return fields


class LessonForm:
    def __init__(self, classroom: Classroom, fields: Fields) -> None:
        self.classroom, self.fields = classroom, fields
        usable = lessons.usable_alphabets(db(), classroom.id, access.teacher().id)
        self.hers = [Choice(alphabet.name, alphabet.starter, alphabet) for alphabet in usable]
        copied = {alphabet.starter for alphabet in usable}
        self.ready = [
            Choice(gettext(starters.about(name).title), name) for name in starters.names() if name not in copied
        ]

    @classmethod
    def fresh(cls, classroom: Classroom, given: Fields) -> "LessonForm":
        """With the last lesson's choices, but for those that are given."""
        last = lessons.latest(db(), classroom.id)
        fields = fields_of(last, whole=False) if last else MultiDict()
        if "kind" in given:
            fields.poplist("alphabet")
            fields.poplist("second")
        for name, values in given.lists():
            fields.setlist(name, values)
        return cls(classroom, fields).completed()

    def completed(self) -> "LessonForm":
        """With an alphabet that exists, and each `item` and `child` where the page shows it."""
        fields = self.fields
        chosen = self.find(fields.get("alphabet"))
        fields["alphabet"] = chosen.key if chosen else self.usual[self.kind.name]
        if not self.kind.single:
            fields[self.kind.field] = "".join(f"{item}\n" for item in fields.poplist("item"))
        fields["who"] = "some" if fields.getlist("child") else ""
        return self

    @property
    def kind(self) -> Kind:
        return KINDS.get(self.fields.get("kind", ""), LETTERS)

    def find(self, key: str | None) -> Choice | None:
        """By id, or by a starter's name, which means her copy of it once she has one."""
        return next((each for each in [*self.hers[::-1], *self.ready] if key and key in (each.key, each.starter)), None)

    @cached_property
    def usual(self) -> dict[str, str]:
        """The alphabet for each kind: the one that she used last, else her newest that suits, else a starter."""
        keys = {}
        lettered = [each for each in self.hers if each.starter not in ("digits", "shapes")]
        for kind in KINDS.values():
            last, suits = lessons.latest(db(), self.classroom.id, kind.name), lettered if kind.any_alphabet else []
            starter = LANGUAGES[self.classroom.language].starters.get(kind.starter, kind.starter)
            found = (last and self.find(str(last.alphabet_id))) or (suits[-1] if suits else self.find(starter))
            keys[kind.name] = found.key if found else starter
        return keys

    @cached_property
    def alphabet(self) -> Choice:
        return self.find(self.fields.get("alphabet")) or abort(404)

    @cached_property
    def second(self) -> Choice | None:
        return (self.find(self.fields["second"]) or abort(404)) if self.fields.get("second") else None

    @property
    def items(self) -> list[str]:
        field = self.kind.field
        return self.fields.getlist(field) if self.kind.single else self.kind.split(self.fields.get(field, ""))

    @property
    def child_ids(self) -> list[int] | None:
        who, everyone = self.fields.get("who"), self.classroom.children
        if who == "some":
            return [child.id for child in everyone if str(child.id) in self.fields.getlist("child")]
        return [child.id for child in everyone if f"group:{child.group}" == who] if who else None

    def _wants(self, extra: str) -> bool:
        return extra in self.fields and self.kind.personal

    def check(self) -> list[str]:
        """The items as they would be set. Refuses what the alphabets cannot write."""
        days = words.weekdays(self.classroom.language) if self._wants("weekday") else []
        second = self.second.labels if self.second else None
        return lessons.checked_items(self.kind.name, self.items, self.alphabet.labels, days, second)

    def warning(self) -> str:
        """About names that cannot be written in full, which is no reason to refuse the others their lesson."""
        ids = self.child_ids
        names = [child.name for child in self.classroom.children if ids is None or child.id in ids]
        if not (self._wants("own_name") and (missing := words.lacking(names, set(self.alphabet.labels)))):
            return ""
        text = gettext(
            "The alphabet lacks %(letters)s. Those names will lose their accents, or be skipped.",
            letters=words.listing(missing),
        )
        return str(text)

    def set_lesson(self) -> Lesson:
        self.check()  # before any starter is copied
        fields = self.fields
        return lessons.set_lesson(
            db(),
            self.classroom,
            self.alphabet.made(),
            self.kind.name,
            self.items,
            child_ids=self.child_ids,
            second_alphabet=self.second.made() if self.second else None,
            own_name=self._wants("own_name"),
            weekday=self._wants("weekday"),
            policy={
                "strategy": fields.get("strategy", "strict"),
                "leniency": fields.get("leniency", 0.0, float),
                "standard": fields.get("standard", "forming"),
                "required": fields.getlist("required"),
            },
            help=fields.get("help", "watch"),
            ruling=fields.get("ruling", "baseline"),
            replace="keep" not in fields,
        )

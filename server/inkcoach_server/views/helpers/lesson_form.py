"""The lesson form: what it offers, what it starts with, and what a filled one means."""

from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any, TypeAlias

import msgspec
from flask import abort
from flask_babel import gettext
from werkzeug.datastructures import MultiDict

from inkcoach.errors import InkcoachError, LabelError
from inkcoach.grading.verdict import DEFAULT_POLICY
from inkcoach.reading import MissingLettersError
from inkcoach_school import lessons, plans
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons import attachments, names, words
from inkcoach_school.lessons.choices import choices_of
from inkcoach_school.lessons.kinds import KINDS, LETTERS, Kind
from inkcoach_school.progression.copybook import ModelInk
from inkcoach_school.tables.lessons import Lesson, Plan
from inkcoach_school.tables.people import Classroom
from inkcoach_server import access
from inkcoach_server.context import db
from inkcoach_server.translations import LANGUAGES
from inkcoach_server.views.helpers import changed_names
from inkcoach_server.views.helpers.shelf import Choice, Shelf

Fields: TypeAlias = MultiDict[str, str]


def fields_of(lesson: Lesson, *, whole: bool) -> Fields:
    """A lesson's choices, to start another from. With `whole`, its title, and what it asked and of whom too."""
    chosen = choices_of(lesson) | lesson.policy | {"policy": None, "title": whole and lesson.title}
    chosen |= {"kind": lesson.kind, "alphabet": lesson.alphabet_id, "second": lesson.second_alphabet_id}
    if whole:
        chosen |= {"item": lesson.items, "child": lesson.child_ids}
    lists = {name: value if isinstance(value, list) else [value] for name, value in chosen.items() if value}
    return MultiDict({name: list(map(str, values)) for name, values in lists.items()})


def chosen_children(classroom: Classroom, fields: Fields) -> list[int] | None:
    """What "Who it is for" says. None is the whole class."""
    who, everyone = fields.get("who"), classroom.children
    if who == "some":
        return [child.id for child in everyone if str(child.id) in fields.getlist("child")]
    return [child.id for child in everyone if f"group:{child.group}" == who] if who else None


class LessonForm:
    def __init__(self, classroom: Classroom, fields: Fields) -> None:
        self.classroom, self.fields, self.shelf = classroom, fields, Shelf(classroom)

    @classmethod
    def fresh(cls, classroom: Classroom, given: Fields) -> "LessonForm":
        """With the choices of the last lesson for the whole class, but for those that are given."""
        last = lessons.latest(db(), classroom.id, for_all=True)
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
        chosen = self.shelf.find(fields.get("alphabet"))
        fields["alphabet"] = chosen.key if chosen else self.usual[self.kind.name]
        if not self.kind.single:
            items = fields.poplist("item")
            fields[self.kind.field] = words.typed(items) if self.kind.split is words.split else "\n".join(items)
        fields["who"] = "some" if fields.getlist("child") else ""
        return self

    @property
    def kind(self) -> Kind:
        return KINDS.get(self.fields.get("kind", ""), LETTERS)

    @cached_property
    def plan(self) -> Plan | None:
        """The plan that the lesson is for."""
        plan = access.own(Plan, self.fields["plan"]) if self.fields.get("plan") else None
        return abort(404) if plan and plan.classroom_id != self.classroom.id else plan

    @cached_property
    def editing(self) -> Lesson | None:
        """The lesson, of that plan or waiting, whose place it takes."""
        lesson = access.own(Lesson, self.fields["editing"]) if self.fields.get("editing") else None
        return abort(404) if lesson and lesson.classroom_id != self.classroom.id else lesson

    @cached_property
    def usual(self) -> dict[str, str]:
        """The alphabet for each kind: the plan's, the one used last, her newest that suits, or else a starter."""
        keys = {}
        plan = self.plan or next((each for each in plans.of_class(db(), self.classroom.id) if each.running), None)
        style = self.shelf.find(str(plan.alphabet_id)) if plan else None
        for kind in KINDS.values():
            last = lessons.latest(db(), self.classroom.id, kind.name)
            suits = self.shelf.lettered if kind.any_alphabet else []
            starter = LANGUAGES[self.classroom.language].starters.get(kind.starter, kind.starter)
            found = self.shelf.find(str(last.alphabet_id)) if last else None
            found = style if style and not kind.traced else found
            found = found or (suits[-1] if suits else self.shelf.find(starter))
            keys[kind.name] = found.key if found else starter
        return keys

    @cached_property
    def alphabet(self) -> Choice:
        return self.shelf.get(self.fields.get("alphabet"))

    @cached_property
    def second(self) -> Choice | None:
        return self.shelf.get(self.fields["second"]) if self.fields.get("second") else None

    @property
    def items(self) -> list[str]:
        field = self.kind.field
        return self.fields.getlist(field) if self.kind.single else self.kind.split(self.fields.get(field, ""))

    @property
    def child_ids(self) -> list[int] | None:
        return self.plan.child_ids if self.plan else chosen_children(self.classroom, self.fields)

    @property
    def day(self) -> date | None:
        try:
            return msgspec.convert(self.fields.get("day") or None, date | None)
        except msgspec.ValidationError:
            raise Refusal(N_("Give the date as 2027-09-30.")) from None

    def _wants(self, extra: str) -> bool:
        return extra in self.fields and self.kind.personal

    def check(self) -> list[str]:
        """The items as they would be set. Refuses what the alphabets cannot write."""
        days = words.weekdays(self.classroom.language) if self._wants("weekday") else []
        second = self.second.labels if self.second else None
        return lessons.checked_items(self.kind.name, self.items, self.alphabet.labels, days, second)

    def _names(self) -> list[str]:
        ids = self.child_ids
        theirs = [child.name for child in self.classroom.children if ids is None or child.id in ids]
        return theirs if self._wants("own_name") else []

    def _unheard(self) -> str:
        alphabet = self.alphabet.alphabet
        silent = attachments.unheard(db(), self.classroom.id, alphabet.id if alphabet else None, self.check())
        text = gettext(
            "No recording or picture: %(words)s. A tablet with no voice of its own will send the child to you. "
            "Record them under Sounds and pictures.",
            words=", ".join(silent),
        )
        return str(text) if silent else ""

    def warning(self) -> str:
        """About words that cannot be heard, or names that cannot be written as they are. The lesson is still set."""
        if self.kind.spoken and not self.kind.free:
            return self._unheard()
        labels = set(self.alphabet.labels)
        if changed := names.changes(self._names(), labels):
            return changed_names.told(self.alphabet.name, changed)
        if words.only_capitals(labels) and any(name != name.upper() for name in self._names()):
            return str(gettext("This alphabet has only capitals, so names are written in capitals."))
        return ""

    def offered(self) -> list[str]:
        """The letters that the alphabet lacks for what she has asked, and that one tap can add."""
        labels, missing = set(self.alphabet.labels), []
        days = words.weekdays(self.classroom.language) if self._wants("weekday") else []
        for text in [] if self.kind.single else [*self._names(), *days, *self.items[: lessons.MAX_ITEMS]]:
            with suppress(Refusal, InkcoachError):
                try:
                    self.kind.letters(words.as_meant(text, labels), labels)
                except MissingLettersError as failure:
                    missing += failure.missing
        return self.alphabet.offered(missing)

    def first_model(self, items: list[str]) -> ModelInk | None:
        """What a child is first shown, but for her name. `items` are checked."""
        copybook = self.alphabet.copybook() if items else None
        with suppress(LabelError):  # a letter that was just added, and is not in force yet
            return copybook.shown(self.kind.exercise, items[0]) if copybook else None
        return None

    def lesson(self) -> Lesson:
        """Checked, and not yet in the records."""
        self.check()  # before any starter is copied
        fields = self.fields
        policy: dict[str, Any] = {
            "strategy": fields.get("strategy", DEFAULT_POLICY.strategy),
            "leniency": fields.get("leniency", DEFAULT_POLICY.leniency, float),
            "standard": fields.get("standard", DEFAULT_POLICY.standard),
            "required": fields.getlist("required"),
        }
        lesson = lessons.checked_lesson(
            db(),
            self.classroom,
            self.alphabet.made(),
            self.kind.name,
            self.items,
            child_ids=chosen_children(self.classroom, fields),
            second_alphabet=self.second.made() if self.second else None,
            own_name=self._wants("own_name"),
            weekday=self._wants("weekday"),
            policy=policy,
            **{name: fields[name] for name in ("title", "help", "goal", "repeats", "ruling") if fields.get(name)},
        )
        lesson.replaces = "keep" not in fields
        return lesson

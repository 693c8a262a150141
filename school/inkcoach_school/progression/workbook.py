"""One child's open lessons and her place in each, held in memory while she has a tablet."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach.ink.samples import Lines
from inkcoach.reading import is_right_to_left
from inkcoach_school.helps import Help
from inkcoach_school.lessons import kinds
from inkcoach_school.progression import rules
from inkcoach_school.progression.copybook import Copybook
from inkcoach_school.progression.courses import course_of, weak_letters
from inkcoach_school.progression.rules import Course, Outcome, Place
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Progress

Number = Annotated[int, Meta(ge=0, lt=2**31)]
Text = Annotated[str, Meta(min_length=1, max_length=600, pattern=r"^[^\x00]*$")]

AHEAD = 5  # exercises that a tablet holds, in case the Wi-Fi drops


class Asked(Struct, frozen=True, kw_only=True):
    """The part of an exercise that a tablet names when it sends ink."""

    lesson: Number
    step: Number
    version: Number
    kind: Annotated[str, Meta(pattern=rf"\A({'|'.join(kinds.EXERCISES)})\Z")]
    label: Text
    help: Help
    word: Text | None = None  # the word in boxes that this letter is in
    part: Number | None = None  # of a primitive: which part of the letter it is


class Exercise(Asked, frozen=True, kw_only=True):
    ruling: str
    lines: Lines | None  # as given to the analyser
    letters: tuple[str, ...]  # of a word in boxes, with the level of each so far and the box to write in
    levels: tuple[str, ...]
    box: int | None
    leftward: bool
    progress: float  # through the lesson, from 0 to 1
    done: bool


class Setting(NamedTuple):
    """A lesson with the alphabets in force for it: the taught one, then any other that is accepted."""

    lesson: Lesson
    copybooks: list[Copybook]

    def lines(self, kind: str, label: str) -> Lines | None:
        """`label` is any letter of what is written."""
        return self.copybooks[0].lines(label) if self.lesson.ruling != "none" and kind != "primitive" else None


class Bookmark(NamedTuple):
    step: int
    place: Place


class Workbook:
    def __init__(self, db: Session, child: Child, language: str, settings: list[Setting]) -> None:
        """`settings` are her class's open lessons, the newest first."""
        self.child = child
        self._settings = {
            each.lesson.id: each
            for each in settings
            if each.copybooks and (each.lesson.child_ids is None or child.id in each.lesson.child_ids)
        }
        kept = select(Progress).where(Progress.child_id == child.id, Progress.lesson_id.in_(self._settings))
        stored = {row.lesson_id: Bookmark(row.step, msgspec.convert(row.state, Place)) for row in db.scalars(kept)}
        weak = weak_letters(db, child.id)
        self._courses: dict[int, Course] = {}
        self.bookmarks: dict[int, Bookmark] = {}
        for lesson_id, (lesson, copybooks) in reversed(self._settings.items()):
            # A lesson that interrupts another is not made longer.
            interrupts = any(not place.done and place.tasks for _, place in self.bookmarks.values())
            course = course_of(lesson, copybooks[0].labels, child.name, language, [] if interrupts else weak)
            self._courses[lesson_id] = course
            self.mark(lesson_id, stored.get(lesson_id, Bookmark(0, Place())))

    def mark(self, lesson_id: int, bookmark: Bookmark) -> None:
        """Never goes back."""
        known = self.bookmarks.get(lesson_id)
        if lesson_id in self._courses and (known is None or known.step < bookmark.step):
            self.bookmarks[lesson_id] = Bookmark(bookmark.step, rules.settle(bookmark.place, self._courses[lesson_id]))

    def after(self, asked: Asked, outcome: Outcome) -> Bookmark | None:
        """Where this attempt takes her; none if it is late, or not what she is to write."""
        step, place = self.bookmarks.get(asked.lesson, Bookmark(0, Place()))
        if asked.step < step or not place.tasks or place.tasks[0].asks != (asked.kind, asked.label, asked.help):
            return None
        return Bookmark(step + 1, rules.advance(place, outcome, self._courses[asked.lesson]))

    def exercises(self) -> Iterator[Exercise]:
        """The one in hand, then those that follow if she passes each."""
        bookmarks = {lesson: mark for lesson, mark in self.bookmarks.items() if mark.place.tasks}
        for _ in range(1 + AHEAD if bookmarks else 0):
            lesson_id = max(bookmarks, key=lambda lesson: (not bookmarks[lesson].place.done, lesson))
            step, place = bookmarks[lesson_id]
            yield self._exercise(lesson_id, step, place)
            bookmarks[lesson_id] = Bookmark(step + 1, rules.advance(place, Outcome("good"), self._courses[lesson_id]))

    def _exercise(self, lesson_id: int, step: int, place: Place) -> Exercise:
        setting, task = self._settings[lesson_id], place.tasks[0]
        (kind, label, help), box = task.asks, task.box
        return Exercise(
            lesson=lesson_id,
            step=step,
            version=setting.copybooks[0].version_id,
            kind=kind,
            label=label,
            help=help,
            word=None if box is None else task.label,
            part=task.parts[0] if kind == "primitive" else None,
            ruling=setting.lesson.ruling,
            lines=setting.lines(kind, task.letters[box or 0] if task.letters else label),
            letters=() if box is None else task.letters,
            levels=task.levels,
            box=box,
            leftward=is_right_to_left(task.label),
            progress=round(rules.progress(place, self._courses[lesson_id]), 2),
            done=place.done,
        )

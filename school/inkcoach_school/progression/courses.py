"""From a teacher's lesson to one child's course."""

import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import NamedTuple, cast

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach.errors import LabelError
from inkcoach.reading import MissingLettersError
from inkcoach_school.helps import Help
from inkcoach_school.lessons import words
from inkcoach_school.lessons.kinds import KINDS
from inkcoach_school.progression.rules import Course, Task
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.work import IS_FREE, PASSED, Attempt

MOST_REVIEWED = 2  # weak letters in one lesson, so that it stays the teacher's lesson


class WeakLetter(NamedTuple):
    alphabet_id: int
    label: str
    lesson_id: int  # where she last missed it


def weak_letters(db: Session, child_id: int) -> list[WeakLetter]:
    """Those that she has missed and not since passed freehand, the longest waiting first. Overrulings count."""
    telling = select(func.max(Attempt.id)).filter_by(child_id=child_id, kind="letter")
    latest = telling.where(~PASSED | IS_FREE).group_by(Attempt.alphabet_id, Attempt.label)
    missed = select(Attempt.alphabet_id, Attempt.label, Attempt.lesson_id).where(Attempt.id.in_(latest), ~PASSED)
    return [WeakLetter(*row) for row in db.execute(missed.order_by(Attempt.id))]


def course_of(lesson: Lesson, labels: Collection[str], name: str, language: str, weak: list[WeakLetter]) -> Course:
    """`labels` are the alphabet's, `name` is the child's and `language` her class's."""
    day = words.weekdays(language)[date.today().weekday()] if lesson.weekday else ""
    texts = [_writable(word, labels) for word, wanted in ((name, lesson.own_name), (day, lesson.weekday)) if wanted]
    items = tuple(_task(lesson, text, labels) for text in (*texts, *lesson.items))
    covered = {label for task in items if task for label in task.letters or (task.label,)}
    review = [
        Task("letter", label, "trace", "copy")
        for alphabet_id, label, lesson_id in weak
        if alphabet_id == lesson.alphabet_id and lesson_id != lesson.id and label in labels and label not in covered
    ]
    return Course(items, tuple(review[:MOST_REVIEWED]), labels.__contains__)


def _writable(word: str, labels: Collection[str]) -> str:
    """In a case that the alphabet has, and without the accents, hyphens or apostrophes that it lacks."""
    for cased in (word, word.upper(), word.lower()):
        with suppress(LabelError):
            try:
                return words.as_written(word, labels)
            except MissingLettersError:
                plain = "".join(letter if letter in labels else _bare(letter) for letter in cased)
                return words.as_written(plain, labels)
    return ""


def _bare(letter: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", letter))) or " " * (letter in " -")


def _task(lesson: Lesson, text: str, labels: Collection[str]) -> Task | None:
    kind = KINDS[lesson.kind]
    try:
        letters = tuple(kind.letters(text, labels))
    except LabelError:
        return None
    help = "memory" if kind.read else cast(Help, lesson.help)  # any help would give a hidden answer away
    boxes = ("",) * len(letters) if kind.boxed else ()
    return Task(kind.exercise, text, help, letters=() if kind.single else letters, levels=boxes)

"""Setting and closing lessons."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from babel.dates import get_day_names
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach import starters
from inkcoach.grading.verdict import Policy
from inkcoach.reading import MissingLettersError, spell
from inkcoach_school.changes import announce
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons import sums
from inkcoach_school.plain_text import tidy
from inkcoach_school.progression.rules import HELPS
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import IS_DRAWING, Alphabet, Sample
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Progress

KINDS = ("letters", "words", "joined", "dictation", "sums")
PERSONAL = ("words", "joined")  # the kinds that can begin with the child's name and the day
RULINGS = ("none", "baseline", "four", "seyes")
MAX_ITEMS = 200  # more than the largest starter has letters


def labels_of(db: Session, alphabet_id: int) -> list[str]:
    """The letters that a teacher has drawn, in her order."""
    drawn = select(Sample.label).where(Sample.alphabet_id == alphabet_id, IS_DRAWING)
    return list(db.scalars(drawn.group_by(Sample.label).order_by(func.min(Sample.position), func.min(Sample.id))))


def families(starter: str | None, labels: list[str]) -> dict[str, list[str]]:
    """Each label once, by its family in that starter. Those of no family come last, under an empty name."""
    left = dict.fromkeys(labels, True)
    known = starters.families(starter) if starter in starters.names() else {}
    found = {family: [label for label in members if left.pop(label, False)] for family, members in known.items()}
    return {family: members for family, members in (found | {"": list(left)}).items() if members}


def weekdays(language: str) -> list[str]:
    """Monday first."""
    names = get_day_names("wide", "stand-alone", language)
    return [names[day] for day in range(7)]


def as_written(word: str, labels: Collection[str]) -> str:
    """The word in a case that the alphabet has, or MissingLettersError with the fewest letters that it would need."""
    failures = []
    for cased in dict.fromkeys((word, word.replace("’", "'"), word.upper(), word.lower())):
        try:
            spell(cased, labels)
        except MissingLettersError as failure:
            failures.append(failure)
        else:
            return cased
    raise min(failures, key=lambda failure: len(failure.missing))


def lacking(words: Iterable[str], labels: Collection[str]) -> dict[str, list[str]]:
    """Each word that the alphabet cannot write, with the letters that it would need."""
    found = {}
    for word in words:
        try:
            as_written(word, labels)
        except MissingLettersError as failure:
            found[word] = failure.missing
    return found


def listing(missing: Mapping[str, list[str]]) -> str:
    """`é (été), Ë (Zoë)`"""
    return ", ".join(
        word if letters == [word] else f"{' '.join(letters)} ({word})" for word, letters in missing.items()
    )


def checked_items(
    kind: str, items: Iterable[str], labels: Collection[str], days: Iterable[str], second: Collection[str] | None
) -> list[str]:
    """The items as a lesson stores them, if the alphabet's labels can write them and the days, and a second's too."""
    items, days = list(items), list(days)
    if len(items) > MAX_ITEMS:
        raise Refusal(N_("A lesson holds at most %(most)s letters, words or sums."), most=MAX_ITEMS)
    if kind != "letters":
        items = [sums.plain(item) if kind == "sums" else tidy(item) for item in items if tidy(item)]
    if missing := _unwritable(kind, items, set(labels)) | lacking(days, labels):
        raise Refusal(N_("The alphabet lacks %(letters)s. Draw them, or choose another."), letters=listing(missing))
    if kind not in ("letters", "sums"):
        items = [as_written(word, labels) for word in items]
    written = map(sums.answer, items) if kind == "sums" else items
    needed = items if kind == "letters" else [label for text in written for label in spell(text, labels)]
    if second is not None and (missing := {label: [label] for label in needed if label not in second}):
        raise Refusal(N_("The second style lacks %(letters)s."), letters=listing(missing))
    return list(dict.fromkeys(items))


def _unwritable(kind: str, items: list[str], labels: Collection[str]) -> dict[str, list[str]]:
    if kind == "letters":
        return {label: [label] for label in items if label not in labels}
    if kind == "sums":
        return {item: digits for item in items for digits in lacking([sums.answer(item)], labels).values()}
    return lacking(items, labels)


def set_lesson(
    db: Session,
    classroom: Classroom,
    alphabet: Alphabet,
    kind: str,
    items: Iterable[str],
    *,
    child_ids: Collection[int] | None = None,
    second_alphabet: Alphabet | None = None,
    own_name: bool = False,
    weekday: bool = False,
    policy: Mapping[str, Any] | None = None,
    help: str = "watch",
    ruling: str = "baseline",
    replace: bool = True,
) -> Lesson:
    """
    Check a lesson, add it and announce it; the caller commits. `child_ids` is None for the whole class.
    With `replace`, the open lessons that are for none but these children are closed.
    """
    if kind not in KINDS or help not in HELPS or ruling not in RULINGS:
        raise Refusal(N_("That is not one of the choices."))
    Policy(**(policy or {}))
    own_name, weekday = (wanted and kind in PERSONAL for wanted in (own_name, weekday))
    days = weekdays(classroom.language) if weekday else []
    second_alphabet = None if second_alphabet is alphabet else second_alphabet
    second = labels_of(db, second_alphabet.id) if second_alphabet else None
    items = checked_items(kind, items, labels_of(db, alphabet.id), days, second)
    if not (items or own_name or weekday):
        raise Refusal(N_("Choose at least one thing to write."))
    everyone = {child.id for child in classroom.children}
    if child_ids is not None and not (child_ids and everyone.issuperset(child_ids)):
        raise Refusal(N_("Choose at least one child of this class."))
    if replace:
        for older in open_lessons(db, classroom.id):
            theirs = everyone if older.child_ids is None else everyone.intersection(older.child_ids)
            if child_ids is None or theirs.issubset(child_ids):
                older.open = False
    lesson = Lesson(
        classroom_id=classroom.id,
        alphabet_id=alphabet.id,
        second_alphabet_id=second_alphabet.id if second_alphabet else None,
        kind=kind,
        items=items,
        own_name=own_name,
        weekday=weekday,
        child_ids=None if child_ids is None else sorted(set(child_ids)),
        policy=dict(policy or {}),
        help=help,
        ruling=ruling,
    )
    db.add(lesson)
    db.flush()
    announce(db, "classroom", classroom.id)
    return lesson


def close(db: Session, lesson: Lesson) -> None:
    lesson.open = False
    announce(db, "classroom", lesson.classroom_id)


def open_lessons(db: Session, classroom_id: int) -> list[Lesson]:
    """Newest first."""
    return list(db.scalars(select(Lesson).filter_by(classroom_id=classroom_id, open=True).order_by(Lesson.id.desc())))


def closed_lessons(db: Session, classroom_id: int, most: int) -> list[Lesson]:
    closed = select(Lesson).filter_by(classroom_id=classroom_id, open=False)
    return list(db.scalars(closed.order_by(Lesson.id.desc()).limit(most)))


def latest(db: Session, classroom_id: int, kind: str | None = None) -> Lesson | None:
    newest = select(Lesson).filter_by(classroom_id=classroom_id).order_by(Lesson.id.desc()).limit(1)
    return db.scalar(newest.filter_by(kind=kind) if kind else newest)


def finishers(db: Session, lesson: Lesson) -> int:
    return db.scalar(select(func.count()).where(Progress.lesson_id == lesson.id, Progress.done)) or 0


def usable_alphabets(db: Session, classroom_id: int, teacher_id: int) -> list[Alphabet]:
    """Her own, and those that colleagues have used in this class."""
    here = Lesson.classroom_id == classroom_id
    used = select(Lesson.alphabet_id).where(here).union(select(Lesson.second_alphabet_id).where(here))
    usable = (Alphabet.teacher_id == teacher_id) | Alphabet.id.in_(used)
    return list(db.scalars(select(Alphabet).where(usable).order_by(Alphabet.id)))

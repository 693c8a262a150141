"""Sending one letter to the whole class, from the wall."""

from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.lessons.choices import Choices, choices_of
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom

LOOK_BACK = 20  # closed lessons, among which to find one that the whole class had


def letters(db: Session, classroom: Classroom) -> dict[Alphabet, list[str]]:
    """Of the whole class's alphabet, then of any other that some child is writing in."""
    in_use = [*_of_the_whole_class(db, classroom)[:1], *lessons.open_lessons(db, classroom.id)]
    alphabet_ids = dict.fromkeys(each.alphabet_id for each in in_use if each.alphabet_id)
    return {db.get_one(Alphabet, each): lessons.labels_of(db, each) for each in alphabet_ids}


def send(db: Session, classroom: Classroom, label: str, alphabet_id: int | None = None) -> None:
    """It is ruled and judged as the whole class's lessons are, and takes the place of any letter sent before."""
    having = [alphabet for alphabet, labels in letters(db, classroom).items() if label in labels]
    alphabet = next((each for each in having if alphabet_id in (None, each.id)), None)
    if alphabet is None:
        raise Refusal(N_("None of the class's lessons has that letter now."))
    usual = _of_the_whole_class(db, classroom)
    alike = [each for each in usual if each.alphabet_id == alphabet.id]
    like = next(iter(alike or usual), Lesson(classroom_id=classroom.id, **choices_of(Choices())))
    for earlier in lessons.open_lessons(db, classroom.id):
        if earlier.interrupts and earlier.child_ids is None:
            lessons.close(db, earlier)
    lessons.interrupt(db, like, alphabet, label)
    classroom.paused = False


def _of_the_whole_class(db: Session, classroom: Classroom) -> list[Lesson]:
    """The one that the class is at, then the open ones, then earlier ones. A check-up's rules are not the usual."""
    latest = lessons.latest(db, classroom.id)
    found = [latest] if latest and latest.open else []
    found += [*lessons.open_lessons(db, classroom.id), *lessons.closed_lessons(db, classroom.id, LOOK_BACK)]
    usual = [each for each in found if each.alphabet_id and not (each.interrupts or each.once)]
    return [each for each in usual if lessons.covers(classroom, each.child_ids, None)]

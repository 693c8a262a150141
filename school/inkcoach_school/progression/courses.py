"""From a teacher's lesson to one child's course."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import cast

from inkcoach.errors import LabelError
from inkcoach_school.helps import Help
from inkcoach_school.lessons import names, words
from inkcoach_school.lessons.kinds import KINDS
from inkcoach_school.progression.returning import DueLetter, WeakLetter
from inkcoach_school.progression.rules import Course, Task
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child

MOST_WEAK = 2  # letters brought back in one lesson, so that it stays the teacher's lesson
MOST_RETURNING = 4  # in a plan's lesson, weak and due together: about two minutes


def course_of(
    lesson: Lesson,
    labels: Collection[str],
    child: Child,
    today: date,
    weak: Sequence[WeakLetter] = (),
    due: Sequence[DueLetter] = (),
) -> Course:
    """`labels` are the alphabet's."""
    day = words.weekdays(child.classroom.language)[today.weekday()] if lesson.weekday else ""
    personal = ((child.name, lesson.own_name), (day, lesson.weekday))
    texts = [names.writable(word, labels) for word, wanted in personal if wanted]
    help = lesson.help if lesson.once else child.help or lesson.help
    items = tuple(_task(lesson, text, labels, cast(Help, help)) for text in (*texts, *lesson.items))
    others = set(labels) - {label for task in items if task for label in task.letters or (task.label,)}
    review = () if lesson.once else _review(lesson, others, weak, due)
    return Course(items, review, labels.__contains__, today.toordinal(), lesson.once)


def _review(lesson: Lesson, labels: set[str], weak: Sequence[WeakLetter], due: Sequence[DueLetter]) -> tuple[Task, ...]:
    """Those of the labels that she missed elsewhere; and in a plan, those that have rested long enough."""
    missed = [each.label for each in weak if each.alphabet_id == lesson.alphabet_id and each.lesson_id != lesson.id]
    tasks = [Task("letter", label, "trace", "copy") for label in missed if label in labels][:MOST_WEAK]
    for alphabet_id, label, slipped in due if lesson.plan_id else ():
        if alphabet_id == lesson.alphabet_id and label in labels and label not in missed:
            tasks.append(Task("letter", label, "copy" if slipped else "memory"))
    return tuple(tasks[:MOST_RETURNING])


def _task(lesson: Lesson, text: str, labels: Collection[str], help: Help) -> Task | None:
    kind = KINDS[lesson.kind]
    try:
        letters = tuple(kind.letters(text, labels))
    except LabelError:
        return None
    goal = cast(Help, lesson.goal)
    if kind.traced:
        help, goal = ("watch" if each == "watch" else "trace" for each in (help, goal))
    if kind.read:
        help = goal = "memory"  # any help would give a hidden answer away
    elif kind.wraps:  # a glimpse is too short to hold a sentence
        help, goal = ("copy" if each == "memory" else each for each in (help, goal))
    boxes = ("",) * len(letters) if kind.boxed else ()
    return Task(kind.exercise, text, help, goal, () if kind.single else letters, boxes, times=lesson.repeats)

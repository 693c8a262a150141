"""Whether a lesson could have asked what a tablet names. It errs towards yes: what is refused is lost."""

from inkcoach_school.lessons import kinds
from inkcoach_school.plain_text import MAX_NAME
from inkcoach_school.progression.workbook import Asked
from inkcoach_school.tables.lessons import Lesson


def is_set(lesson: Lesson, asked: Asked) -> bool:
    """Any letter of the alphabet may come back in any lesson, whole or in parts."""
    kind = kinds.KINDS[lesson.kind]
    if asked.word is not None and not (kind.boxed and _has(lesson, asked.word)):
        return False
    if kinds.of(asked.kind) is kinds.LETTERS:
        return True
    return asked.kind == kind.exercise and not kind.boxed and _has(lesson, asked.label)


def longest_text(lesson: Lesson) -> int:
    return max([MAX_NAME, *map(len, lesson.items)])


def _has(lesson: Lesson, text: str) -> bool:
    """A name or a day passes by its length, since either may have changed while the tablet was offline."""
    return text in lesson.items or ((lesson.own_name or lesson.weekday) and len(text) <= MAX_NAME)

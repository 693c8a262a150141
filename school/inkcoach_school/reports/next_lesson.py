"""What to set next, from how the class writes now."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.reports.counting import alphabets_used
from inkcoach_school.reports.faults import error_groups
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom
from inkcoach_school.tables.work import Attempt

MOST_LETTERS = 5  # the size of a usual family


class Suggestion(NamedTuple):
    alphabet_id: int
    labels: list[str]
    child_ids: list[int]  # those who get one of them wrong; none where the letters are new
    whole_class: bool


def next_lesson(db: Session, classroom: Classroom) -> Suggestion | None:
    """The letters that most children get wrong or, if there are none, the next that have not been set."""
    used = alphabets_used(db, classroom.id)
    if not used or db.scalar(select(Attempt.id).filter_by(classroom_id=classroom.id).limit(1)) is None:
        return None
    alphabet = used[0]
    who: dict[str, set[int]] = defaultdict(set)
    for group in error_groups(db, [child.id for child in classroom.children], alphabet.id):
        if group.fails:
            who[group.label].update(group.child_ids)
    if labels := sorted(who, key=lambda label: -len(who[label]))[:MOST_LETTERS]:
        child_ids = sorted({child_id for label in labels for child_id in who[label]})
        return Suggestion(alphabet.id, labels, child_ids, 2 * len(child_ids) > len(classroom.children))
    labels = _not_yet_set(db, classroom, alphabet)
    return Suggestion(alphabet.id, labels, [], True) if labels else None


def _not_yet_set(db: Session, classroom: Classroom, alphabet: Alphabet) -> list[str]:
    taught = select(Lesson.items).filter_by(classroom_id=classroom.id, alphabet_id=alphabet.id, kind="letters")
    done = {label for items in db.scalars(taught) for label in items}
    new = [label for label in lessons.labels_of(db, alphabet.id) if label not in done]
    return next(iter(lessons.families(alphabet.starter, new).values()))[:MOST_LETTERS] if done and new else []

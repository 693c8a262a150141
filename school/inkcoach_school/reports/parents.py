"""What a child's page for parents says. Nothing in it comes from another child."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach_school import lessons
from inkcoach_school.reports import grid
from inkcoach_school.reports.counting import alphabets_used
from inkcoach_school.reports.story import with_ink
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, Attempt

PAIRS = 6  # of letters, across an A4 or Letter page


class Page(NamedTuple):
    child: Child
    pairs: list[tuple[Attempt, Attempt]]  # her first and her latest attempt at a letter
    traced: bool  # she has not yet written a letter twice on her own, so the pairs are of traced ones
    secure: list[str]  # the letters that she writes on her own
    practising: list[str]


def pages(db: Session, children: Sequence[Child]) -> list[Page]:
    """For children of one class."""
    ids = [child.id for child in children]
    free = _spans(db, ids, free=True)
    traced = _spans(db, [each for each in ids if each not in free], free=False)
    spans = free | traced
    ink = with_ink(db, [each for hers in spans.values() for span in hers for each in span])
    secure: dict[int, dict[str, bool]] = defaultdict(dict)
    for alphabet in alphabets_used(db, children[0].classroom_id) if children else ():
        labels = lessons.labels_of(db, alphabet.id)
        for child_id, hers in grid.tallies(db, ids, alphabet.id, free=True).items():
            for label in filter(hers.__contains__, labels):
                secure[child_id].setdefault(label, hers[label].share("all").standing == "good")
    return [
        Page(
            child,
            [(ink[first], ink[last]) for first, last in spans.get(child.id, ()) if first in ink and last in ink],
            child.id in traced,
            [label for label, can in secure[child.id].items() if can],
            [label for label, can in secure[child.id].items() if not can],
        )
        for child in children
    ]


def _spans(db: Session, child_ids: list[int], free: bool) -> dict[int, list[tuple[int, int]]]:
    """The letters that each has practised for longest, whether or not they got better."""
    first, last = func.min(Attempt.id), func.max(Attempt.id)
    written = select(Attempt.child_id, first, last).where(Attempt.child_id.in_(child_ids), Attempt.kind == "letter")
    twice = written.where(IS_FREE if free else ~IS_FREE).group_by(Attempt.child_id, Attempt.label).having(first < last)
    spans = defaultdict(list)
    for child_id, *span in db.execute(twice.order_by(first - last)):
        spans[child_id].append((span[0], span[1]))
    return {child_id: sorted(hers[:PAIRS]) for child_id, hers in spans.items()}

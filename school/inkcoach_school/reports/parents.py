"""What a child's page for parents says. Nothing in it comes from another child."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from inkcoach_school.reports import needs
from inkcoach_school.reports.counting import alphabets_used, attempts_at, pairs
from inkcoach_school.reports.story import with_ink
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import IS_FREE, Attempt

PAIRS = 6  # of letters, across an A4 or Letter page
THINGS = 3  # to work on at home


class Page(NamedTuple):
    child: Child
    pairs: list[tuple[Attempt, Attempt]]  # her first and her latest attempt at a letter of one alphabet
    traced: bool  # she has not yet written a letter twice on her own, so the pairs are of traced ones
    letters: list[needs.WrittenLetter]

    @property
    def secure(self) -> list[needs.WrittenLetter]:
        return [letter for letter in self.letters if letter.is_secure]

    @property
    def practising(self) -> list[needs.WrittenLetter]:
        return [letter for letter in self.letters if not letter.is_secure]

    @property
    def to_work_on(self) -> list[needs.WrittenLetter]:
        return [letter for letter in needs.most_pressing(self.letters)[:THINGS] if letter.stage != needs.SECURE]

    @property
    def alphabet_id(self) -> int | None:
        """The one that she last wrote in."""
        return max(self.letters, key=lambda letter: letter.latest).alphabet_id if self.letters else None


def pages(db: Session, children: Sequence[Child]) -> list[Page]:
    """For children of one class."""
    ids = [child.id for child in children]
    used = alphabets_used(db, children[0].classroom_id) if children else []
    letters = needs.letters_written(db, ids, sorted(used, key=lambda alphabet: alphabet.id))
    written_in = {letter.alphabet_id for hers in letters.values() for letter in hers}
    free = _spans(db, ids, written_in, free=True)
    traced = _spans(db, [each for each in ids if each not in free], written_in, free=False)
    spans = free | traced
    ink = with_ink(db, [each for hers in spans.values() for span in hers for each in span])
    return [
        Page(
            child,
            [(ink[first], ink[last]) for first, last in spans.get(child.id, ()) if first in ink and last in ink],
            child.id in traced,
            letters[child.id],
        )
        for child in children
    ]


def _spans(db: Session, child_ids: list[int], alphabet_ids: set[int], free: bool) -> dict[int, list[tuple[int, int]]]:
    """The letters that each has practised for longest, whether or not they got better."""
    spans = defaultdict(list)
    for alphabet_id in alphabet_ids if child_ids else ():
        pair = pairs(child_ids, alphabet_id)
        hers = attempts_at(pair, alphabet_id).where(IS_FREE if free else ~IS_FREE).limit(1)
        ends = (hers.order_by(order).scalar_subquery() for order in (Attempt.id.asc(), Attempt.id.desc()))
        for child_id, first, last in db.execute(select(pair.c.id, *ends)):
            if first != last:
                spans[child_id].append((first, last))
    return {key: sorted(sorted(hers, key=lambda span: span[0] - span[1])[:PAIRS]) for key, hers in spans.items()}

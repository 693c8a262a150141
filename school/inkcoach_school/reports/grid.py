"""How each child now writes each letter."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from inkcoach.formation.note import GROUPS
from inkcoach_school.reports.counting import count_of, recent

CRITERIA = ("all", "shape", "order", "direction", "form", "size", "place")
SECURE = 0.75  # the share right: it allows one slip in four or five
BEGUN = 0.4  # two in five

Standing: TypeAlias = Literal["good", "average", "wrong"]


class Share(NamedTuple):
    right: int
    out_of: int

    @property
    def standing(self) -> Standing | None:
        if not self.out_of:
            return None
        share = self.right / self.out_of
        return "good" if share >= SECURE else "average" if share >= BEGUN else "wrong"


class Tally(NamedTuple):
    """Of a child's recent attempts at a letter, how many were right."""

    attempts: int
    passed: int
    shape: int
    order: int
    direction: int
    plain: int  # passed with no note
    form: int
    ruled: int  # right shapes on guide lines
    size: int
    place: int

    @property
    def gets_tips(self) -> bool:
        """She passes, but mostly with a note."""
        return 2 * self.plain < self.passed

    def share(self, criterion: str) -> Share:
        """The other criteria mean nothing where the shape failed, so they are out of the right shapes."""
        if criterion in ("size", "place"):
            return Share(getattr(self, criterion), self.ruled)
        if criterion in ("order", "direction", "form"):
            return Share(getattr(self, criterion), self.shape)
        return Share(self.shape if criterion == "shape" else self.passed, self.attempts)


def tallies(db: Session, child_ids: Collection[int], alphabet_id: int, free: bool) -> dict[int, dict[str, Tally]]:
    """By child, then by each letter that she has written."""
    last = recent(db, child_ids, alphabet_id, free).c
    noted, ruled = func.coalesce(last.noted, ""), last.shape & last.ruled
    form, size, place = (~or_(*map(noted.contains, GROUPS[group])) for group in ("form", "size", "place"))
    made = (last.passed & (noted == ""), last.shape & form, ruled, ruled & size, ruled & place)
    counts = map(count_of, (last.passed, last.shape, last.order, last.direction, *made))
    query = select(last.child_id, last.label, func.count(), *counts).group_by(last.child_id, last.label)
    found: dict[int, dict[str, Tally]] = {child_id: {} for child_id in child_ids}
    for child_id, label, *tally in map(tuple, db.execute(query)):
        found[child_id][label] = Tally(*tally)
    return found

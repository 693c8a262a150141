"""How each child now writes each letter."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from inkcoach_school.reports.counting import count_of, recent

CRITERIA = ("all", "shape", "order", "direction")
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

    def share(self, criterion: str) -> Share:
        """Order and direction mean nothing where the shape failed, so they are out of the right shapes."""
        if criterion in ("order", "direction"):
            return Share(getattr(self, criterion), self.shape)
        return Share(self.shape if criterion == "shape" else self.passed, self.attempts)


def tallies(db: Session, child_ids: Collection[int], alphabet_id: int, free: bool) -> dict[int, dict[str, Tally]]:
    """By child, then by each letter that she has written."""
    last = recent(db, child_ids, alphabet_id, free).c
    counts = map(count_of, (last.passed, last.shape, last.order, last.direction))
    query = select(last.child_id, last.label, func.count(), *counts).group_by(last.child_id, last.label)
    found: dict[int, dict[str, Tally]] = {child_id: {} for child_id in child_ids}
    for child_id, label, *tally in map(tuple, db.execute(query)):
        found[child_id][label] = Tally(*tally)
    return found

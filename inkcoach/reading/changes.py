"""A spelling, and the changes that turn the expected one into the one that was written."""

from typing import NamedTuple, TypeAlias

Spelling: TypeAlias = tuple[str, ...]  # labels, without spaces

APART = 3  # letters: changes that are nearer to each other may be two accounts of the same ink


class Change(NamedTuple):
    """The letters from `first` up to `last` are replaced."""

    first: int
    last: int
    labels: Spelling

    def made(self, spelling: Spelling) -> Spelling:
        return spelling[: self.first] + self.labels + spelling[self.last :]

    def is_near(self, other: "Change") -> bool:
        return self.first < other.last + APART and other.first < self.last + APART


class Reading(NamedTuple):
    spelling: Spelling
    origins: tuple[int | None, ...]  # the place of each letter in the expected spelling; None if it was added
    changed: bool = False
    sure: bool = True

    @classmethod
    def of(cls, spelling: Spelling) -> "Reading":
        return cls(spelling, tuple(range(len(spelling))))

    def improved(self, gains: dict[Change, float], least: float) -> "Reading":
        """With the changes that gain more than `least`; of two that are near each other, the better."""
        made: list[Change] = []
        for change in sorted(gains, key=lambda change: -gains[change]):
            if gains[change] > least and not any(map(change.is_near, made)):
                made.append(change)
        spelling, origins = self.spelling, list(self.origins)
        for change in sorted(made, reverse=True):
            spelling = change.made(spelling)
            replaced = origins[change.first : change.last] + [None] * len(change.labels)
            origins[change.first : change.last] = replaced[: len(change.labels)]
        return Reading(spelling, tuple(origins), self.changed or bool(made), self.sure)

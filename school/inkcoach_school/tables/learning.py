"""What the worker draws from a class's attempts: writing to review, and how each child's letters grow."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import Base, Numbered, owned_by


class JobBookmark(Base):
    """The last of a class's attempts that a kind of job has taken in."""

    __tablename__ = "bookmarks"

    classroom_id: Mapped[int] = owned_by("classrooms", primary_key=True, index=False)
    kind: Mapped[str] = mapped_column(primary_key=True)
    attempt_id: Mapped[int]


class Offer(Base):
    """An attempt whose shape the teacher is asked about. A class has a few dozen at most."""

    __tablename__ = "offers"

    attempt_id: Mapped[int] = owned_by("attempts", primary_key=True, index=False)
    classroom_id: Mapped[int] = owned_by("classrooms")
    alphabet_id: Mapped[int] = owned_by("alphabets")
    place: Mapped[int]  # on the page: the most instructive first
    decision: Mapped[str | None]  # `accepted`, `rejected`, or `skipped`: it is to teach nothing


OVERRULED_PLACE = -1  # of an attempt whose verdict she has overruled: it comes first, and stays until she decides


class ChangedVerdict(Base):
    """One of the day's letters that the model now in force would pass though it failed, or fail though it passed."""

    __tablename__ = "changed_verdicts"

    attempt_id: Mapped[int] = owned_by("attempts", primary_key=True, index=False)
    classroom_id: Mapped[int] = owned_by("classrooms")


class Variant(Numbered):
    """A way of making a letter that several children share and the model fails."""

    __tablename__ = "variants"

    classroom_id: Mapped[int] = owned_by("classrooms")
    alphabet_id: Mapped[int] = owned_by("alphabets")
    label: Mapped[str]
    route: Mapped[str]  # the parts in the children's order and direction: it tells the variant when it recurs
    differs: Mapped[str]  # in `shape`, `start`, `direction` or `order`
    attempt_id: Mapped[int] = owned_by("attempts")  # the most typical, which would become the form
    attempt_ids: Mapped[list[Any]]  # all that the form would let pass
    decision: Mapped[str | None]  # `accepted` or `declined`
    shown: Mapped[bool] = mapped_column(default=True)  # a declined one is kept unseen, so as not to be asked again


class OwnLetter(Base):
    """A child's own model of a letter: means and variances of `Model.describe`, and no ink."""

    __tablename__ = "own_letters"

    child_id: Mapped[int] = owned_by("children", primary_key=True, index=False)
    alphabet_id: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    means: Mapped[bytes]  # little-endian single floats
    variances: Mapped[bytes]


class Measure(Base):
    """What the worker measured on one letter that a child wrote."""

    __tablename__ = "measures"
    __table_args__ = (Index("ix_measures_of_letter", "child_id", "alphabet_id", "label", "traced", "attempt_id"),)

    attempt_id: Mapped[int] = owned_by("attempts", primary_key=True, index=False)
    child_id: Mapped[int] = owned_by("children", index=False)
    alphabet_id: Mapped[int]
    label: Mapped[str]
    written_at: Mapped[datetime]
    traced: Mapped[bool]
    distance: Mapped[float | None]  # from her own model to the teacher's, after this attempt; none if traced
    impulses: Mapped[int | None]  # these four are none for ink without times
    pauses: Mapped[int | None]
    air_ms: Mapped[float | None]
    snr_db: Mapped[float | None]


class Practice(Base):
    """What a child handed in during one quarter of an hour, added up so that no report reads a year of attempts.

    Every time zone's midnight falls between two quarters. The verdicts are Inkcoach's own, which never change.
    """

    __tablename__ = "practice"

    attempt_id: Mapped[int] = owned_by("attempts", primary_key=True, index=False)  # the first, with which it is erased
    child_id: Mapped[int] = owned_by("children")
    quarter: Mapped[datetime]  # its start
    minutes: Mapped[int]  # in which she handed something in
    free: Mapped[int]  # letters, alone or in a word
    free_right: Mapped[int]
    traced: Mapped[int]
    traced_right: Mapped[int]
    timed: Mapped[int]  # free letters whose fluency was measured
    impulses: Mapped[int]  # in all of those
    pauses: Mapped[int]

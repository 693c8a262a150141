"""What children wrote, and how far they are."""

from typing import Any

from sqlalchemy import ForeignKey, Index, func, text
from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.helps import FREE
from inkcoach_school.tables.base import NEVER_REUSE_IDS, Base, Numbered, owned_by

_OVERRULED = text("overruled IS NOT NULL")
# In an index, so that reports read no rows: each has a page of ink.
_VERDICT = ("passed", "overruled", "shape", "order", "direction", "noted", "hint", "hint_part")

UNMARKED = "unmarked"  # the level of free writing, and of a word that the reader was not sure of


class Attempt(Numbered):
    """
    One piece of ink and its verdict, which never changes. A word in boxes is a row for each letter. Anything longer
    without boxes is a row, followed by a row for each of its letters. Marking makes these records before any is stored.
    """

    __tablename__ = "attempts"
    __table_args__ = (
        Index("ix_attempts_by_letter", "child_id", "label", "id", "help", "alphabet_id", "kind", *_VERDICT),
        Index(None, "classroom_id", "id"),
        Index("ix_attempts_latest", "child_id", "kind", "id"),
        Index("ix_attempts_overruled", "child_id", sqlite_where=_OVERRULED, postgresql_where=_OVERRULED),
        NEVER_REUSE_IDS,
    )

    uid: Mapped[str] = mapped_column(unique=True)  # made by the tablet, so that a repeat is stored once
    classroom_id: Mapped[int] = owned_by("classrooms", index=False)
    child_id: Mapped[int] = owned_by("children", index=False)
    lesson_id: Mapped[int] = mapped_column(ForeignKey("lessons.id"), index=True)
    alphabet_id: Mapped[int]  # these two are kept when the alphabet is deleted
    version_id: Mapped[int]
    # One of `lessons.kinds.EXERCISES`; `omitted`, a letter with no ink; or `guessed`, one read but not asked for.
    kind: Mapped[str]
    label: Mapped[str]  # of a primitive: the letter that it is a part of
    word: Mapped[str | None]  # the item that a letter was written in
    whole_uid: Mapped[str | None]  # the attempt that a letter was cut out of
    help: Mapped[str]  # `watch` and `trace` are traced; `copy` and `memory` are free
    shape: Mapped[float]
    order: Mapped[bool]
    direction: Mapped[bool]
    score: Mapped[float]
    level: Mapped[str]
    passed: Mapped[bool]
    overruled: Mapped[bool | None]  # whether it passes in the teacher's eyes, where she has said
    form: Mapped[int] = mapped_column(default=0)
    hint: Mapped[str | None]  # its kind
    hint_part: Mapped[int | None]
    hint_path: Mapped[list[Any] | None] = mapped_column(deferred=True)  # that part, over her ink
    part_name: Mapped[str | None]  # what that part, or a primitive, is called: `standing-line`, `loop`...
    noted: Mapped[str | None]  # the kinds of its notes, with spaces between; a word's letters' come after its own
    notes: Mapped[list[Any] | None] = mapped_column(deferred=True)  # each as the fields of `inkcoach.Note`
    written: Mapped[str | None]  # what a hidden answer or unmarked work was read as, or the other letter of a hint
    lines: Mapped[list[Any] | None]
    place: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)  # where she was, if this moved her on
    strokes: Mapped[list[Any]] = mapped_column(deferred=True)  # raw, in the box's unit

    @property
    def passes(self) -> bool:
        """The teacher's word is the last."""
        return self.passed if self.overruled is None else self.overruled


PASSED = func.coalesce(Attempt.overruled, Attempt.passed)  # `passes`, in a query
IS_FREE = Attempt.help.in_(FREE)


class Progress(Base):
    __tablename__ = "progress"

    child_id: Mapped[int] = owned_by("children", primary_key=True, index=False)
    lesson_id: Mapped[int] = owned_by("lessons", primary_key=True)
    step: Mapped[int]  # only ever grows, so a late attempt cannot rewind her
    stuck: Mapped[bool]
    done: Mapped[bool]
    state: Mapped[dict[str, Any]]

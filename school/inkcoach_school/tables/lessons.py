"""What a teacher sets."""

from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import NEVER_REUSE_IDS, Numbered, cites, owned_by


class Lesson(Numbered):
    """Never edited once set, only closed. A child works on the newest open lesson of hers that she has not finished."""

    __tablename__ = "lessons"

    classroom_id: Mapped[int] = owned_by("classrooms")
    alphabet_id: Mapped[int | None] = cites("alphabets")
    second_alphabet_id: Mapped[int | None] = cites("alphabets")  # another style that is accepted too
    kind: Mapped[str]  # the name of a `lessons.kinds.Kind`
    items: Mapped[list[Any]]  # as that kind parses them
    own_name: Mapped[bool] = mapped_column(default=False)  # a lesson of words begins with the child's name
    weekday: Mapped[bool] = mapped_column(default=False)  # and with the day of the week
    child_ids: Mapped[list[Any] | None]  # none: the whole class
    policy: Mapped[dict[str, Any]] = mapped_column(default=dict)  # fields of inkcoach.Policy, but the hand
    help: Mapped[str] = mapped_column(default="watch")  # where help starts: `watch`, `trace`, `copy` or `memory`
    ruling: Mapped[str] = mapped_column(default="baseline")  # `none`, `baseline`, `four` or `seyes`
    open: Mapped[bool] = mapped_column(default=True)


class Attachment(Numbered):
    """A teacher's sound or picture for a letter or word."""

    __tablename__ = "attachments"
    __table_args__ = (UniqueConstraint("classroom_id", "text", "kind"), NEVER_REUSE_IDS)

    classroom_id: Mapped[int] = owned_by("classrooms", index=False)
    text: Mapped[str]
    kind: Mapped[str]  # `sound` or `picture`
    media_type: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)

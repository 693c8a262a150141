"""What a teacher sets."""

from datetime import date
from typing import Any

from sqlalchemy import UniqueConstraint, false, true
from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import NEVER_REUSE_IDS, Numbered, cites, owned_by


class ForChildren:
    child_ids: Mapped[list[Any] | None]  # none: the whole class

    def is_for(self, child_id: int) -> bool:
        return self.child_ids is None or child_id in self.child_ids


class Lesson(ForChildren, Numbered):
    """What it asks never changes once it is set: an edit makes another lesson."""

    __tablename__ = "lessons"

    classroom_id: Mapped[int] = owned_by("classrooms")
    alphabet_id: Mapped[int | None] = cites("alphabets")
    second_alphabet_id: Mapped[int | None] = cites("alphabets")  # another style that is accepted too
    kind: Mapped[str]  # the name of a `lessons.kinds.Kind`
    items: Mapped[list[Any]]  # as that kind parses them
    own_name: Mapped[bool] = mapped_column(default=False)  # a lesson of words begins with the child's name
    weekday: Mapped[bool] = mapped_column(default=False)  # and with the day of the week
    policy: Mapped[dict[str, Any]] = mapped_column(default=dict)  # fields of inkcoach.Policy, but the hand
    help: Mapped[str] = mapped_column(default="watch")  # where help starts: `watch`, `trace`, `copy` or `memory`
    ruling: Mapped[str] = mapped_column(default="baseline")  # `none`, `baseline`, `four` or `seyes`
    open: Mapped[bool] = mapped_column(default=True)
    title: Mapped[str] = mapped_column(default="", server_default="")
    goal: Mapped[str] = mapped_column(default="memory", server_default="memory")  # where help ends
    repeats: Mapped[int] = mapped_column(default=1, server_default="1")  # passes of each item at the goal
    once: Mapped[bool] = mapped_column(default=False, server_default=false())  # one try at each item, and no more
    waiting: Mapped[bool] = mapped_column(default=False, server_default=false())  # for its date, or as a draft
    starts_on: Mapped[date | None]
    replaces: Mapped[bool] = mapped_column(default=True, server_default=true())  # earlier lessons, when it opens
    interrupts: Mapped[bool] = mapped_column(default=False, server_default=false())  # a sent letter or a follow-up
    plan_id: Mapped[int | None]  # kept when the plan is deleted
    position: Mapped[int | None]  # in the plan, from 0; none once it has been taken out


class Plan(ForChildren, Numbered):
    """Lessons in a row. Those that children may be on are `open`: all of them, or this week's."""

    __tablename__ = "plans"

    classroom_id: Mapped[int] = owned_by("classrooms")
    title: Mapped[str]
    alphabet_id: Mapped[int | None] = cites("alphabets")  # her school's letters
    per_week: Mapped[int | None]  # lessons; none: each child at her own pace
    first_this_week: Mapped[int] = mapped_column(default=0)  # a lesson's position
    week_began: Mapped[date]
    running: Mapped[bool] = mapped_column(default=True)


class Attachment(Numbered):
    """A teacher's sound or picture for a letter or word. It belongs to a class or to an alphabet."""

    __tablename__ = "attachments"
    __table_args__ = (
        UniqueConstraint("classroom_id", "text", "kind"),
        UniqueConstraint("alphabet_id", "text", "kind"),
        NEVER_REUSE_IDS,
    )

    classroom_id: Mapped[int | None] = owned_by("classrooms", index=False)
    alphabet_id: Mapped[int | None] = owned_by("alphabets", index=False)
    text: Mapped[str]
    kind: Mapped[str]  # `sound`, `picture`, or `phrase`: what her school says as the letter is drawn
    media_type: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)

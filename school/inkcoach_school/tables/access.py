"""Who holds a key to what. Keys are stored as digests, so the records alone open nothing."""

import secrets
from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import Numbered, owned_by


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class SignIn(Numbered):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(unique=True)
    teacher_id: Mapped[int] = owned_by("teachers")
    limited: Mapped[bool]  # her own tablet, paired for the day: it cannot export or erase
    expires_at: Mapped[datetime]


class Tablet(Numbered):
    __tablename__ = "tablets"

    digest: Mapped[str] = mapped_column(unique=True)
    classroom_id: Mapped[int] = owned_by("classrooms")
    number: Mapped[int] = mapped_column(server_default="0")  # in its class, for as long as it is paired
    name: Mapped[str | None]  # the teacher's own, such as "red case"
    seen_at: Mapped[datetime | None]


class Ticket(Numbered):
    """A short-lived secret in a link or a code."""

    __tablename__ = "tickets"

    digest: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    teacher_id: Mapped[int | None] = owned_by("teachers")
    classroom_id: Mapped[int | None] = owned_by("classrooms")
    expires_at: Mapped[datetime]

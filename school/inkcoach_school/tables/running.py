"""What the processes of one installation tell each other."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import Base, Numbered


class Fact(Base):
    """A value that belongs to the whole installation, such as the secret that signs cookies."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Lease(Base):
    __tablename__ = "leases"

    name: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]


class Revision(Base):
    """Counts the changes to a class or an alphabet. Web processes poll it, so none can miss a change."""

    __tablename__ = "revisions"

    topic: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int]


class Job(Numbered):
    __tablename__ = "jobs"

    kind: Mapped[str]
    subject: Mapped[int]  # the id of the alphabet or class to work on
    urgent: Mapped[bool]
    state: Mapped[str] = mapped_column(default="queued", index=True)  # then `running`, then `done` or `failed`
    tries: Mapped[int] = mapped_column(default=0)
    lease_until: Mapped[datetime | None]
    progress: Mapped[float] = mapped_column(default=0.0)
    error: Mapped[str | None]

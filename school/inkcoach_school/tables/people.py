"""Teachers, their classes and the children in them."""

from datetime import datetime

from sqlalchemy import false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from inkcoach_school.tables.access import new_secret
from inkcoach_school.tables.base import Base, Numbered, owned_by


class Teacher(Numbered):
    __tablename__ = "teachers"

    name: Mapped[str]
    login: Mapped[str] = mapped_column(unique=True)  # the name, case-folded
    password_hash: Mapped[str]


class Classroom(Numbered):
    __tablename__ = "classrooms"

    name: Mapped[str]
    language: Mapped[str] = mapped_column(default="en")  # of its tablets
    time_zone: Mapped[str | None]  # such as `Europe/Paris`; none: the server's
    tablets_paired: Mapped[int] = mapped_column(default=0, server_default="0")  # ever, so no number is given twice
    pairing_key: Mapped[str] = mapped_column(unique=True, default=new_secret)  # in the class QR code
    paused: Mapped[bool] = mapped_column(default=False)
    paused_at: Mapped[datetime | None]
    turn_minutes: Mapped[int | None]  # of a turn at a tablet; 0: until she finishes a lesson; none: there are no turns
    retention_days: Mapped[int | None]
    retention_clock: Mapped[datetime | None]  # the last time that retention had reason to believe
    erasing: Mapped[bool] = mapped_column(default=False)  # nobody can reach it, and the worker is deleting it
    settled_attempt_id: Mapped[int] = mapped_column(default=0)  # the last attempt of the last ended session
    simulated: Mapped[bool] = mapped_column(default=False, server_default=false())  # no real child wrote its work

    children: Mapped[list["Child"]] = relationship(
        back_populates="classroom", order_by="Child.id", cascade="all, delete", passive_deletes=True
    )
    teachers: Mapped[list[Teacher]] = relationship(secondary="teachings", passive_deletes=True)


class Teaching(Base):
    __tablename__ = "teachings"

    teacher_id: Mapped[int] = owned_by("teachers", primary_key=True, index=False)
    classroom_id: Mapped[int] = owned_by("classrooms", primary_key=True)


class Child(Numbered):
    __tablename__ = "children"

    classroom_id: Mapped[int] = owned_by("classrooms")
    name: Mapped[str]
    picture: Mapped[str]
    group: Mapped[str] = mapped_column(default="")
    hand: Mapped[str] = mapped_column(default="right")
    # Her own settings follow her into every lesson. Where one is empty, the lesson decides.
    standard: Mapped[str | None]
    ruling: Mapped[str | None]
    help: Mapped[str | None]
    size: Mapped[str] = mapped_column(default="large", server_default="large")  # of the writing area
    sound: Mapped[bool] = mapped_column(default=True, server_default=true())
    away_at: Mapped[datetime | None]  # when she was marked as away for the day, so that no tablet calls her

    classroom: Mapped[Classroom] = relationship(back_populates="children")

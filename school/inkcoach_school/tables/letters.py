"""Alphabets, the ink that teaches them, and the models made from it."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import Base, Numbered, cites, owned_by


class Alphabet(Numbered):
    __tablename__ = "alphabets"

    teacher_id: Mapped[int | None] = owned_by("teachers")  # none in a demonstration, until the first account is made
    name: Mapped[str]
    starter: Mapped[str | None]  # what it was copied from
    joined: Mapped[bool] = mapped_column(default=False)  # cursive: stroke order is not judged
    version_id: Mapped[int | None]  # the model in force


class Sample(Numbered):
    __tablename__ = "samples"

    alphabet_id: Mapped[int] = owned_by("alphabets")
    label: Mapped[str]
    role: Mapped[str] = mapped_column(
        default="drawing"
    )  # a teacher's `drawing`; a child's `accepted`, `rejected` or `form`
    strokes: Mapped[list[Any]]
    lines: Mapped[list[Any] | None]
    cuts: Mapped[list[Any] | None]
    child_id: Mapped[int | None] = owned_by("children")
    attempt_id: Mapped[int | None] = cites("attempts")


class ModelVersion(Numbered):
    __tablename__ = "model_versions"

    alphabet_id: Mapped[int] = owned_by("alphabets")
    parent_id: Mapped[int | None]
    blobs: Mapped[dict[str, Any] | None]  # the digest of each of the model's blobs; none once pruned


class Blob(Base):
    __tablename__ = "blobs"

    digest: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]

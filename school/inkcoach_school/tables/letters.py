"""Alphabets, the ink that teaches them, and the models made from it."""

from typing import Any, Self

from sqlalchemy import Index, false
from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import NEVER_REUSE_IDS, Base, Numbered, owned_by
from inkcoach_school.tables.work import Attempt


class Alphabet(Numbered):
    __tablename__ = "alphabets"

    teacher_id: Mapped[int | None] = owned_by("teachers")  # none in a demonstration, until the first account is made
    name: Mapped[str]
    starter: Mapped[str | None]  # what it was copied from
    joined: Mapped[bool] = mapped_column(default=False)  # cursive: stroke order is not judged
    simulated: Mapped[bool] = mapped_column(default=False, server_default=false())  # learns from the demonstration
    version_id: Mapped[int | None]  # the model in force


class StoredSample(Numbered):
    """
    Ink that teaches a letter. Its ink never changes: to edit a sample, remove it and add another.
    Only erasure deletes one that a version holds, so a version that cites a missing sample holds erased ink.
    """

    __tablename__ = "samples"
    # It covers all that a refresh asks of every sample, so that no ink is read to find what is new.
    __table_args__ = (
        Index("ix_samples_due", "alphabet_id", "label", "role", "position", "waits_at", "approved", "removed"),
        NEVER_REUSE_IDS,
    )

    alphabet_id: Mapped[int] = owned_by("alphabets", index=False)
    label: Mapped[str]
    # A teacher's `drawing`; a child's `accepted` or `rejected` shape, or her `form`, whose ductus counts too.
    role: Mapped[str] = mapped_column(default="drawing")
    position: Mapped[int] = mapped_column(default=0)  # drawings are taught in order of position, then of id
    waits_at: Mapped[int | None]  # the version that set it aside: it teaches nothing until the teacher says so
    approved: Mapped[bool] = mapped_column(default=False)  # she has said so, and the gate lets it by
    removed: Mapped[bool] = mapped_column(default=False, server_default=false())  # kept only for older versions
    session: Mapped[int | None]  # of a decision: the last attempt of the session that she was reviewing
    shared_by: Mapped[list[Any] | None]  # of a form: the attempts that follow it
    child_id: Mapped[int | None] = owned_by("children")
    attempt_id: Mapped[int | None] = owned_by("attempts")
    lines: Mapped[list[Any] | None]
    cuts: Mapped[list[Any] | None]
    waived: Mapped[list[Any] | None]  # of a drawing: the promises that she has switched off
    strokes: Mapped[list[Any]]

    @classmethod
    def of(cls, attempt: Attempt, role: str) -> Self:
        return cls(
            alphabet_id=attempt.alphabet_id,
            label=attempt.label,
            role=role,
            strokes=attempt.strokes,
            lines=attempt.lines,
            child_id=attempt.child_id,
            attempt_id=attempt.id,
        )


IN_USE = StoredSample.waits_at.is_(None) & ~StoredSample.removed
IS_DRAWING = (StoredSample.role == "drawing") & IN_USE  # a teacher's own, as the studio shows them


class ModelVersion(Numbered):
    """Changed only by gaining a reader of digits, or losing its blobs. The row stays, for old attempts to cite."""

    __tablename__ = "model_versions"

    alphabet_id: Mapped[int] = owned_by("alphabets")
    parent_id: Mapped[int | None]
    # `edited`, `learnt`, `repaired`, `rolled-back`, `erased`, or `held` by the gate and so never in force
    kind: Mapped[str] = mapped_column(default="edited")
    restores_id: Mapped[int | None]  # what a roll-back went back to
    revived: Mapped[list[Any] | None]  # the drawings that it put back into use
    changes: Mapped[dict[str, Any]] = mapped_column(default=dict)  # by label: samples added by role, and `removed`
    reasons: Mapped[list[Any] | None]  # the gate's, as the fields of `gate.Fault`
    dropped: Mapped[str | None]  # `pruned` for its age, or `purged` for ink that was erased
    blobs: Mapped[dict[str, Any] | None]  # the digest of each of the model's blobs; none once dropped
    samples: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)  # by label, the ids that it holds


IS_KEPT = ModelVersion.blobs.is_not(None)


class Blob(Base):
    __tablename__ = "blobs"

    alphabet_id: Mapped[int] = owned_by("alphabets", primary_key=True, index=False)
    digest: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]

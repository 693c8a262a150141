"""What a teacher can undo in the studio."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from inkcoach_school.tables.base import Numbered, owned_by


class Edit(Numbered):
    """The letters that one change touched, as they were before it. It holds teachers' drawings only."""

    __tablename__ = "edits"

    alphabet_id: Mapped[int] = owned_by("alphabets")
    labels: Mapped[list[Any]]
    positions: Mapped[dict[str, Any]]  # each letter's place in the alphabet
    drawings: Mapped[list[Any]] = mapped_column(deferred=True)  # [label, strokes, lines, cuts, waived] each

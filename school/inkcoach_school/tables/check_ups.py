"""Check-ups, and what a teacher remarks on each child's."""

from sqlalchemy.orm import Mapped, relationship

from inkcoach_school.tables.base import Base, Numbered, owned_by
from inkcoach_school.tables.lessons import Lesson


class CheckUp(Numbered):
    """A lesson of letters, and perhaps one of words, with one try at each from memory."""

    __tablename__ = "check_ups"

    classroom_id: Mapped[int] = owned_by("classrooms")
    letters_id: Mapped[int] = owned_by("lessons")
    words_id: Mapped[int | None] = owned_by("lessons")

    letters: Mapped[Lesson] = relationship(foreign_keys="CheckUp.letters_id", lazy="joined")
    words: Mapped[Lesson | None] = relationship(foreign_keys="CheckUp.words_id", lazy="joined")

    @property
    def lessons(self) -> list[Lesson]:
        return [self.letters, self.words] if self.words else [self.letters]


class Remark(Base):
    __tablename__ = "remarks"

    child_id: Mapped[int] = owned_by("children", primary_key=True, index=False)
    check_up_id: Mapped[int] = owned_by("check_ups", primary_key=True)
    text: Mapped[str]

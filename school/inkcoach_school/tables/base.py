"""What all tables share."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Double, ForeignKey, MetaData
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column


def now() -> datetime:
    """The server's time as the records keep it: UTC, with no zone."""
    return datetime.now(UTC).replace(tzinfo=None)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(column_0_N_label)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        float: Double,
        list[Any]: JSON(none_as_null=True),
        dict[str, Any]: JSON(none_as_null=True),
    }


NEVER_REUSE_IDS = {"sqlite_autoincrement": True}  # a tablet's outbox may still name an erased row


class Numbered(Base):
    __abstract__ = True
    __table_args__: Any = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-1)


def owned_by(table: str, *, primary_key: bool = False, index: bool = True) -> MappedColumn[Any]:
    """A reference to the row that takes this one with it when deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key, index=index)


def cites(table: str) -> MappedColumn[Any]:
    """A reference that is emptied when its row is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)

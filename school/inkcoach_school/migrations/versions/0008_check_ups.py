"""Check-ups, and a teacher's remarks on them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _owner(name: str, table: str, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "check_ups",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _owner("classroom_id", "classrooms"),
        _owner("letters_id", "lessons"),
        _owner("words_id", "lessons", nullable=True),
        sqlite_autoincrement=True,
    )
    for column in ("classroom_id", "letters_id", "words_id"):
        op.create_index(f"ix_check_ups_{column}", "check_ups", [column])
    op.create_table(
        "remarks",
        _owner("child_id", "children"),
        _owner("check_up_id", "check_ups"),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("child_id", "check_up_id"),
    )
    op.create_index("ix_remarks_check_up_id", "remarks", ["check_up_id"])

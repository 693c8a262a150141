"""A class has a time zone, a tablet keeps its number, and practice is added up for the reports."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

COUNTS = ("minutes", "free", "free_right", "traced", "traced_right", "timed", "impulses", "pauses")


def upgrade() -> None:
    op.add_column("classrooms", sa.Column("time_zone", sa.String()))
    op.add_column("classrooms", sa.Column("tablets_paired", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("tablets", sa.Column("number", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("tablets", sa.Column("name", sa.String()))
    op.add_column("tablets", sa.Column("seen_at", sa.DateTime()))
    op.execute(
        "UPDATE tablets SET number = (SELECT count(*) FROM tablets AS earlier"
        " WHERE earlier.classroom_id = tablets.classroom_id AND earlier.id <= tablets.id)"
    )
    op.execute(
        "UPDATE classrooms SET tablets_paired = (SELECT count(*) FROM tablets WHERE classroom_id = classrooms.id)"
    )

    overruled = sa.text("overruled IS NOT NULL")
    op.create_index("ix_attempts_latest", "attempts", ["child_id", "kind", "id"])
    op.create_index(
        "ix_attempts_overruled", "attempts", ["child_id"], sqlite_where=overruled, postgresql_where=overruled
    )
    op.drop_index("ix_measures_child_id", "measures")
    op.create_index("ix_measures_of_letter", "measures", ["child_id", "alphabet_id", "label", "traced", "attempt_id"])
    op.create_table(
        "practice",
        sa.Column("attempt_id", sa.Integer(), sa.ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("child_id", sa.Integer(), sa.ForeignKey("children.id", ondelete="CASCADE"), nullable=False),
        sa.Column("quarter", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in COUNTS),
    )
    op.create_index("ix_practice_child_id", "practice", ["child_id"])

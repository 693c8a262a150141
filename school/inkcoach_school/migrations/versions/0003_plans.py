"""Plans; lessons' titles, repeats and dates; a child's own settings; and the mark of a simulated class."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "plans",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column(
            "classroom_id", sa.Integer(), sa.ForeignKey("classrooms.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("alphabet_id", sa.Integer(), sa.ForeignKey("alphabets.id", ondelete="SET NULL"), index=True),
        sa.Column("child_ids", sa.JSON(none_as_null=True)),
        sa.Column("per_week", sa.Integer()),
        sa.Column("first_this_week", sa.Integer(), nullable=False),
        sa.Column("week_began", sa.Date(), nullable=False),
        sa.Column("running", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    for name in ("standard", "ruling", "help"):
        op.add_column("children", sa.Column(name, sa.String()))
    op.add_column("children", sa.Column("size", sa.String(), nullable=False, server_default="large"))
    op.add_column("children", sa.Column("sound", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("classrooms", sa.Column("simulated", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("title", sa.String(), nullable=False, server_default=""))
    op.add_column("lessons", sa.Column("goal", sa.String(), nullable=False, server_default="memory"))
    op.add_column("lessons", sa.Column("repeats", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("lessons", sa.Column("once", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("waiting", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("lessons", sa.Column("starts_on", sa.Date()))
    op.add_column("lessons", sa.Column("replaces", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("lessons", sa.Column("plan_id", sa.Integer()))
    op.add_column("lessons", sa.Column("position", sa.Integer()))

"""Turns at the tablets, the time of a pause, and the mark of a lesson that only interrupts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("classrooms", sa.Column("paused_at", sa.DateTime()))
    op.add_column("classrooms", sa.Column("turn_minutes", sa.Integer()))
    op.add_column("children", sa.Column("away_at", sa.DateTime()))
    op.add_column("lessons", sa.Column("interrupts", sa.Boolean(), nullable=False, server_default=sa.false()))

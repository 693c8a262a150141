"""The demonstration's alphabets are told from a teacher's own."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("alphabets", sa.Column("simulated", sa.Boolean(), nullable=False, server_default=sa.false()))

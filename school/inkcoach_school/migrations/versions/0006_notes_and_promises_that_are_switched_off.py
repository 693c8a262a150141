"""Notes, and promises that are switched off."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("noted", sa.String(), nullable=True))
    op.add_column("attempts", sa.Column("notes", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("samples", sa.Column("waived", sa.JSON(none_as_null=True), nullable=True))

"""A sound or picture may belong to an alphabet instead of a class."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    with op.batch_alter_table("attachments", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.alter_column("classroom_id", existing_type=sa.Integer(), nullable=True)
        table.add_column(sa.Column("alphabet_id", sa.Integer()))
        table.create_foreign_key("fk_attachments_alphabet_id", "alphabets", ["alphabet_id"], ["id"], ondelete="CASCADE")
        table.create_unique_constraint("uq_attachments_alphabet_id_text_kind", ["alphabet_id", "text", "kind"])

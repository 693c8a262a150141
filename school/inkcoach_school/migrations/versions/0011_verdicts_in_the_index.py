"""The index of each child's letters holds their verdicts."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    narrow = "ix_attempts_child_id_attempts_label_attempts_id_attempts_help_attempts_alphabet_id_attempts_kind"
    op.drop_index(op.f(narrow), "attempts")
    verdict = ["passed", "overruled", "shape", "order", "direction", "noted", "hint", "hint_part"]
    op.create_index(
        "ix_attempts_by_letter", "attempts", ["child_id", "label", "id", "help", "alphabet_id", "kind", *verdict]
    )

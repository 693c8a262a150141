"""The session that each decision belongs to, and the verdicts that a review would change."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("samples", sa.Column("session", sa.Integer()))
    # Sessions were not recorded, so a day's decisions count as one, named by the last attempt among them.
    op.execute(
        "UPDATE samples SET session = days.last FROM ("
        " SELECT alphabet_id, date(created_at) AS day, max(attempt_id) AS last FROM samples GROUP BY 1, 2"
        ") AS days WHERE days.alphabet_id = samples.alphabet_id AND days.day = date(samples.created_at)"
        " AND samples.role IN ('accepted', 'rejected')"
    )
    op.create_table(
        "changed_verdicts",
        sa.Column("attempt_id", sa.Integer(), sa.ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "classroom_id", sa.Integer(), sa.ForeignKey("classrooms.id", ondelete="CASCADE"), nullable=False, index=True
        ),
    )

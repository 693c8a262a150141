"""Samples outlive their removal for as long as a version holds them, and models that kept erased ink are purged."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("samples", sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("samples", sa.Column("shared_by", sa.JSON(none_as_null=True)))
    op.add_column("model_versions", sa.Column("revived", sa.JSON(none_as_null=True)))
    op.drop_column("model_versions", "has_childs_ink")
    op.drop_index(
        op.f("ix_samples_alphabet_id_samples_label_samples_role_samples_position_samples_waits_at_samples_approved"),
        "samples",
    )
    covered = ["alphabet_id", "label", "role", "position", "waits_at", "approved", "removed"]
    op.create_index("ix_samples_due", "samples", covered)
    op.execute(
        "UPDATE samples SET shared_by = ("
        " SELECT attempt_ids FROM variants WHERE variants.attempt_id = samples.attempt_id ORDER BY id DESC LIMIT 1"
        ") WHERE role = 'form'"
    )
    _queue("'purge', 0", "WHERE id = (SELECT min(id) FROM alphabets)")
    _queue("'refresh', id", "")


def _queue(kind_and_subject: str, where: str) -> None:
    jobs = sa.text(
        "INSERT INTO jobs (kind, subject, created_at, urgent, state, tries, progress)"
        f" SELECT {kind_and_subject}, :now, TRUE, 'queued', 0, 0 FROM alphabets {where}"
    )
    op.execute(jobs.bindparams(sa.bindparam("now", datetime.now(UTC).replace(tzinfo=None), sa.DateTime())))

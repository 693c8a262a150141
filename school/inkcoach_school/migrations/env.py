"""Alembic's entry point: run on the connection that `records.migrations` hands over."""

from alembic import context

from inkcoach_school.tables.base import Base

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()

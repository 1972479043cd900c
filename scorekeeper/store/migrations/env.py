"""Alembic's entry point. It runs in the transaction that `migrate` hands it, or in its own for `flask db`."""

from contextlib import nullcontext

from alembic import context

from scorekeeper.store.db.database import db, metadata
from scorekeeper.store.db.migrating import reshaping

given = context.config.attributes.get("connection")
with nullcontext(given) if given else reshaping(db.engine) as connection:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()

"""Alembic's entry point. Each run is one transaction."""

from alembic import context

from scorekeeper.store.database import db, metadata
from scorekeeper.store.errors import StorageError

with db.engine.connect() as connection:
    sqlite = connection.dialect.name == "sqlite"
    try:
        if sqlite:
            # With foreign keys on, rebuilding a table would act on every row that refers to it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
        context.run_migrations()
        if sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
            raise StorageError(f"The upgrade would break table '{broken[0]}', so the database is left as it was.")
        connection.commit()
    finally:
        connection.invalidate()

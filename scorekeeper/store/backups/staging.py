"""Building a backup into an SQLite database of its own, so that one which is refused touches nothing."""

from pathlib import Path
from typing import IO

from sqlalchemy import Connection, delete
from sqlalchemy.exc import DBAPIError, OperationalError

from scorekeeper.core.errors import StorageError, cause_of
from scorekeeper.core.progress import OnProgress
from scorekeeper.store.backups import archive
from scorekeeper.store.backups.checks.damage import wrongly_typed_columns
from scorekeeper.store.db import database, migrating, settings
from scorekeeper.store.db.bulk import insert_rows


def stage(file: IO[bytes], schema_version: str, staged: Path, on_progress: OnProgress) -> None:
    """Make an SQLite database of the backup: built at its own schema version, filled, and then migrated."""
    try:
        with migrating.reshaping(database.sqlite_engine(staged)) as connection:
            migrating.migrate(connection, schema_version)
            _load_rows(connection, file, on_progress)
            migrating.migrate(connection)
    except OperationalError as error:
        raise StorageError(f"Cannot unpack the backup in {staged.parent}: {cause_of(error)}.") from error
    except (DBAPIError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise archive.damaged(cause_of(error)) from error


def _load_rows(connection: Connection, file: IO[bytes], on_progress: OnProgress) -> None:
    tables = {table.name: table for table in migrating.tables_in(connection)}
    missing = set(tables)
    for table in tables.values():
        connection.execute(delete(table))  # A migration may have put in rows, which the backup has too.
    for batch in archive.row_batches(file, on_progress):
        if batch.table not in tables or sorted(batch.columns) != sorted(tables[batch.table].c.keys()):
            raise archive.damaged(f"its table {batch.table[:40]!r} does not fit its format")
        missing.discard(batch.table)
        if any(len(row) != len(batch.columns) for row in batch.rows):
            raise archive.damaged(f"a row of its table {batch.table!r} does not fit its columns")
        insert_rows(connection, batch.table, batch.columns, batch.rows)
    if missing:
        raise archive.damaged(f"the table '{min(missing)}' is missing")
    if cause := next(wrongly_typed_columns(connection, tables.values()), None):
        raise archive.damaged(cause)
    if not settings.read_setting(connection, "secret"):
        raise archive.damaged("it lacks the secret that signs cookies")

"""Reading a command's data on a disk that has no room even for the files that SQLite makes beside an open database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sqlalchemy import event

from scorekeeper.core.errors import DamagedError, DatabaseError
from scorekeeper.store.db import folder, migrating
from scorekeeper.store.db.database import data_folder, db, reading
from scorekeeper.store.opening import ready_data, unchecked_data


@contextmanager
def readable_data(path: str | None) -> Iterator[None]:
    """Open data as `ready_data` does. If nothing can be written there, still open it, for reading alone."""
    with ExitStack() as held:
        try:
            held.enter_context(ready_data(path))
        except DatabaseError as error:
            if isinstance(error, DamagedError) or folder.database_url():
                raise
            held.enter_context(unchecked_data(path))
            held.enter_context(folder.using_data(data_folder()))
            event.listen(db.engine, "connect", _keep_index_in_memory, insert=True)
            with reading() as connection:
                if migrating.schema_version_of(connection) != migrating.latest_schema_version():
                    raise  # It would have to be upgraded first.
        yield


def _keep_index_in_memory(connection: sqlite3.Connection, _record: Any) -> None:
    """With the database to itself, SQLite needs no file for the index of its write-ahead log."""
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")
    connection.execute("PRAGMA query_only=ON")

"""Reading a database that may be missing, damaged or newer, without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from scorekeeper.core.errors import DamagedError
from scorekeeper.store.db.database import BUSY_SECONDS, data_folder, db, reading
from scorekeeper.store.db.folder import DATABASE_FILE


def connect_gently(path: Path) -> sqlite3.Connection:
    """Open an SQLite file that exists. Unlike an ordinary connection, this never folds a write-ahead log into it."""
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    # SQLite refuses a URI that names a host, so a Windows network path goes after an empty one.
    uri = "file://" + path.as_uri().removeprefix("file:").replace("///", "/", 1)
    return sqlite3.connect(f"{uri}?mode={mode}", timeout=BUSY_SECONDS, uri=True)


def peek(query: str) -> list[Any] | None:
    """Return the first column of a query's rows, or None if the database is missing or too damaged to answer."""
    path = data_folder() / DATABASE_FILE
    try:
        if db.engine.name != "sqlite":
            with reading() as connection:
                return list(connection.exec_driver_sql(query).scalars())
        if not path.exists() or not path.stat().st_size:
            return None
        with closing(connect_gently(path)) as file:
            return [row[0] for row in file.execute(query)]
    except (DamagedError, sqlite3.DatabaseError):
        return None

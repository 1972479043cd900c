"""Transactions, and the forms in which ids and times are stored.

Use `reading` or `writing` for all work on the database. They raise `DatabaseError`, and not SQLAlchemy's errors.
"""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Executable, MetaData, Row

from scorekeeper.store.db.faults import translating_faults

# Every constraint has a name, so that a migration can find it.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)
db = SQLAlchemy(metadata=metadata)

# The key of the advisory lock that a PostgreSQL write holds.
WRITE_LOCK_KEY = 7225_0001

# SQLite waits for its one writer by sleeping. Threads that queue here instead take over at once.
sqlite_write_lock = threading.Lock()


@contextmanager
def reading() -> Iterator[Connection]:
    """Open a transaction that sees one snapshot of the database."""
    engine = db.engine
    with translating_faults(engine), engine.connect() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        yield connection


def quick_read(statement: Executable, **parameters: object) -> Sequence[Row[Any]]:
    """Return the rows of one statement, without the cost of a transaction. Every poll begins with such reads."""
    engine = db.engine
    with translating_faults(engine), engine.connect() as connection:
        if engine.name != "sqlite":
            connection.execution_options(isolation_level="AUTOCOMMIT")
        return connection.execute(statement, parameters).all()


@contextmanager
def writing() -> Iterator[Connection]:
    """Open a transaction that is on the disk when the block ends, or leaves nothing. Never open one inside another.

    Writes take turns on both databases, so a write needs no other lock. Locks on rows would not do: they cannot guard
    a row that is not there yet, such as a new player.
    """
    engine = db.engine
    turn = sqlite_write_lock if engine.name == "sqlite" else nullcontext()
    with translating_faults(engine), turn, engine.connect() as connection:
        begin_writing(connection)
        yield connection
        connection.commit()


def begin_writing(connection: Connection) -> None:
    """Begin a transaction, once every other process has finished its write."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # A snapshot would date from before the wait for the lock.
        connection.execution_options(isolation_level="READ COMMITTED")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK_KEY})")


def data_folder() -> Path:
    return Path(current_app.instance_path)


def new_id() -> str:
    """Return a random id, which will not collide with one that a restore or a game file brings."""
    return secrets.token_hex(8)


def now(ahead: timedelta = timedelta()) -> str:
    """Return the time as it is stored: ISO 8601 in UTC, which sorts as text."""
    return (datetime.now(UTC) + ahead).isoformat(timespec="milliseconds")


def today() -> str:
    """Return the local day, as YYYY-MM-DD."""
    return datetime.now().astimezone().date().isoformat()

"""The connection to the database, and its two kinds of transaction."""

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
WRITER_KEY = 7225_0001

# SQLite has one writer, and waits for it by sleeping. Queueing here hands over at once.
sqlite_writer = threading.Lock()


@contextmanager
def reading() -> Iterator[Connection]:
    """One snapshot of the database."""
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        yield connection


def quick_read(statement: Executable, **parameters: object) -> Sequence[Row[Any]]:
    """The rows of one statement, with no transaction round it. Every poll begins with these, so they must be cheap."""
    with db.engine.connect() as connection:
        if connection.dialect.name != "sqlite":
            connection.execution_options(isolation_level="AUTOCOMMIT")
        return connection.execute(statement, parameters).all()


@contextmanager
def writing() -> Iterator[Connection]:
    """A transaction that is on disk when the block ends, or leaves nothing. Never open one inside another.

    Writes take turns on both databases. A row's lock cannot guard a row that is not there yet, such as a new player.
    """
    engine = db.engine
    with sqlite_writer if engine.name == "sqlite" else nullcontext(), engine.connect() as connection:
        begin_writing(connection)
        yield connection
        connection.commit()


def begin_writing(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # A snapshot would date from before the wait for the lock.
        connection.execution_options(isolation_level="READ COMMITTED")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITER_KEY})")


def data_folder() -> Path:
    return Path(current_app.instance_path)


def new_id() -> str:
    """Opaque and random, so it never collides with one that a restore or a game file brings."""
    return secrets.token_hex(8)


def now(ahead: timedelta = timedelta()) -> str:
    """The time as it is stored: ISO 8601 in UTC, which sorts as text."""
    return (datetime.now(UTC) + ahead).isoformat(timespec="milliseconds")


def today() -> str:
    """The local day."""
    return datetime.now().astimezone().date().isoformat()

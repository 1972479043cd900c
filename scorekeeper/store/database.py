"""The connection to the database, and its two kinds of transaction."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Engine, MetaData, event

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

BUSY_SECONDS = 15

# SQLite has one writer, and waits for it by sleeping. Queueing here hands over at once.
_sqlite_writer = threading.Lock()


def prepare(engine: Engine) -> None:
    """Make every SQLite connection durable, and leave BEGIN to us: the driver's own comes too late to lock."""

    def on_connect(connection: sqlite3.Connection, _record: Any) -> None:
        connection.isolation_level = None
        for pragma in (
            f"busy_timeout={BUSY_SECONDS * 1000}",
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    if engine.name == "sqlite":
        event.listen(engine, "connect", on_connect)


@contextmanager
def reading() -> Iterator[Connection]:
    """One snapshot of the database."""
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def writing() -> Iterator[Connection]:
    """A transaction that is on disk when the block ends, or leaves nothing. Never open one inside another."""
    engine = db.engine
    sqlite = engine.name == "sqlite"
    with _sqlite_writer if sqlite else nullcontext(), engine.begin() as connection:
        if sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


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

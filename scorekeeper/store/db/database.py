"""The database: its connections, ids and times. Use `reading` or `writing` for all work: they raise `DatabaseError`."""

import os
import secrets
import sqlite3
import sys
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, Executable, MetaData, NullPool, Row, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, InvalidatePoolError

from scorekeeper.core.errors import StorageError
from scorekeeper.core.priority import let_others_run, without_needing_the_processor, without_pauses
from scorekeeper.store.db.faults import translating_faults
from scorekeeper.store.db.folder import DATABASE_FILE, database_url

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

# SQLite waits for its one writer by sleeping. Threads that queue here instead take over at once.
sqlite_write_lock = threading.Lock()

WRITE_LOCK_KEY = 7225_0001  # The advisory lock that a PostgreSQL write holds.
BUSY_SECONDS = 15  # The longest wait for a connection, or for a turn to write.
_IDLE_SECONDS = 0.05  # A connection to PostgreSQL that was unused for longer is tested first.

# In a browser, files are in memory and go to the disk all together between requests, so none is ever half written.
FILES_ARE_IN_MEMORY = sys.platform == "emscripten"
_JOURNAL = "MEMORY" if FILES_ARE_IN_MEMORY else "WAL"

# The names that connections give to PostgreSQL. A restore looks for servers by theirs.
SERVER_CLIENT = "scorekeeper server"
COMMAND_CLIENT = "scorekeeper command"

_BAD_URL = (
    "SCOREKEEPER_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with %40 for any @ in the password."
)
_NO_DRIVER = "PostgreSQL needs psycopg. In Scorekeeper's source folder, run: pip install '.[postgresql]'"

_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def attach_database(app: Flask, client_name: str) -> None:
    """Give the app its database. Nothing is opened or made yet."""
    options: dict[str, Any] = {"pool_size": 8, "pool_timeout": BUSY_SECONDS, "pool_use_lifo": True}
    options["hide_parameters"] = True  # Some values are keys, which must stay out of errors and logs.
    try:
        if address := database_url():
            url = _postgresql_url(address, client_name)
            options["isolation_level"] = "REPEATABLE READ"
        else:
            url = URL.create("sqlite", database=os.fspath(Path(app.instance_path) / DATABASE_FILE))
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        db.init_app(app)
    except ImportError:
        raise StorageError(_NO_DRIVER) from None
    except (ArgumentError, ValueError):
        raise StorageError(_BAD_URL) from None
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_postgresql if address else _set_up_sqlite)
        if address:
            _ping_after_idling(db.engine)
        _engines.add(db.engine)


def sqlite_engine(path: Path) -> Engine:
    """Return an engine for an SQLite file other than the app's. It keeps no connection open."""
    engine = create_engine(URL.create("sqlite", database=os.fspath(path)), poolclass=NullPool, hide_parameters=True)
    event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _postgresql_url(address: str, client_name: str) -> URL:
    url = make_url(address)
    if url.get_backend_name() not in ("postgres", "postgresql") or "@" in f"{url.host}{url.database}":
        raise StorageError(_BAD_URL)
    timeouts = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "20000"}
    query = {**timeouts, **url.query, "application_name": client_name, "client_encoding": "utf8"}
    return url.set(drivername="postgresql+psycopg", query=query)


def _set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    """Make a connection's writes durable, and leave BEGIN to us: the driver's own comes too late to lock."""
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")
    make_durable(connection)
    connection.execute(f"PRAGMA journal_mode={_JOURNAL}")
    connection.execute("PRAGMA foreign_keys=ON")


def make_durable(connection: sqlite3.Connection) -> None:
    """Have each commit wait for the disk. On macOS, only `fullfsync` gets past the disk's own cache."""
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")


def _set_up_postgresql(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout='{BUSY_SECONDS}s'; SET synchronous_commit=on; SET tcp_keepalives_idle=10")
    connection.commit()


def _ping_after_idling(engine: Engine) -> None:
    """Replace connections that PostgreSQL has dropped. Unlike `pool_pre_ping`, skip one that was just in use."""

    @event.listens_for(engine, "checkin")
    def note_return(_connection: Any, record: Any) -> None:
        record.info["returned_at"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping_if_idle(connection: Any, record: Any, _proxy: Any) -> None:
        returned_at = record.info.pop("returned_at", None)
        if returned_at is not None and time.monotonic() - returned_at > _IDLE_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise InvalidatePoolError from error


def _close_idle_connections() -> None:
    for engine in _engines:
        engine.dispose()


# Under `gunicorn --preload`, workers must not inherit a connection. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle_connections)


@contextmanager
def reading() -> Iterator[Connection]:
    """Open a transaction that sees one snapshot of the database."""
    with translating_faults(db.engine), db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        yield connection


def quick_read(statement: Executable, **parameters: object) -> Sequence[Row[Any]]:
    """Return the rows of one statement, without the cost of a transaction. Every poll begins with such reads."""
    with translating_faults(db.engine), db.engine.connect() as connection:
        if connection.dialect.name != "sqlite":
            connection.execution_options(isolation_level="AUTOCOMMIT")
        return connection.execute(statement, parameters).all()


@contextmanager
def writing() -> Iterator[Connection]:
    """Open a transaction that is on the disk when the block ends, or leaves nothing. Never open one inside another.

    Writes take turns on both databases, so a write needs no other lock. Locks on rows would not do: they cannot guard
    a row that is not there yet, such as a new player.
    """
    with translating_faults(db.engine), _turn_to_write(), db.engine.connect() as connection:
        begin_writing(connection)
        yield connection
        with without_needing_the_processor():
            connection.commit()


@contextmanager
def _turn_to_write() -> Iterator[None]:
    let_others_run()
    with without_pauses(), sqlite_write_lock if db.engine.name == "sqlite" else nullcontext():
        yield


def begin_writing(connection: Connection) -> None:
    """Begin a transaction, once every other process has finished its write."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execution_options(isolation_level="READ COMMITTED")  # A snapshot would date from before the lock.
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

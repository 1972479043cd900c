"""Which database an app uses, and how each connection to it is set up."""

import os
import sqlite3
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import URL, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, InvalidatePoolError, SQLAlchemyError

from scorekeeper.core.errors import DamagedError, StorageError, cause_of
from scorekeeper.store.db.database import data_folder, db
from scorekeeper.store.db.folder import DATABASE_FILE, database_url

BUSY_SECONDS = 15
_IDLE_SECONDS = 0.05
# How connections name themselves to PostgreSQL.
SERVER, COMMAND = "scorekeeper server", "scorekeeper command"

_BAD_URL = (
    "SCOREKEEPER_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with %40 for any @ in the password."
)
_NO_DRIVER = "PostgreSQL needs psycopg. In Scorekeeper's source folder, run: pip install '.[postgresql]'"

_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def attach(app: Flask, name: str) -> None:
    """Give the app its database. Nothing is opened or made yet."""
    options: dict[str, Any] = {"pool_size": 8, "pool_timeout": BUSY_SECONDS, "pool_use_lifo": True}
    if address := database_url():
        url = _postgresql_url(address, name)
        options |= {"isolation_level": "REPEATABLE READ"}
    else:
        url = sqlite_url(Path(app.instance_path) / DATABASE_FILE)
    # Values stay out of errors, and so out of logs: some are keys.
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options | {"hide_parameters": True})
    try:
        db.init_app(app)
    except ImportError:
        raise StorageError(_NO_DRIVER) from None
    except ArgumentError:
        raise StorageError(_BAD_URL) from None
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_postgresql if address else set_up_sqlite)
        if address:
            _ping_after_idling(db.engine)
        _engines.add(db.engine)


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=os.fspath(path))


def _postgresql_url(address: str, name: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StorageError(_BAD_URL) from None
    if url.get_backend_name() not in ("postgres", "postgresql") or "@" in f"{url.host}{url.database}":
        raise StorageError(_BAD_URL)
    patience = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "20000"}
    query = {**patience, **url.query, "application_name": name, "client_encoding": "utf8"}
    return url.set(drivername="postgresql+psycopg", query=query)


def set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    """Make it durable, and leave BEGIN to us: the driver's own comes too late to lock."""
    connection.isolation_level = None
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _set_up_postgresql(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout='{BUSY_SECONDS}s'; SET synchronous_commit=on; SET tcp_keepalives_idle=10")
    connection.commit()


def _ping_after_idling(engine: Engine) -> None:
    """Replace a connection that PostgreSQL has dropped. One that was in use a moment ago is not asked."""

    def check(connection: Any, record: Any, _proxy: Any) -> None:
        if time.monotonic() - record.info.pop("returned", time.monotonic()) > _IDLE_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise InvalidatePoolError from error

    event.listen(engine, "checkout", check)
    event.listen(engine, "checkin", lambda _, record: record.info.update(returned=time.monotonic()))


def place() -> str:
    """Where the database is, for a message. It holds no password."""
    url = db.engine.url
    if db.engine.name == "sqlite":
        return str(url.database)
    host = url.host or url.query.get("host") or "this machine"
    return f"'{url.database or url.username or ''}' on {host}" + (f":{url.port}" if url.port else "")


def is_damage(error: BaseException) -> bool:
    original = getattr(error, "orig", error)
    in_sqlite = getattr(original, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # PostgreSQL's codes for corrupted data, a corrupted index, and a missing table or column.
    return in_sqlite or getattr(original, "sqlstate", None) in ("XX001", "XX002", "42P01", "42703")


@contextmanager
def faults_in_one_line() -> Iterator[None]:
    """Turn whatever the database or the data folder raises into a `StorageError`."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        if is_damage(error):
            raise DamagedError(place(), cause_of(error)) from error
        raise StorageError(f"Cannot use the database {place()}: {cause_of(error)}.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename or data_folder()}: {cause_of(error)}.") from error


def _close_idle_connections() -> None:
    for engine in _engines:
        engine.dispose()


# Under `gunicorn --preload`, workers must not inherit a connection.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle_connections)

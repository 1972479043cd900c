"""Which database an app uses, and how each connection to it is set up."""

import os
import sqlite3
import time
import weakref
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import URL, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, InvalidatePoolError

from scorekeeper.core.errors import StorageError
from scorekeeper.store.db.database import db
from scorekeeper.store.db.folder import DATABASE_FILE, database_url

BUSY_SECONDS = 15
_IDLE_SECONDS = 0.05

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
    if address := database_url():
        url = _postgresql_url(address, client_name)
        options["isolation_level"] = "REPEATABLE READ"
    else:
        url = URL.create("sqlite", database=os.fspath(Path(app.instance_path) / DATABASE_FILE))
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
    except ImportError:
        raise StorageError(_NO_DRIVER) from None
    except ArgumentError:
        raise StorageError(_BAD_URL) from None
    with app.app_context():
        if address:
            event.listen(db.engine, "connect", _set_up_postgresql)
            _ping_after_idling(db.engine)
        else:
            event.listen(db.engine, "connect", _set_up_sqlite)
        _engines.add(db.engine)


def sqlite_engine(path: Path) -> Engine:
    """Return an engine for an SQLite file other than the app's. It keeps no connection open."""
    engine = create_engine(URL.create("sqlite", database=os.fspath(path)), poolclass=NullPool, hide_parameters=True)
    event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _postgresql_url(address: str, client_name: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StorageError(_BAD_URL) from None
    if url.get_backend_name() not in ("postgres", "postgresql") or "@" in f"{url.host}{url.database}":
        raise StorageError(_BAD_URL)
    timeouts = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "20000"}
    query = {**timeouts, **url.query, "application_name": client_name, "client_encoding": "utf8"}
    return url.set(drivername="postgresql+psycopg", query=query)


def _set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    """Make a connection's writes durable, and leave BEGIN to us: the driver's own comes too late to lock."""
    connection.isolation_level = None
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _set_up_postgresql(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout='{BUSY_SECONDS}s'; SET synchronous_commit=on; SET tcp_keepalives_idle=10")
    connection.commit()


def _ping_after_idling(engine: Engine) -> None:
    """Replace connections that PostgreSQL has dropped. Unlike `pool_pre_ping`, skip one that was just in use."""

    def note_return(_connection: Any, record: Any) -> None:
        record.info["returned_at"] = time.monotonic()

    def ping_if_idle(connection: Any, record: Any, _proxy: Any) -> None:
        returned_at = record.info.pop("returned_at", None)
        if returned_at is not None and time.monotonic() - returned_at > _IDLE_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise InvalidatePoolError from error

    event.listen(engine, "checkin", note_return)
    event.listen(engine, "checkout", ping_if_idle)


def _close_idle_connections() -> None:
    for engine in _engines:
        engine.dispose()


# Under `gunicorn --preload`, workers must not inherit a connection. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle_connections)

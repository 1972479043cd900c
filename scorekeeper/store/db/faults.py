"""Turning what the database and the disk raise into Scorekeeper's own errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from flask import current_app
from sqlalchemy import Engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from scorekeeper.core.errors import DamagedError, DatabaseError, MalformedError, StorageError, cause_of

_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRESQL_DAMAGE = ("XX001", "XX002", "42P01", "42703")  # Corrupted data or index, and a missing table or column.
_UNSTORABLE = "That holds a character or a number which cannot be stored, so nothing was saved."


@contextmanager
def translating_faults(engine: Engine) -> Iterator[None]:
    """Raise `DatabaseError` when the database fails, and `MalformedError` for a value that it cannot hold."""
    try:
        yield
    except DataError:
        raise MalformedError(_UNSTORABLE) from None
    except (DBAPIError, PoolTimeoutError) as error:
        if isinstance(error, IntegrityError | ProgrammingError) and not _is_damage(error):
            raise  # A broken constraint or a wrong statement is a bug of ours, which the log should show in full.
        raise _database_error(engine, error) from None


@contextmanager
def faults_in_one_line(engine: Engine) -> Iterator[None]:
    """Raise `StorageError` for any fault of the database or the folder, even our own, in a start, command or copy."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise _database_error(engine, error) from None
    except BrokenPipeError:
        raise  # A command's reader has gone, which is no fault of the data.
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename or current_app.instance_path}: {cause_of(error)}.") from error


def place_of(engine: Engine) -> str:
    """Return where the database is, for a message. It holds no password."""
    url = engine.url
    if engine.name == "sqlite":
        return str(url.database)
    host = url.host or url.query.get("host") or "this machine"
    port = f":{url.port}" if url.port else ""
    return f"'{url.database or url.username or ''}' on {host}{port}"


def _database_error(engine: Engine, error: Exception) -> DatabaseError:
    cause = "it is too busy" if isinstance(error, PoolTimeoutError) else cause_of(error)
    if _is_damage(error):
        return DamagedError(place_of(engine), cause)
    lost_at_commit = isinstance(error, DBAPIError) and error.connection_invalidated and error.statement is None
    return DatabaseError(f"Cannot use the database {place_of(engine)}: {cause}.", cause, perhaps_saved=lost_at_commit)


def _is_damage(error: Exception) -> bool:
    original = getattr(error, "orig", error)
    sqlite_code = getattr(original, "sqlite_errorcode", 0) & 0xFF  # The higher bits only add detail.
    return sqlite_code in _SQLITE_DAMAGE or getattr(original, "sqlstate", None) in _POSTGRESQL_DAMAGE

"""Restoring a backup. It is built into a database of its own first, so one that is refused touches nothing."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from sqlalchemy import Connection, Engine, NullPool, create_engine, delete, event, inspect, select, text
from sqlalchemy.exc import DBAPIError, OperationalError

from scorekeeper.core.errors import NotFoundError, StorageError, cause_of
from scorekeeper.store.backups import archive, notes
from scorekeeper.store.backups.archive import BackupHeader
from scorekeeper.store.backups.making import STAMP, keep_before, unused_path
from scorekeeper.store.backups.rows import copy_into_postgresql, insert_into_sqlite, read_rows
from scorekeeper.store.backups.verifying import wrong_values
from scorekeeper.store.db import locks, migrating
from scorekeeper.store.db.connecting import (
    BUSY_SECONDS,
    SERVER,
    faults_in_one_line,
    is_damage,
    set_up_sqlite,
    sqlite_url,
)
from scorekeeper.store.db.database import data_folder, db, metadata, reading, sqlite_writer, writing
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE, check_writable, keep_key, kept_key, sync_folder
from scorekeeper.store.schema.access import setting

_RUNNING = "Scorekeeper is running on this data. Stop it first, or restore from its Backups page."
_BESIDE = ("-wal", "-shm", "-journal")


@dataclass(frozen=True)
class Restored:
    """When the backup was made, and where the data that it replaced is now, if there was any."""

    made_at: str
    old_data: str | None


@dataclass(frozen=True)
class KeptBackup:
    """A backup that was made in the data folder before a `step`: an upgrade or a restore."""

    name: str
    step: str
    made_at: str


def restore_stopped(file: IO[bytes]) -> Restored:
    """Restore where no server is running. The present database may be missing, damaged or newer."""
    header, folder = archive.check(file, migrating.schema_versions()), data_folder()
    check_writable(folder)
    with locks.lock(folder, "use", wait=1, busy=_RUNNING):
        if db.engine.name != "sqlite":
            _refuse_servers_elsewhere()
        with _staged(file, header) as staged:
            old = _swap_files(staged) if db.engine.name == "sqlite" else _fill_postgresql(staged)
        return _finish(header, old)


def restore_running(file: IO[bytes]) -> Restored:
    """Restore from inside a server. Each request, in every worker, sees all of the old data or all of the new."""
    header = archive.check(file, migrating.schema_versions())
    with faults_in_one_line(), locks.lock(data_folder(), "restore", wait=60, busy="Another restore is under way."):
        with _staged(file, header) as staged:
            old = _overwrite_sqlite(staged) if db.engine.name == "sqlite" else _fill_postgresql(staged)
        return _finish(header, old)


def _finish(header: BackupHeader, old: Path | str | None) -> Restored:
    keep_key(data_folder(), header.key or kept_key(data_folder()))
    notes.write_best_effort("last", header.made_at)
    return Restored(header.made_at, str(old) if old else None)


def _refuse_servers_elsewhere() -> None:
    """A server on another machine holds no lock in our folder. One that has just stopped takes a moment to leave."""
    servers = text("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = :a")
    for _ in range(10):
        with reading() as connection:
            if not connection.scalar(servers, {"a": SERVER}):
                return
        time.sleep(0.1)
    raise StorageError(_RUNNING)


@contextmanager
def _staged(file: IO[bytes], header: BackupHeader) -> Iterator[Engine]:
    """The backup as an SQLite database: built at its own revision, filled, and then migrated to this release's."""
    path = data_folder() / "restoring.part"
    engine = create_engine(sqlite_url(path), poolclass=NullPool, hide_parameters=True)
    event.listen(engine, "connect", set_up_sqlite)
    _remove_database(path)
    try:
        try:
            with migrating.reshaping(engine) as connection:
                migrating.migrate(connection, header.revision)
                _load(connection, file)
                migrating.migrate(connection)
        except OperationalError as error:
            raise StorageError(f"Cannot unpack the backup in {path.parent}: {cause_of(error)}.") from error
        except (DBAPIError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise archive.damaged(cause_of(error)) from error
        yield engine
    finally:
        _remove_database(path)


def _remove_database(path: Path) -> None:
    for ending in ("", *_BESIDE):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def _load(connection: Connection, file: IO[bytes]) -> None:
    tables = {table.name: table for table in migrating.tables_in(connection)}
    missing = set(tables)
    for table in tables.values():
        connection.execute(delete(table))  # A migration may have put in rows, which the backup has too.
    for name, columns, rows in archive.contents(file):
        if name not in tables or sorted(columns) != sorted(tables[name].c.keys()):
            raise archive.damaged(f"its table {name[:40]!r} does not fit its format")
        missing.discard(name)
        if rows:
            insert_into_sqlite(connection, name, columns, rows)
    if missing:
        raise archive.damaged(f"the table '{min(missing)}' is missing")
    if wrong := next(wrong_values(connection, tables.values()), None):
        raise archive.damaged(wrong)
    if not connection.scalar(select(setting.c.value).where(setting.c.name == "secret")):
        raise archive.damaged("it lacks the secret that signs cookies")


def _swap_files(staged: Engine) -> Path | None:
    """Move the old database and its log into a folder, which is then a data folder of its own."""
    folder = data_folder()
    old = [path for ending in ("", *_BESIDE) if (path := folder / f"{DATABASE_FILE}{ending}").exists()]
    aside = _new_aside() if old else None
    moved: list[tuple[Path, Path]] = []
    try:
        if aside:
            for path in old:
                moved.append((path.replace(aside / path.name), path))
            sync_folder(aside)
        Path(str(staged.url.database)).replace(folder / DATABASE_FILE)
    except OSError:
        for path, home in moved:
            path.replace(home)
        raise
    sync_folder(folder)
    return aside


def _new_aside() -> Path:
    aside = unused_path(data_folder(), "before-restore")
    aside.mkdir(mode=0o700)
    if (data_folder() / KEY_FILE).exists():
        keep_key(aside, kept_key(data_folder()))
    return aside


def _overwrite_sqlite(staged: Engine) -> Path:
    """The file is open, so it cannot be moved. SQLite replaces its pages in one transaction, damaged or not."""
    with sqlite_writer, closing(sqlite3.connect(data_folder() / DATABASE_FILE, BUSY_SECONDS)) as live:
        try:
            old = keep_before("restore")
        except DBAPIError:
            old = _new_aside()
            with closing(sqlite3.connect(old / DATABASE_FILE)) as copy:
                live.backup(copy)
        live.execute("PRAGMA synchronous=FULL")
        with closing(sqlite3.connect(str(staged.url.database))) as new:
            new.backup(live)
    return old


def _fill_postgresql(staged: Engine) -> Path | str | None:
    """Replace the rows in one transaction. Tables that cannot be backed up first are moved aside and made afresh."""
    with writing() as connection, staged.connect() as new:
        old: Path | str | None = _backed_up_postgresql()
        if old is None:
            old = _move_tables_aside(connection)
            migrating.migrate(connection)
        for table in reversed(metadata.sorted_tables):
            connection.execute(delete(table))
        for table in metadata.sorted_tables:
            copy_into_postgresql(connection, table, read_rows(new, table))
    return old


def _backed_up_postgresql() -> Path | None:
    try:
        with reading() as connection:
            current = migrating.schema_version_of(connection) == migrating.schema_versions()[-1]
        return keep_before("restore") if current else None
    except DBAPIError as error:
        if is_damage(error):
            return None
        raise


def _move_tables_aside(connection: Connection) -> str | None:
    names = inspect(connection).get_table_names()
    if not {migrating.VERSION_TABLE, *metadata.tables}.intersection(names):
        return None
    schema, quote = f"before_restore_{datetime.now(UTC):%Y%m%d_%H%M%S}", connection.dialect.identifier_preparer.quote
    connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    for name in names:
        connection.exec_driver_sql(f"ALTER TABLE {quote(name)} SET SCHEMA {schema}")
    return f"the PostgreSQL schema {schema}"


def kept_backups() -> list[KeptBackup]:
    """Newest first."""
    found = []
    for path in notes.own_folder().glob(f"before-*-????-??-??-??????*{archive.SUFFIX}"):
        _, step, stamp = path.stem.partition("_")[0].split("-", 2)
        try:
            found.append(KeptBackup(path.name, step, datetime.strptime(stamp, STAMP).replace(tzinfo=UTC).isoformat()))
        except ValueError:
            continue
    return sorted(found, key=lambda each: (each.made_at, each.name), reverse=True)


def open_kept(name: str) -> IO[bytes]:
    if name not in (each.name for each in kept_backups()):
        raise NotFoundError("That backup is no longer in the data folder.")
    return (notes.own_folder() / name).open("rb")

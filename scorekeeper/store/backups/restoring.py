"""Restoring a backup. It is first staged in a database of its own, so one that is refused touches nothing."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

from sqlalchemy import Connection, Table, delete, inspect, text
from sqlalchemy.exc import DBAPIError, OperationalError

from scorekeeper.core.errors import DamagedError, DatabaseError, StorageError, cause_of
from scorekeeper.store.backups import archive, making, notes, verifying
from scorekeeper.store.backups.archive import BackupHeader
from scorekeeper.store.db import database, folder, migrating, settings
from scorekeeper.store.db.database import data_folder, db, metadata, reading, writing
from scorekeeper.store.db.faults import faults_in_one_line

_STILL_RUNNING = "Scorekeeper is running on this data. Stop it first, or restore from its Backups page."


# A block that gives the data folder the backup's key, and takes that back if the block fails.
_KeyChange = AbstractContextManager[None]


class KeyFileError(StorageError):
    """The director's key cannot be changed to the backup's, so nothing was restored."""

    def __init__(self, error: OSError) -> None:
        trouble = f"Nothing was restored: {data_folder() / folder.KEY_FILE} cannot be replaced ({cause_of(error)})."
        super().__init__(f"{trouble} Close any program that has it open, and try again.")


class RestoredBackup(NamedTuple):
    """When a restored backup was made, and where the data that it replaced is now, if there was any.

    `new_key` is the director's key, if the restore changed it.
    """

    made_at: str
    old_data: Path | str | None
    new_key: str | None


def restore_stopped(file: IO[bytes]) -> RestoredBackup:
    """Restore where no server is running. The present database may be missing, damaged or newer."""
    header = archive.check(file, migrating.schema_versions())
    folder.ensure_writable(data_folder())
    with folder.holding_lock(data_folder(), "use", wait=1, refusal=_STILL_RUNNING):
        if db.engine.name != "sqlite":
            _refuse_servers_elsewhere()
        return _restore(file, header, _swap_sqlite_files)


def restore_running(file: IO[bytes]) -> RestoredBackup:
    """Restore from inside a server. Each request, in every worker, sees all of the old data or all of the new."""
    header = archive.check(file, migrating.schema_versions())
    refusal = "Another restore is under way."
    with faults_in_one_line(db.engine), folder.holding_lock(data_folder(), "restore", wait=60, refusal=refusal):
        return _restore(file, header, _overwrite_sqlite)


def _restore(
    file: IO[bytes], header: BackupHeader, replace_sqlite: Callable[[Path, _KeyChange], Path | None]
) -> RestoredBackup:
    """Stage the backup, and put it in place. For SQLite, `replace_sqlite` does that with the staged file."""
    replace_data = replace_sqlite if db.engine.name == "sqlite" else _fill_postgresql
    old_key = folder.director_key(data_folder())
    staged = data_folder() / "restoring.part"
    _delete_database(staged)
    try:
        _stage(file, header.schema_version, staged)
        old_data = replace_data(staged, _changing_key(header.director_key))
    finally:
        with suppress(OSError):
            _delete_database(staged)
    notes.write_best_effort("last", header.made_at)
    if not notes.read("folder"):
        notes.write_best_effort("ask", header.made_at)
    key = folder.director_key(data_folder())
    return RestoredBackup(header.made_at, old_data, None if key == old_key else key)


@contextmanager
def _changing_key(key: str | None) -> Iterator[None]:
    """Write the backup's key, for a block that replaces the data. The key goes first, as only it can be taken back."""
    try:
        old_key = folder.read_key_file(data_folder())
        is_new = old_key is None or key not in (None, old_key)
        if is_new:
            folder.write_key_file(data_folder(), key)
    except OSError as error:
        raise KeyFileError(error) from error
    try:
        yield
    except BaseException:
        if old_key is None:
            (data_folder() / folder.KEY_FILE).unlink()
        elif is_new:
            folder.write_key_file(data_folder(), old_key)
        raise
    with suppress(OSError):  # The data is replaced by now, so nothing may report a failure.
        folder.mark_key_file_changed(data_folder())


def _stage(file: IO[bytes], schema_version: str, staged: Path) -> None:
    """Make an SQLite database of the backup: built at its own schema version, filled, and then migrated."""
    try:
        with migrating.reshaping(database.sqlite_engine(staged)) as connection:
            migrating.migrate(connection, schema_version)
            _load_rows(connection, file)
            migrating.migrate(connection)
    except OperationalError as error:
        raise StorageError(f"Cannot unpack the backup in {staged.parent}: {cause_of(error)}.") from error
    except (DBAPIError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise archive.damaged(cause_of(error)) from error


def _load_rows(connection: Connection, file: IO[bytes]) -> None:
    tables = {table.name: table for table in migrating.tables_in(connection)}
    missing = set(tables)
    for table in tables.values():
        connection.execute(delete(table))  # A migration may have put in rows, which the backup has too.
    for batch in archive.row_batches(file):
        if batch.table not in tables or sorted(batch.columns) != sorted(tables[batch.table].c.keys()):
            raise archive.damaged(f"its table {batch.table[:40]!r} does not fit its format")
        missing.discard(batch.table)
        if batch.rows:
            target = _table_and_columns(connection, batch.table, batch.columns)
            marks = ", ".join("?" * len(batch.columns))
            connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({marks})", list(map(tuple, batch.rows)))
    if missing:
        raise archive.damaged(f"the table '{min(missing)}' is missing")
    if cause := next(verifying.wrongly_typed_columns(connection, tables.values()), None):
        raise archive.damaged(cause)
    if not settings.read_setting(connection, "secret"):
        raise archive.damaged("it lacks the secret that signs cookies")


def _table_and_columns(connection: Connection, table: str, columns: list[str]) -> str:
    quote = connection.dialect.identifier_preparer.quote_identifier
    return f"{quote(table)} ({', '.join(map(quote, columns))})"


def _sqlite_files(main_file: Path) -> list[Path]:
    """Return a database's file and the logs that SQLite keeps beside it, as far as they exist."""
    paths = [Path(f"{main_file}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
    return [path for path in paths if path.exists()]


def _delete_database(main_file: Path) -> None:
    for path in _sqlite_files(main_file):
        path.unlink()


def _swap_sqlite_files(staged: Path, key_change: _KeyChange) -> Path | None:
    """Put the staged file in place of the old database. Return the folder that the old one moved to, if any."""
    old_files = _sqlite_files(data_folder() / folder.DATABASE_FILE)
    aside = _new_folder_for_old_data() if old_files else None
    moved = []
    try:
        with key_change:
            if aside:
                for path in old_files:
                    moved.append(folder.move_file(path, aside / path.name))
                folder.sync_folder(aside)
            folder.move_file(staged, data_folder() / folder.DATABASE_FILE)
    except (OSError, KeyFileError):
        for path in moved:
            folder.move_file(path, data_folder() / path.name)
        if aside:
            shutil.rmtree(aside, ignore_errors=True)  # All that is left in it is a copy of the key.
        raise
    folder.sync_folder(data_folder())
    return aside


def _overwrite_sqlite(staged: Path, key_change: _KeyChange) -> Path:
    """Copy the staged database over the open one, which cannot be moved. Return where the old data is."""
    live_file = data_folder() / folder.DATABASE_FILE
    with database.sqlite_write_lock, closing(sqlite3.connect(live_file, timeout=database.BUSY_SECONDS)) as live:
        try:
            old_data = making.back_up_before("restore")
        except DatabaseError:  # Its rows cannot be read, so keep its pages as they are.
            old_data = _new_folder_for_old_data()
            with closing(sqlite3.connect(old_data / folder.DATABASE_FILE)) as copy:
                live.backup(copy)
        database.make_durable(live)
        with closing(sqlite3.connect(staged)) as source, key_change:
            source.backup(live)  # This replaces its pages in one transaction, whether or not it is damaged.
    return old_data


def _new_folder_for_old_data() -> Path:
    """Make a folder with the director's key. With the old database in it, it is a data folder of its own."""
    aside = making.unused_path(data_folder(), "before-restore")
    aside.mkdir(mode=0o700)
    if (data_folder() / folder.KEY_FILE).exists():
        folder.write_key_file(aside, folder.read_key_file(data_folder()))
    return aside


def _refuse_servers_elsewhere() -> None:
    """Look for a server on another machine, which holds no lock in our folder. One that has just stopped lingers."""
    servers = text("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :app")
    for _ in range(10):
        if not database.quick_read(servers, app=database.SERVER_CLIENT):
            return
        time.sleep(0.1)
    raise StorageError(_STILL_RUNNING)


def _fill_postgresql(staged: Path, key_change: _KeyChange) -> Path | str | None:
    """Replace the rows in one transaction, and return where the old data is."""
    old_data: Path | str | None = None
    with ExitStack() as until_committed, writing() as connection, database.sqlite_engine(staged).connect() as source:
        with suppress(DamagedError):
            with reading() as present:
                version = migrating.schema_version_of(present)
            if version == migrating.latest_schema_version():
                old_data = making.back_up_before("restore")
        if old_data is None:  # The tables are damaged, or of another schema version.
            old_data = _move_tables_aside(connection)
            migrating.migrate(connection)
        for table in reversed(metadata.sorted_tables):
            connection.execute(delete(table))
        for table in metadata.sorted_tables:
            _copy_table(table, source, connection)
        until_committed.enter_context(key_change)
    return old_data


def _copy_table(table: Table, source: Connection, postgresql: Connection) -> None:
    """Fill a table in one statement, so that a row may refer to a later one."""
    import psycopg  # It is installed only with the `postgresql` extra.

    driver: Any = postgresql.connection.driver_connection
    statement = f"COPY {_table_and_columns(postgresql, table.name, table.c.keys())} FROM STDIN"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for rows in making.read_rows(source, table):
                for row in rows:
                    copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError(statement, None, error) from error


def _move_tables_aside(connection: Connection) -> str | None:
    names = inspect(connection).get_table_names()
    if {migrating.VERSION_TABLE, *metadata.tables}.isdisjoint(names):
        return None
    schema = f"before_restore_{datetime.now(UTC):%Y%m%d_%H%M%S}"
    quote = connection.dialect.identifier_preparer.quote
    connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    for name in names:
        connection.exec_driver_sql(f"ALTER TABLE {quote(name)} SET SCHEMA {schema}")
    return f"the PostgreSQL schema {schema}"

"""The three ways to put a staged database in the place of the present one. Each returns where the old data is.

Each calls `keep_revoked` once nothing more can be written, and `begin` just before its first change.
"""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Table, delete, inspect
from sqlalchemy.exc import DataError

from scorekeeper.core.errors import DamagedError, DatabaseError, StorageError, cause_of
from scorekeeper.core.priority import without_pauses
from scorekeeper.core.progress import OnProgress, part_of, with_progress
from scorekeeper.store.backups import making
from scorekeeper.store.backups.reading_rows import read_rows
from scorekeeper.store.db import database, folder, migrating
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import data_folder, metadata, reading, writing


class StagedRestore(Protocol):
    staged: Path
    old_key: str | None

    def keep_revoked(self) -> None: ...

    def begin(self, aside: str = "") -> None: ...


def swap_sqlite_files(restore: StagedRestore, _on_progress: OnProgress) -> Path | None:
    """Move the old database, which nobody has open, into a folder, and the staged file into its place."""
    restore.keep_revoked()
    live_file = data_folder() / folder.DATABASE_FILE
    old_files = [path for ending in ("", "-wal", "-shm", "-journal") if (path := Path(f"{live_file}{ending}")).exists()]
    aside = _path_for_old_data() if old_files else None
    restore.begin(aside.name if aside else "")
    if aside:
        _make_data_folder(aside, restore.old_key)
        for path in old_files:
            folder.move_file(path, aside / path.name)
        folder.sync_folder(aside)
    folder.move_file(restore.staged, live_file)
    folder.sync_folder(data_folder())
    return aside


def overwrite_sqlite(restore: StagedRestore, on_progress: OnProgress) -> Path:
    """Copy the staged database over the open one, which cannot be moved."""
    words = _pack_words(part_of(on_progress, 0, 0.4))
    live_file = data_folder() / folder.DATABASE_FILE
    with (
        without_pauses(),
        database.sqlite_write_lock,
        closing(sqlite3.connect(live_file, timeout=database.BUSY_SECONDS)) as live,
    ):
        try:
            old_data = making.back_up_before("restore", words, part_of(on_progress, 0.4, 0.9))
        except DatabaseError:
            old_data = _copy_pages(live, restore)
        restore.keep_revoked()
        restore.begin()
        database.make_durable(live)
        with closing(sqlite3.connect(restore.staged)) as source:
            source.backup(live)  # This replaces its pages in one transaction, whether or not it is damaged.
    return old_data


def _pack_words(on_progress: OnProgress) -> making.PackedWords:
    """Do the longest part of the old data's backup while turns can still be stored."""
    words = making.PackedWords()
    with suppress(DatabaseError), reading() as connection:
        if migrating.schema_version_of(connection) == migrating.latest_schema_version():
            words.of(connection, on_progress)
    return words


def _copy_pages(live: sqlite3.Connection, restore: StagedRestore) -> Path:
    """Keep, in a folder, the pages of a database whose rows cannot be read."""
    part = Path(f"{restore.staged}.old")
    with closing(sqlite3.connect(part)) as copy:
        live.backup(copy)
    _make_data_folder(aside := _path_for_old_data(), restore.old_key)
    folder.move_file(part, aside / folder.DATABASE_FILE)
    return aside


def _path_for_old_data() -> Path:
    return making.unused_path(data_folder(), "before-restore")


def _make_data_folder(path: Path, key: str | None) -> None:
    """Make a folder with the director's key. With the old database in it, it is a data folder of its own."""
    path.mkdir(mode=0o700)
    if key:
        folder.write_key_file(path, key)


def fill_postgresql(restore: StagedRestore, on_progress: OnProgress) -> Path | str | None:
    """Replace the rows in one transaction."""
    words = _pack_words(part_of(on_progress, 0, 0.2))
    old_data: Path | str | None = None
    with writing() as connection:
        restore.keep_revoked()
        with suppress(DamagedError):
            with reading() as present:
                version = migrating.schema_version_of(present)
            if version == migrating.latest_schema_version():
                old_data = making.back_up_before("restore", words, part_of(on_progress, 0.2, 0.5))
        if old_data is None:  # The tables are damaged, or of another schema version.
            old_data = _move_tables_aside(connection)
            migrating.migrate(connection)
        for table in reversed(metadata.sorted_tables):
            connection.execute(delete(table))
        with database.sqlite_engine(restore.staged).connect() as source:
            for table in with_progress(metadata.sorted_tables, part_of(on_progress, 0.5, 1), every=1):
                _copy_table(table, source, connection)
        restore.begin()
    return old_data


def _copy_table(table: Table, source: Connection, postgresql: Connection) -> None:
    try:
        insert_rows(postgresql, table.name, table.c.keys(), chain.from_iterable(read_rows(source, table)))
    except DataError as error:
        raise StorageError(f"PostgreSQL cannot hold the backup's table '{table.name}': {cause_of(error)}.") from error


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

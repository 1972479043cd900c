"""Making a backup, from one snapshot of the database, and finding those that the data folder keeps."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal, NamedTuple

from sqlalchemy import JSON, Connection, Table, Text, cast, select

from scorekeeper.core.errors import NotFoundError, StorageError, cause_of
from scorekeeper.store.backups import archive, notes
from scorekeeper.store.backups.archive import SUFFIX, BackupHeader, GzipMember, Rows
from scorekeeper.store.db.database import data_folder, now, reading
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE, director_key, replacing
from scorekeeper.store.db.migrating import schema_version_of, tables_in
from scorekeeper.store.schema.words import source, word

# The time in the name of a backup, and a pattern that matches it.
STAMP = "%Y-%m-%d-%H%M%S"
STAMP_GLOB = "????-??-??-??????"


class KeptBackup(NamedTuple):
    """A backup that was made in the data folder before a `step`: an upgrade or a restore."""

    name: str
    step: str
    made_at: str


class TablePacker:
    """Packs tables for backups. It keeps `word`, which has most of the rows and changes only with `word_source`."""

    def __init__(self) -> None:
        self._sources: list[Rows] = []
        self._words: GzipMember | None = None

    def pack(self, connection: Connection, table: Table) -> GzipMember:
        if table is not word:
            return archive.pack_table(table.name, table.c.keys(), read_rows(connection, table))
        sources = list(read_rows(connection, source))
        if self._words is None or sources != self._sources:
            self._words = archive.pack_table(word.name, word.c.keys(), read_rows(connection, word))
            self._sources = sources
        return self._words


def write_backup(file: IO[bytes], packer: TablePacker | None = None) -> BackupHeader:
    """Write all the data, at whichever schema version the database has."""
    packer = packer or TablePacker()
    with reading() as connection:
        header = BackupHeader(schema_version_of(connection) or "", now(), director_key(data_folder()))
        archive.write(file, header, (packer.pack(connection, table) for table in tables_in(connection)))
    return header


def read_rows(connection: Connection, table: Table) -> Iterator[Rows]:
    """Yield a table's rows in batches, as values that are the same in both databases. JSON travels as its text."""
    columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    query = select(*columns).order_by(*table.primary_key)
    with connection.execute(query, execution_options={"yield_per": 500}) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def save_backup(target: Path, packer: TablePacker | None = None) -> Path:
    """Back up to a file, or to a dated file in a folder, and return its path. The file is either whole or absent."""
    path = (target / dated_name() if target.is_dir() else target).resolve()
    is_live_data = path.parent == data_folder().resolve() and path.name.startswith((DATABASE_FILE, KEY_FILE))
    if is_live_data or (path.exists() and not path.is_file()):
        raise StorageError(f"A backup cannot take the place of {path}. Choose another name.")
    header = _write_file(path, packer)
    notes.write_best_effort("last", header.made_at)
    return path


def back_up_before(step: Literal["upgrade", "restore"]) -> Path:
    """Back up into the data folder, before a step that changes everything. Return the backup's path."""
    notes.backups_folder().mkdir(exist_ok=True)
    path = unused_path(notes.backups_folder(), f"before-{step}", SUFFIX)
    _write_file(path)
    return path


def kept_backups() -> list[KeptBackup]:
    """Return the backups in the data folder, newest first."""
    found = []
    for path in notes.backups_folder().glob(f"before-*-{STAMP_GLOB}*{SUFFIX}"):
        _, step, stamp = path.stem.partition("_")[0].split("-", 2)
        with suppress(ValueError):
            made_at = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
            found.append(KeptBackup(path.name, step, made_at.isoformat()))
    return sorted(found, key=lambda backup: (backup.made_at, backup.name), reverse=True)


def open_kept_backup(name: str) -> IO[bytes]:
    if name not in (backup.name for backup in kept_backups()):
        raise NotFoundError("That backup is no longer in the data folder.")
    return (notes.backups_folder() / name).open("rb")


def dated_name() -> str:
    """Return the name for a backup that a person asked for, with the local time."""
    return f"scorekeeper-{datetime.now().astimezone():{STAMP}}{SUFFIX}"


def unused_path(folder: Path, prefix: str, suffix: str = "") -> Path:
    """Return a new path in the folder. It is named for the time in UTC, so that such names sort by age."""
    stem = f"{prefix}-{datetime.now(UTC):{STAMP}}"
    path = folder / f"{stem}{suffix}"
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}_{number}{suffix}"
    return path


def _write_file(path: Path, packer: TablePacker | None = None) -> BackupHeader:
    try:
        with replacing(path) as file:
            return write_backup(file, packer)
    except OSError as error:
        raise StorageError(f"Cannot write the backup {path}: {cause_of(error)}.") from error

"""Making a backup, from one snapshot."""

from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal

from sqlalchemy import Connection

from scorekeeper.core.errors import StorageError, cause_of
from scorekeeper.store.backups import notes
from scorekeeper.store.backups.archive import SUFFIX, BackupHeader, BackupWriter, PackedTable
from scorekeeper.store.backups.rows import read_rows
from scorekeeper.store.db.database import data_folder, now, reading
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE, director_key, replacing
from scorekeeper.store.db.migrating import schema_version_of, tables_in
from scorekeeper.store.schema.words import source, word

STAMP = "%Y-%m-%d-%H%M%S"


class PackedWords:
    """The words as the last backup held them. They are most of the rows, and change only along with their sources."""

    def __init__(self) -> None:
        self._last: tuple[object, PackedTable] | None = None

    def as_of(self, connection: Connection) -> PackedTable:
        sources = list(read_rows(connection, source))
        if self._last is None or self._last[0] != sources:
            self._last = sources, BackupWriter.pack(word.name, word.c.keys(), read_rows(connection, word))
        return self._last[1]


def write_backup(file: IO[bytes], words: PackedWords | None = None) -> BackupHeader:
    """Write all the data, at whichever revision the database has."""
    writer = BackupWriter(file)
    with reading() as connection:
        header = BackupHeader(schema_version_of(connection) or "", now(), director_key(data_folder()))
        writer.begin(header)
        for table in tables_in(connection):
            if words and table is word:
                writer.copy(words.as_of(connection))
            else:
                writer.table(table.name, table.c.keys(), read_rows(connection, table))
    writer.end()
    return header


def _write_file(path: Path, words: PackedWords | None = None) -> BackupHeader:
    try:
        with replacing(path) as file:
            return write_backup(file, words)
    except OSError as error:
        raise StorageError(f"Cannot write the backup {path}: {cause_of(error)}.") from error


def dated_name() -> str:
    return f"scorekeeper-{datetime.now().astimezone():{STAMP}}{SUFFIX}"


def save_backup(target: Path, words: PackedWords | None = None) -> Path:
    """Back up to a file, or to a dated one in a folder. It is whole or absent, and its path is given."""
    path = (target / dated_name() if target.is_dir() else target).resolve()
    ours = path.parent == data_folder().resolve() and path.name.startswith((DATABASE_FILE, KEY_FILE))
    if ours or (path.exists() and not path.is_file()):
        raise StorageError(f"A backup cannot take the place of {path}. Choose another name.")
    notes.write_best_effort("last", _write_file(path, words).made_at)
    return path


def unused_path(folder: Path, prefix: str, suffix: str = "") -> Path:
    """Named for the time in UTC, so that such names sort by age."""
    stem, number = f"{prefix}-{datetime.now(UTC):{STAMP}}", 1
    path = folder / f"{stem}{suffix}"
    while path.exists():
        number += 1
        path = folder / f"{stem}_{number}{suffix}"
    return path


def keep_before(step: Literal["upgrade", "restore"]) -> Path:
    """Back up into the data folder, before a step that changes everything."""
    notes.own_folder().mkdir(exist_ok=True)
    path = unused_path(notes.own_folder(), f"before-{step}", SUFFIX)
    _write_file(path)
    return path

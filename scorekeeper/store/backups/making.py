"""Making a backup, from one snapshot of the database, and finding those that the data folder keeps."""

import glob
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal, NamedTuple

from sqlalchemy import Connection

from scorekeeper.core.errors import NotFoundError, StorageError, cause_of
from scorekeeper.core.priority import report_and_pause
from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.store.backups import archive, notes
from scorekeeper.store.backups.archive import SUFFIX, BackupHeader, PackedTable, Rows
from scorekeeper.store.backups.reading_rows import count_rows, read_rows, reporting
from scorekeeper.store.db.database import data_folder, now, reading
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE, director_key, remove_parts, replacing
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


class PackedWords:
    """Keeps the table `word` packed between backups. It has most of the rows, and changes only with `word_source`."""

    def __init__(self) -> None:
        self._sources: list[Rows] = []
        self._packed: PackedTable | None = None

    def of(self, connection: Connection, on_progress: OnProgress) -> PackedTable:
        sources = list(read_rows(connection, source))
        if self._packed is None or sources != self._sources:
            batches = reporting(read_rows(connection, word), count_rows(connection, word), on_progress)
            self._packed, self._sources = archive.pack_table(word.name, word.c.keys(), batches), sources
        return self._packed


def write_backup(
    file: IO[bytes], words: PackedWords | None = None, on_progress: OnProgress = report_and_pause
) -> BackupHeader:
    """Write all the data, at whichever schema version the database has."""
    with reading() as connection:
        header = BackupHeader(schema_version_of(connection) or "", now(), director_key(data_folder()))
        writer = archive.BackupWriter(file, header)
        counts = {table: count_rows(connection, table) for table in tables_in(connection)}
        done, total = 0, sum(counts.values()) or 1
        for table, count in counts.items():
            of_table = part_of(on_progress, done / total, (done + count) / total)
            if words and table is word:
                writer.add_packed(words.of(connection, of_table))
            else:
                writer.add_table(table.name, table.c.keys(), reporting(read_rows(connection, table), count, of_table))
            done += count
        writer.finish()
    return header


def save_backup(target: Path, words: PackedWords | None = None) -> Path:
    """Back up to a file, or to a dated file in a folder, and return its path. The file is either whole or absent."""
    path = (target / dated_name() if target.is_dir() else target).resolve()
    is_live_data = path.parent == data_folder().resolve() and path.name.startswith((DATABASE_FILE, KEY_FILE))
    if is_live_data or (path.exists() and not path.is_file()):
        raise StorageError(f"A backup cannot take the place of {path}. Choose another name.")
    remove_parts(path.parent, "scorekeeper-*" if target.is_dir() else glob.escape(path.name))
    header = _write_file(path, words, report_and_pause)
    notes.write_best_effort("last", header.made_at)
    return path


def back_up_before(
    step: Literal["upgrade", "restore"], words: PackedWords | None = None, on_progress: OnProgress = report_and_pause
) -> Path:
    """Back up into the data folder, before a step that changes everything. Return the backup's path."""
    notes.backups_folder().mkdir(exist_ok=True)
    path = unused_path(notes.backups_folder(), f"before-{step}", SUFFIX)
    _write_file(path, words, on_progress)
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


def _write_file(path: Path, words: PackedWords | None, on_progress: OnProgress) -> BackupHeader:
    try:
        with replacing(path) as file:
            return write_backup(file, words, on_progress)
    except OSError as error:
        raise StorageError(f"Cannot write the backup {path}: {cause_of(error)}.") from error

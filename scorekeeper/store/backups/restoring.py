"""Restoring a backup: check it, stage it, put it in place, and settle what came of that."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from sqlalchemy import text

from scorekeeper.core.errors import StorageError, cause_of
from scorekeeper.core.once import forget_everything
from scorekeeper.core.priority import report_and_pause
from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.store.backups import archive, notes, replacing, revocations, settling, staging
from scorekeeper.store.backups.archive import BackupHeader
from scorekeeper.store.db import database, folder, migrating, settings
from scorekeeper.store.db.database import data_folder, db, new_id
from scorekeeper.store.db.faults import faults_in_one_line
from scorekeeper.store.words.installing import install_built_in
from scorekeeper.wording.backups import restore_report, revocation_sentences

_STILL_RUNNING = "Scorekeeper is running on this data. Stop it first, or restore from its Backups page."

_Replace = Callable[[replacing.StagedRestore, OnProgress], Path | str | None]


class KeyFileError(StorageError):
    """The director's key cannot be changed to the backup's, so nothing was restored."""

    def __init__(self, error: OSError) -> None:
        trouble = f"Nothing was restored: {data_folder() / folder.KEY_FILE} cannot be replaced ({cause_of(error)})."
        super().__init__(f"{trouble} Close any program that has it open, and try again.")


class RestoredBackup(NamedTuple):
    made_at: str
    old_data: Path | str | None  # Where the data that it replaced is now, if there was any.
    new_key: str | None  # The director's key, if the restore changed it.
    about_links: list[str]  # Sentences on what was kept revoked, and on what could not be known.


def restore_stopped(file: IO[bytes]) -> RestoredBackup:
    """Restore where no server is running. The present database may be missing, damaged or newer."""
    header = _check(file)
    folder.ensure_writable(data_folder())
    with folder.holding_lock(data_folder(), "use", wait=1, refusal=_STILL_RUNNING):
        if db.engine.name != "sqlite":
            _refuse_servers_elsewhere()
        return _Restore(header).run(file, replacing.swap_sqlite_files)


def restore_running(file: IO[bytes]) -> RestoredBackup:
    """Restore from inside a server. Each request, in every worker, sees all of the old data or all of the new."""
    refusal = "Another restore is under way."
    with faults_in_one_line(db.engine), folder.holding_lock(data_folder(), "restore", wait=60, refusal=refusal):
        restored = _Restore(_check(file)).run(file, replacing.overwrite_sqlite)
        forget_everything()
        with suppress(StorageError):  # The data is replaced by now, and the next start tries again.
            install_built_in()  # The backup may be from a release with other built-in lists.
        report_and_pause(1)
    return restored


def _check(file: IO[bytes]) -> BackupHeader:
    return archive.check(file, migrating.schema_versions(), part_of(report_and_pause, 0, 0.05))


class _Restore:
    """One restore of a backup that has been checked. Nothing else may be restoring meanwhile."""

    def __init__(self, header: BackupHeader) -> None:
        settling.settle_leftovers()
        self.staged = data_folder() / settling.STAGED_FILE
        self.old_key = folder.read_key_file(data_folder())
        self._id = new_id()
        self._header = header
        self._new_key = self.old_key
        self._about_links: list[str] = []

    def run(self, file: IO[bytes], replace_sqlite: _Replace) -> RestoredBackup:
        replace = replace_sqlite if db.engine.name == "sqlite" else replacing.fill_postgresql
        key_before = folder.director_key(data_folder())
        try:
            staging.stage(file, self._header.schema_version, self.staged, part_of(report_and_pause, 0.05, 0.65))
            old_data = replace(self, part_of(report_and_pause, 0.65, 1))
        finally:
            settling.settle()
        notes.write_best_effort("report", "")  # One about an earlier restore is out of date.
        key = folder.director_key(data_folder())
        return RestoredBackup(self._header.made_at, old_data, None if key == key_before else key, self._about_links)

    def keep_revoked(self) -> None:
        """Finish the staged database, and choose the key that goes with it."""
        with database.sqlite_engine(self.staged).connect() as connection:
            database.begin_writing(connection)
            kept = revocations.keep_revoked(connection, self._header)
            settings.write_setting(connection, "restore_id", self._id)
            connection.commit()
        self._about_links = revocation_sentences(*kept)
        self._new_key = self.old_key if kept.director_key else self._header.director_key or self.old_key

    def begin(self, aside: str = "") -> None:
        """Write the plan, and the new key. The key goes before the data, as only it can be taken back."""
        made_at, key = self._header.made_at, self._new_key or folder.new_key()
        report = restore_report(made_at, self._about_links)
        settling.write_plan(settling.RestorePlan(self._id, made_at, self.old_key, key, aside, report))
        try:
            if key != self.old_key:
                folder.write_key_file(data_folder(), key)
        except OSError as error:
            raise KeyFileError(error) from error


def _refuse_servers_elsewhere() -> None:
    """Look for a server on another machine, which holds no lock in our folder. One that has just stopped lingers."""
    servers = text("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :app")
    for _ in range(10):
        if not database.quick_read(servers, app=database.SERVER_CLIENT):
            return
        time.sleep(0.1)
    raise StorageError(_STILL_RUNNING)

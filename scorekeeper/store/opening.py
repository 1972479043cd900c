"""Opening the store for a server or a command: check the database, migrate it, and add what every installation has."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from flask import Flask
from sqlalchemy import inspect

from scorekeeper.core.errors import DamagedError, DataFolderError, StorageError, cause_of
from scorekeeper.store.backups import copies, making, notes, revocations, settling
from scorekeeper.store.club.imports.clearing import clear_abandoned_import
from scorekeeper.store.club.imports.draft_files import discard_drafts
from scorekeeper.store.db import database, folder, migrating, settings
from scorekeeper.store.db.database import attach_database, data_folder, db, metadata, reading
from scorekeeper.store.db.faults import faults_in_one_line, place_of
from scorekeeper.store.db.peeking import connect_gently
from scorekeeper.store.words.installing import install_built_in
from scorekeeper.store.words.tidying import clear_stopped_imports

_START_LOCK_KEY = database.WRITE_LOCK_KEY + 1
_START_SECONDS = 600


def attach_store(app: Flask) -> None:
    """Tell an app where its database is. Nothing is opened or made yet."""
    attach_database(app, database.SERVER_CLIENT)
    if os.environ.get("FLASK_RUN_FROM_CLI"):  # Only `flask db` needs Flask-Migrate, which is slow to import.
        from flask_migrate import Migrate

        Migrate(app, db, directory=os.fspath(migrating.MIGRATIONS))


def open_store(app: Flask) -> None:
    """Open an app's database, in this release's format, with a copier. The folder is held until `close_store`."""
    with app.app_context(), ExitStack() as held, faults_in_one_line(db.engine):
        held.enter_context(folder.using_data(data_folder()))
        held.callback(db.engine.dispose)
        _bring_up_to_date()
        discard_drafts()
        clear_abandoned_import()
        clear_stopped_imports()
        for place in (data_folder(), notes.backups_folder()):
            folder.remove_parts(place)
        app.extensions["copier"] = copier = copies.Copier(app)
        held.callback(copier.close)
        app.extensions["store"] = held.pop_all()


def close_store(app: Flask) -> None:
    app.extensions["store"].close()


@contextmanager
def unchecked_data(path: str | None) -> Iterator[None]:
    """Point the store at a command's data folder. Nothing there is opened, checked or made."""
    app = Flask(__name__, instance_path=os.fspath(folder.choose_folder(path)))
    attach_database(app, database.COMMAND_CLIENT)
    with app.app_context(), faults_in_one_line(db.engine), ExitStack() as held:
        held.callback(db.engine.dispose)
        yield


@contextmanager
def ready_data(path: str | None) -> Iterator[None]:
    """Open a command's data as a server would, making or upgrading it if need be."""
    with unchecked_data(path), folder.using_data(data_folder()):
        _bring_up_to_date()
        yield


@contextmanager
def existing_data(path: str | None, *, upgrade: bool = False) -> Iterator[None]:
    """Open a command's data only if it is there already. An older format is left as it is, unless `upgrade`."""
    with unchecked_data(path):
        empty = StorageError(f"There is no Scorekeeper data in the database {place_of(db.engine)}.")
        if not folder.has_database(data_folder()):
            raise DataFolderError(f"There is no Scorekeeper data in {data_folder()}.")
        if db.engine.name != "sqlite" and _check_database() is None:
            raise empty  # Before a folder is made to hold the locks.
        with folder.using_data(data_folder()):
            with _one_start_at_a_time():
                settling.settle_if_killed()
                version = _check_database()
            if version is None:
                raise empty
            if upgrade and version != migrating.latest_schema_version():
                _bring_up_to_date()
            yield


def _bring_up_to_date() -> None:
    with _one_start_at_a_time():
        settling.settle_if_killed()
        version = _check_database()
        if version != migrating.latest_schema_version():
            _upgrade(version)
        if settings.get("secret") is None:
            with database.writing() as connection:
                settings.write_setting(connection, "secret", secrets.token_hex(32))
                settings.write_setting(connection, "installation", secrets.token_hex(4))
        install_built_in()
        if folder.director_key(data_folder()) is None:
            folder.write_key_file(data_folder(), folder.new_key())
        if not settling.has_leftovers():  # While another worker restores, the key may not be the data's own.
            revocations.note_present_data()


@contextmanager
def _one_start_at_a_time() -> Iterator[None]:
    """Wait for other starts. Workers on one machine share a data folder, and those on several only PostgreSQL."""
    refusal = "Another Scorekeeper is still starting."
    with folder.holding_lock(data_folder(), "start", wait=_START_SECONDS, refusal=refusal), ExitStack() as held:
        if db.engine.name != "sqlite":
            connection = held.enter_context(db.engine.connect())
            connection.exec_driver_sql(f"SET LOCAL lock_timeout='{_START_SECONDS}s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_START_LOCK_KEY})")
        yield


def _check_database() -> str | None:
    """Refuse a database that is damaged or newer. Return its schema version, or None if it is empty."""
    place = place_of(db.engine)
    if db.engine.name == "sqlite":
        _check_sqlite_file(data_folder() / folder.DATABASE_FILE)
    with reading() as connection:
        if db.engine.name != "sqlite" and connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StorageError(f"The database {place} must use UTF8. Make it with: createdb -E UTF8 -T template0")
        version = migrating.schema_version_of(connection)
        tables = set(inspect(connection).get_table_names())
    _refuse_newer(version)
    if version is None and tables & metadata.tables.keys():
        raise DamagedError(place, "it has tables, but no record of their format")
    if version == migrating.latest_schema_version() and (missing := metadata.tables.keys() - tables):
        raise DamagedError(place, f"the table '{min(missing)}' is missing")
    return version


def _refuse_newer(version: str | None) -> None:
    if version is not None and version not in migrating.schema_versions():
        raise StorageError(f"The database {place_of(db.engine)} is from a newer Scorekeeper. Upgrade to open it.")


def _check_sqlite_file(path: Path) -> None:
    """Refuse a damaged or newer file as it is, before an ordinary connection can fold the write-ahead log into it."""
    if not path.exists():
        return
    if not path.stat().st_size:
        raise DamagedError(path, "the file is empty")
    with closing(connect_gently(path)) as connection:
        if not database.FILES_ARE_IN_MEMORY:  # There it would add seconds to each start, and find nothing.
            [verdict] = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise DamagedError(path, verdict.splitlines()[-1])
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [migrating.VERSION_TABLE]).fetchone():
            for [version] in connection.execute(f"SELECT version_num FROM {migrating.VERSION_TABLE}").fetchall():
                _refuse_newer(version)


def _upgrade(from_version: str | None) -> None:
    if from_version is not None:
        folder.remove_parts(notes.backups_folder(), "before-upgrade-*", unused_for=0)
        making.back_up_before("upgrade")
    try:
        with migrating.reshaping(db.engine) as connection:
            migrating.migrate(connection)
    except Exception as error:  # A migration is a program, and can raise anything.
        failed = f"The database {place_of(db.engine)} could not be {'upgraded' if from_version else 'set up'}"
        raise StorageError(f"{failed} ({cause_of(error)}), and was left as it was.") from error

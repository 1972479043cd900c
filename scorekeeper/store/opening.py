"""Opening the store: check the database, migrate it, and put in what every installation has."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from flask import Flask
from sqlalchemy import inspect

from scorekeeper.core.errors import DamagedError, StorageError, cause_of
from scorekeeper.store.backups.making import keep_before
from scorekeeper.store.db import locks, migrating
from scorekeeper.store.db.connecting import BUSY_SECONDS, COMMAND, SERVER, attach, faults_in_one_line, place
from scorekeeper.store.db.database import WRITER_KEY, data_folder, db, metadata, reading
from scorekeeper.store.db.folder import DATABASE_FILE, check_writable, director_key, has_database, keep_key
from scorekeeper.store.db.settings import make_secrets
from scorekeeper.store.words.imports import install_built_in

_START_KEY = WRITER_KEY + 1
_START_SECONDS = 600


def open_store(app: Flask) -> None:
    """Give a server its database, in this release's format. The data folder is held until `close_store`."""
    attach(app, SERVER)
    with app.app_context(), ExitStack() as held, faults_in_one_line():
        check_writable(data_folder())
        held.enter_context(locks.in_use(data_folder()))
        held.callback(db.engine.dispose)
        bring_up_to_date()
        app.extensions["store"] = held.pop_all()
    if os.environ.get("FLASK_RUN_FROM_CLI"):
        from flask_migrate import Migrate

        Migrate(app, db, directory=os.fspath(migrating.MIGRATIONS))


def on_close(app: Flask, work: Callable[[], None]) -> None:
    app.extensions["store"].callback(work)


def close_store(app: Flask) -> None:
    app.extensions["store"].close()


@contextmanager
def attached(folder: Path) -> Iterator[Flask]:
    """A command's way to the database, which is not yet opened, checked or made."""
    app = Flask(__name__, instance_path=os.fspath(folder))
    attach(app, COMMAND)
    with app.app_context(), faults_in_one_line():
        try:
            yield app
        finally:
            db.engine.dispose()


@contextmanager
def existing_data() -> Iterator[None]:
    """Hold data that is there already and can be read. None is made."""
    if not has_database(data_folder()):
        raise StorageError(f"There is no Scorekeeper data in {data_folder()}. Name its folder with --data.")
    if db.engine.name != "sqlite" and _checked_revision() is None:
        raise StorageError(f"There is no Scorekeeper data in the database {place()}.")
    check_writable(data_folder())
    with locks.in_use(data_folder()):
        with _one_start_at_a_time():
            if _checked_revision() is None:
                raise StorageError(f"There is no Scorekeeper data in the database {place()}.")
        yield


def bring_up_to_date() -> None:
    with _one_start_at_a_time():
        if (found := _checked_revision()) != migrating.schema_versions()[-1]:
            _upgrade(found)
        make_secrets()
        install_built_in()
        if director_key(data_folder()) is None:
            keep_key(data_folder(), None)


def upgrade_if_older() -> None:
    with reading() as connection:
        found = migrating.schema_version_of(connection)
    if found != migrating.schema_versions()[-1]:
        bring_up_to_date()


@contextmanager
def _one_start_at_a_time() -> Iterator[None]:
    """Workers share a data folder, and those on other machines share only PostgreSQL."""
    with locks.lock(data_folder(), "start", wait=_START_SECONDS, busy="Another Scorekeeper is still starting."):
        if db.engine.name == "sqlite":
            yield
            return
        with db.engine.connect() as connection:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout='{_START_SECONDS}s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_START_KEY})")
            yield


def _checked_revision() -> str | None:
    """The database's revision, or None while it is empty. One that is damaged or newer is refused."""
    if db.engine.name == "sqlite":
        _check_file(data_folder() / DATABASE_FILE)
    with reading() as connection:
        if db.engine.name != "sqlite" and connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StorageError(f"The database {place()} must use UTF8. Make it with: createdb -E UTF8 -T template0")
        found, names = migrating.schema_version_of(connection), set(inspect(connection).get_table_names())
    _refuse_newer(found)
    if found is None and names & metadata.tables.keys():
        raise DamagedError(place(), "it has tables, but no record of their format")
    if found == migrating.schema_versions()[-1] and (missing := metadata.tables.keys() - names):
        raise DamagedError(place(), f"the table '{min(missing)}' is missing")
    return found


def _refuse_newer(revision: str | None) -> None:
    if revision is not None and revision not in migrating.schema_versions():
        raise StorageError(f"The database {place()} is from a newer Scorekeeper. Upgrade to open it.")


def _check_file(path: Path) -> None:
    """Look before the first real connection, whose closing would fold a write-ahead log into a file that we refuse."""
    if not path.exists():
        return
    if not path.stat().st_size:
        raise DamagedError(path, "the file is empty")
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    # An empty authority lets a Windows network path through.
    uri = "file://" + path.as_uri().removeprefix("file:").replace("///", "/", 1)
    with closing(sqlite3.connect(f"{uri}?mode={mode}", BUSY_SECONDS, uri=True)) as connection:
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise DamagedError(path, verdict.splitlines()[-1])
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [migrating.VERSION_TABLE]).fetchone():
            for (revision,) in connection.execute(f"SELECT version_num FROM {migrating.VERSION_TABLE}").fetchall():
                _refuse_newer(revision)


def _upgrade(found: str | None) -> None:
    if found is not None:
        keep_before("upgrade")
    try:
        with migrating.reshaping(db.engine) as connection:
            migrating.migrate(connection)
    except Exception as error:  # A migration is a program, and can raise anything.
        doing = "upgraded" if found else "set up"
        raise StorageError(
            f"The database {place()} could not be {doing} ({cause_of(error)}), and was left as it was."
        ) from error

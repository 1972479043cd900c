"""Opening the store when an app starts: connect, migrate, and put in what every installation has."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from scorekeeper.store import schema  # noqa: F401  (defines the tables)
from scorekeeper.store.database import data_folder, db, prepare, reading
from scorekeeper.store.errors import StorageError
from scorekeeper.store.folder import DATABASE_FILE, check_writable
from scorekeeper.store.settings import make_secrets
from scorekeeper.store.word_imports import install_built_in

MIGRATIONS = Path(__file__).with_name("migrations")


def open_store(app: Flask) -> None:
    """Attach the database in the app's instance folder, brought up to this release's format."""
    folder = Path(app.instance_path)
    check_writable(folder)
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=os.fspath(folder / DATABASE_FILE))
    db.init_app(app)
    migrate = Migrate(app, db, directory=os.fspath(MIGRATIONS))
    with app.app_context():
        prepare(db.engine)
        try:
            _upgrade(migrate)
            make_secrets()
            install_built_in()
        except DBAPIError as error:
            raise StorageError(f"Cannot open the database {folder / DATABASE_FILE}: {error.orig}.") from error


def _upgrade(migrate: Migrate) -> None:
    config = migrate.get_config()
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with reading() as connection:
        found = MigrationContext.configure(connection).get_current_revision()
    if found == known[0]:
        return
    if found is not None:
        if found not in known:
            raise StorageError(f"The data in {data_folder()} is from a newer Scorekeeper. Upgrade to open it.")
        _copy_database(data_folder() / f"before-upgrade-from-{found}.sqlite3")
    command.upgrade(config, "head")


def _copy_database(target: Path) -> None:
    """A copy through SQLite itself: a copy of the file would miss what is still in its write-ahead log."""
    with closing(sqlite3.connect(data_folder() / DATABASE_FILE)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)

"""The versions of the schema, which Alembic calls revisions, and moving a database from one to a later one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, Table, inspect

from scorekeeper.store.db.database import begin_writing, metadata
from scorekeeper.store.schema import access, club, desk, games, tournament, words  # noqa: F401  (they fill `metadata`)

MIGRATIONS = Path(__file__).parents[1] / "migrations"
VERSION_TABLE = "alembic_version"


def schema_versions() -> list[str]:
    """Return every version, oldest first. They come from file names, so that a start need not import Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def latest_schema_version() -> str:
    return schema_versions()[-1]


def schema_version_of(connection: Connection) -> str | None:
    """Return the version that the database records, or None if it records none."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()


def tables_in(connection: Connection) -> list[Table]:
    """Return the tables of the database's own version, each after those that it refers to."""
    if schema_version_of(connection) == latest_schema_version():
        return metadata.sorted_tables
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != VERSION_TABLE)
    return found.sorted_tables


@contextmanager
def reshaping(engine: Engine) -> Iterator[Connection]:
    """Open a transaction in which tables may be rebuilt, and filled in any order."""
    is_sqlite = engine.name == "sqlite"
    with engine.connect() as connection:
        try:
            if is_sqlite:
                # With foreign keys on, rebuilding a table would act on every row that refers to it.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            begin_writing(connection)
            yield connection
            if is_sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
                raise ValueError(f"a row of '{broken.table}' refers to one that '{broken.parent}' lacks")
            connection.commit()
        finally:
            connection.invalidate()  # With its foreign keys off, it must not go back to the pool.


def migrate(connection: Connection, schema_version: str = "head") -> None:
    """Run the migrations up to a version, or all of them, inside the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, schema_version)

"""The schema's revisions, and moving a database from one to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, Table, inspect

from scorekeeper.store import schema  # noqa: F401  (defines the tables)
from scorekeeper.store.db.database import begin_writing, metadata

MIGRATIONS = Path(__file__).parents[1] / "migrations"
VERSION_TABLE = "alembic_version"


def schema_versions() -> list[str]:
    """Oldest first. They are read from the files' names, so that an ordinary start need not import Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def schema_version_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()


def tables_in(connection: Connection) -> list[Table]:
    """The tables of the database's own revision, each after those that it refers to."""
    if schema_version_of(connection) == schema_versions()[-1]:
        return metadata.sorted_tables
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != VERSION_TABLE)
    return found.sorted_tables


@contextmanager
def reshaping(engine: Engine) -> Iterator[Connection]:
    """One transaction in which tables may be rebuilt, and filled in any order."""
    with engine.connect() as connection:
        sqlite = engine.name == "sqlite"
        try:
            if sqlite:
                # With foreign keys on, rebuilding a table would act on every row that refers to it.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            begin_writing(connection)
            yield connection
            if sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
                raise ValueError(f"a row of '{broken[0]}' refers to one that '{broken[2]}' lacks")
            connection.commit()
        finally:
            connection.invalidate()


def migrate(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to `revision`, inside the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)

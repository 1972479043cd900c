"""Upgrading a database, and leaving it as it was when that fails."""

import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Boolean, Float, Integer, Text, create_engine

from scorekeeper.core.errors import StorageError
from scorekeeper.store.db import migrating
from scorekeeper.store.db.database import metadata, reading
from scorekeeper.store.db.migrating import MIGRATIONS
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api
from tests.helpers.games import FIVE_TURNS
from tests.helpers.storage import (
    backup_from,
    backup_of,
    every_row,
    later_release,
    lines_of,
    refusal,
    run,
    sql,
    with_few_words,
)


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(store):
    with reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_files_are_named_for_their_schema_versions_in_order():
    scripts = ScriptDirectory(str(migrating.MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == migrating.schema_versions()


def test_every_table_is_one_that_a_backup_can_carry_between_databases():
    for table in metadata.tables.values():
        assert table.primary_key.columns, table
        assert all(isinstance(column.type, Text | Integer | Float | Boolean | JSON) for column in table.c), table
        assert not any(key.ondelete for key in table.foreign_keys), table


@pytest.fixture
def game(app, api):
    game = api.new_game(*FIVE_TURNS)
    close_store(with_few_words(app))
    return game


def test_an_upgrade_is_made_after_a_backup_of_the_data_as_it_was(home, game, open_app, tmp_path, monkeypatch):
    old_version = migrating.schema_versions()[-1]
    changes = "ALTER TABLE player ADD COLUMN nickname TEXT", "UPDATE player SET nickname = upper(name)"
    monkeypatch.setattr(migrating, "MIGRATIONS", later_release(tmp_path, *changes))
    upgraded = open_app(home)
    assert Api(upgraded).game(game) == game
    assert sorted(sql(upgraded, "SELECT nickname FROM player")) == [("ANN",), ("BEN",)]
    close_store(upgraded)

    [kept] = (home.folder / "backups").glob("before-upgrade-*")
    assert lines_of(kept.read_bytes())[0]["revision"] == old_version
    monkeypatch.setattr(migrating, "MIGRATIONS", MIGRATIONS)
    assert run(home, "restore", kept).exit_code == 0
    assert Api(open_app(home)).game(game) == game


def test_a_failing_migration_leaves_the_data_as_it_was(home, game, open_app, tmp_path, monkeypatch):
    before = every_row(open_app(home))
    changes = "DELETE FROM entry", "DROP TABLE seat", "SELECT * FROM no_such_table"
    with monkeypatch.context() as patch:
        patch.setattr(migrating, "MIGRATIONS", later_release(tmp_path, *changes))
        with pytest.raises(StorageError, match=r"could not be upgraded \(.*no_such_table.*\), and was left as it was"):
            home.open()
    assert every_row(open_app(home)) == before


def test_a_migration_that_would_orphan_rows_is_undone(home, game, open_app, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(migrating, "MIGRATIONS", later_release(tmp_path, "DELETE FROM game"))
        with pytest.raises(StorageError, match="left as it was"):
            home.open()
    assert Api(open_app(home)).game(game) == game


def test_nothing_is_migrated_when_the_backup_before_it_fails(home, game, open_app, tmp_path, monkeypatch):
    shutil.rmtree(home.folder / "backups")
    (home.folder / "backups").write_text("A file is in the folder's way.")
    with monkeypatch.context() as patch:
        patch.setattr(migrating, "MIGRATIONS", later_release(tmp_path, "DELETE FROM entry"))
        with pytest.raises(StorageError, match="backups"):
            home.open()
    assert Api(open_app(home)).game(game) == game


def test_an_older_backup_is_loaded_at_its_own_schema_version_and_then_migrated(app, game, new_home, database, tmp_path):
    """The first version had none of the later tables, and its rows must meet every later migration."""
    first = create_engine("sqlite://")
    with first.connect() as connection:
        migrating.migrate(connection, "0001")
        columns = {table.name: table.c.keys() for table in migrating.tables_in(connection)}
    header, *rest, _ = lines_of(backup_of(app))
    lines, name = [header | {"revision": "0001"}], None
    for line in rest:
        if isinstance(line, dict):
            name, now = line["table"], line["columns"]
            lines += [{"table": name, "columns": columns[name]}] if name in columns else []
        elif name in columns:
            lines.append([[row[now.index(column)] for column in columns[name]] for row in line])
    (tmp_path / "old").write_bytes(backup_from(lines))

    there = new_home(database, started=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrating, "MIGRATIONS", later_release(tmp_path, "UPDATE player SET name = upper(name)"))
        assert run(there, "restore", tmp_path / "old").exit_code == 0
        restored = there.open()
    assert Api(restored).game(game) == game
    assert sorted(sql(restored, "SELECT name FROM player")) == [("ANN",), ("BEN",)]
    close_store(restored)


def test_a_newer_database_is_refused_by_every_command(app, home, tmp_path):
    sql(app, "UPDATE alembic_version SET version_num = '9999'")
    for command in (["verify"], ["backup", tmp_path / "out"], ["words", "list"]):
        assert "from a newer Scorekeeper" in refusal(run(home, *command))

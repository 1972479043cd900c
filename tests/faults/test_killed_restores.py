"""A restore is killed before each of its steps in turn. The next start has all the old data or all the new."""

import os
import subprocess
import sys
from itertools import count
from typing import NamedTuple

import pytest

from scorekeeper.store.db import folder
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.paths import ROOT
from tests.helpers.storage import as_another_installation, backup_of, every_row, lines_of, run, with_few_words

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the restores are forked")


class Club(NamedTuple):
    key: str
    game: dict
    rows: dict
    backup: os.PathLike


@pytest.fixture
def clubs(home, new_home, database, open_app, tmp_path, monkeypatch):
    """The club in `home` and another, each with a key, a game and a backup of its own."""
    monkeypatch.delenv("SCOREKEEPER_KEY")
    found = []
    for name, place in (("Here", home), ("There", new_home(database))):
        app = as_another_installation(with_few_words(open_app(place)))
        key = app.config["DIRECTOR_KEY"]
        game = Api(app, key).new_game(*FIVE_TURNS, seats=(name, "Ben"))
        (tmp_path / name).write_bytes(backup_of(app))
        found.append(Club(key, game, every_row(app), tmp_path / name))
        close_store(app)
    return found


@pytest.fixture
def restore_until(way, home):
    """Restores a club's backup, is killed before the step with this number, and returns how the process ended."""
    command = [sys.executable, "-m", "tests.helpers.killed_restores", way, home.folder]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:

        def restore(step, club):
            print(step, club.backup, file=program.stdin, flush=True)
            return program.stdout.readline().strip()

        yield restore


@pytest.mark.parametrize(
    ("way", "database"),
    [
        ("command", "sqlite"),
        ("page", "sqlite"),
        ("rescue", "sqlite"),
        ("command", "postgresql"),
        ("page", "postgresql"),
    ],
)
def test_after_a_kill_at_any_step_the_data_and_the_key_are_both_old_or_both_new(clubs, restore_until, home, open_app):
    old, new = clubs
    said = set()
    for step in count():
        ending = restore_until(step, new)
        app = open_app(home)
        has_happened = app.config["DIRECTOR_KEY"] == new.key
        if has_happened:
            old, new = new, old
        rows = every_row(app)
        rows["setting"] = [row for row in rows["setting"] if "restore_id" not in row]
        assert (app.config["DIRECTOR_KEY"], rows) == (old.key, old.rows), step
        assert Api(app, old.key).game(old.game) == old.game
        page = Pages(app, old.key).text
        said |= {(has_happened, words) for words in ("Restored the backup", "was stopped before") if words in page}
        assert list(home.folder.glob("restoring*")) == []
        assert [part for part in home.folder.rglob("*.part") if part.stat().st_size > 1000] == []
        assert all((aside / folder.DATABASE_FILE).exists() for aside in home.folder.glob("before-restore-*"))
        close_store(app)
        if ending != "killed":
            break
    assert (ending, has_happened) == ("finished", True)
    assert said == {(True, "Restored the backup"), (False, "was stopped before")}


@pytest.mark.parametrize(("way", "database"), [("command", "sqlite")])
def test_data_that_a_kill_left_out_of_its_place_is_found_by_every_command(clubs, restore_until, home, monkeypatch):
    here, there = clubs

    def kill_with_the_database_away():
        for step in count(4):
            assert restore_until(step, there) == "killed"
            if not (home.folder / folder.DATABASE_FILE).exists():
                return
            assert run(home, "backup", here.backup).exit_code == 0

    kill_with_the_database_away()
    with monkeypatch.context() as patch:
        (checkout := home.folder.parent / "checkout").mkdir()
        (checkout / "instance").symlink_to(home.folder)
        patch.setattr(folder, "CHECKOUT", checkout)
        patch.delenv("SCOREKEEPER_DATA")
        assert folder.choose_folder() == checkout / "instance"
    assert run(home, "backup", here.backup).exit_code == 0
    assert here.game["id"] in str(lines_of(here.backup.read_bytes()))

    kill_with_the_database_away()
    said = run(home, "restore", there.backup).stdout
    [aside] = home.folder.glob("before-restore-*")
    assert (f"The data that it replaced is in {aside}." in said, folder.read_key_file(aside)) == (True, here.key)

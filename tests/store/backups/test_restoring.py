"""Restoring by the command: on another machine, over other data, and over damage."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from sqlalchemy import insert

from scorekeeper.store.db.database import writing
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE
from scorekeeper.store.opening import close_store
from scorekeeper.store.schema.words import lookup
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.storage import (
    ADJUST,
    DATABASES,
    FINISH,
    as_another_installation,
    backup_of,
    every_row,
    refusal,
    run,
    sql,
    with_few_words,
)
from tests.helpers.windows import held_open


@pytest.mark.parametrize(("source", "target"), [("sqlite", "sqlite"), DATABASES, DATABASES[::-1]])
def test_on_another_machine_play_goes_on_with_the_same_links_and_cookies(
    source, target, new_home, open_app, tmp_path, monkeypatch
):
    monkeypatch.delenv("SCOREKEEPER_KEY")
    here, there = new_home(source), new_home(target, started=False)
    app = with_few_words(open_app(here))
    api = Api(app, app.config["DIRECTOR_KEY"])
    (tmp_path / "club.txt").write_text('HORN a\\b\ttab\nFARM "quoted" \\N\nQI life\n')
    assert run(here, "words", "import", tmp_path / "club.txt").exit_code == 0
    game = api.new_game(*FIVE_TURNS, seats=("Zoë 李", "O'Brien\\"), word_list="club")
    api.new_game(*FINISH, {"type": "sign"})
    event = api.post("/api/events/sample").json
    table, revoked = api.link("table", game=game["id"]), api.link("viewer")
    api.post(f"/api/links/{revoked.link_id}/revoke")
    browsers = Pages(app, api.key), Pages(app, table.key)
    with app.app_context(), writing() as connection:
        odd = [None, 5, 0.1, "\0\U0001f600", {"b": 1, "a": [True]}]
        texts = dict.fromkeys(["time", "word_list", "verdict", "role"], "")
        connection.execute(insert(lookup), [texts | {"id": str(at), "words": each} for at, each in enumerate(odd)])

    assert run(here, "backup", tmp_path / "out").exit_code == 0
    assert run(there, "restore", tmp_path / "out").exit_code == 0

    moved = open_app(there)
    assert every_row(moved) == every_row(app)
    assert Api(moved, api.key).game(game) == game
    assert Api(moved, api.key).get(f"/api/events/{event['id']}").json == event
    assert Api(moved, table.key).record(game, ADJUST)["scores"] == [56, 25]
    assert Api(moved, revoked.key).get(f"/api/games/{game['id']}").status_code == 401
    for browser in browsers:
        browser.client.application = moved
        assert "Zoë 李" in browser.open(f"/games/{game['id']}").text


@pytest.fixture
def saved(app, api, tmp_path):
    """A game, and a backup that holds it."""
    game = api.new_game(*FIVE_TURNS)
    (tmp_path / "out").write_bytes(backup_of(with_few_words(app)))
    return game, tmp_path / "out"


def test_a_running_server_is_refused_from_any_folder_that_leads_to_its_data(app, api, home, saved, tmp_path):
    game = api.record(saved[0], ADJUST)
    for place in (home, replace(home, folder=tmp_path / "elsewhere"))[: 2 if home.url else 1]:
        assert "Scorekeeper is running" in refusal(run(place, "restore", saved[1]))
    assert api.game(game) == game


def test_the_data_that_a_restore_replaces_can_be_brought_back(app, api, home, saved, open_app, tmp_path):
    later = api.record(saved[0], ADJUST)
    close_store(app)
    said = run(home, "restore", saved[1]).stdout
    restored = open_app(home)
    assert Api(restored).game(later) == saved[0]
    close_store(restored)

    old = said.splitlines()[1].removeprefix("The data that it replaced is in ").removesuffix(".")
    if not home.url:
        assert run(home, "backup", tmp_path / "old", "--data", old).exit_code == 0
        old = tmp_path / "old"
    assert run(home, "restore", old).exit_code == 0
    assert Api(open_app(home)).game(later) == later


@pytest.mark.parametrize("harm", ["DROP TABLE seat", "DROP TABLE alembic_version"])
def test_a_database_that_lost_a_table_is_refused_and_can_be_restored_over(app, home, saved, open_app, harm):
    sql(app, harm)
    close_store(app)
    assert "is damaged" in refusal(run(home, "verify"))
    assert "The data that it replaced is in" in run(home, "restore", saved[1]).stdout
    assert Api(open_app(home)).game(saved[0]) == saved[0]


@pytest.mark.parametrize("database", ["sqlite"])
def test_a_folder_of_garbage_is_moved_aside_with_its_log(app, home, saved, open_app):
    close_store(app)
    for path in (home.folder / DATABASE_FILE, home.folder / f"{DATABASE_FILE}-wal", *home.folder.glob("locks/*")):
        path.write_bytes(b"garbage" * 999)
    assert run(home, "restore", saved[1]).exit_code == 0
    [aside] = home.folder.glob("before-restore-*")
    assert [(aside / f"{DATABASE_FILE}{end}").read_bytes() for end in ("", "-wal")] == [b"garbage" * 999] * 2
    assert Api(open_app(home)).game(saved[0]) == saved[0]


def test_a_value_that_postgresql_cannot_hold_leaves_its_data_as_it_was(new_home, open_app, tmp_path):
    source, there = with_few_words(open_app(new_home("sqlite"))), new_home("postgresql")
    sql(source, "UPDATE word_list SET size = 9999999999")
    (tmp_path / "out").write_bytes(backup_of(source))
    target = with_few_words(open_app(there))
    game = Api(target).new_game(*FIVE_TURNS)
    close_store(target)
    assert "out of range" in refusal(run(there, "restore", tmp_path / "out"))
    assert Api(open_app(there)).game(game) == game


@pytest.fixture
def from_elsewhere(new_home, open_app, tmp_path, monkeypatch):
    """A backup with a director's key of its own, and that key."""
    monkeypatch.delenv("SCOREKEEPER_KEY")
    other = as_another_installation(with_few_words(open_app(new_home("sqlite"))))
    (tmp_path / "elsewhere").write_bytes(backup_of(other))
    return tmp_path / "elsewhere", other.config["DIRECTOR_KEY"]


def stopped_with_a_game(home, open_app):
    """Leave a game in this home, and return it with the director's key."""
    app = with_few_words(open_app(home))
    game = Api(app, app.config["DIRECTOR_KEY"]).new_game(*FIVE_TURNS)
    close_store(app)
    return game, app.config["DIRECTOR_KEY"]


@pytest.mark.parametrize(
    ("database", "held"), [("sqlite", KEY_FILE), ("sqlite", DATABASE_FILE), ("postgresql", KEY_FILE)]
)
def test_a_file_that_another_program_has_open_leaves_the_data_and_the_key(from_elsewhere, home, open_app, held):
    game, key = stopped_with_a_game(home, open_app)
    with held_open(home.folder / held):
        said = refusal(run(home, "restore", from_elsewhere[0]))
    assert (held in said, "Access is denied" in said) == (True, True)
    assert Api(open_app(home), key).game(game) == game
    assert [*home.folder.glob("before-restore-*"), *home.folder.glob("*.part")] == []


def test_a_backup_with_the_same_key_restores_while_the_keys_file_is_open(home, open_app, tmp_path, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_KEY")
    game, key = stopped_with_a_game(home, open_app)
    assert run(home, "backup", tmp_path / "out").exit_code == 0
    with held_open(home.folder / KEY_FILE):
        restored = run(home, "restore", tmp_path / "out")
    assert (restored.exit_code, key in restored.stdout) == (0, False)
    assert Api(open_app(home), key).game(game) == game


def test_the_command_prints_a_link_that_works_and_the_first_page_asks_for_a_folder(from_elsewhere, home, open_app):
    backup, key = from_elsewhere
    said = run(home, "restore", backup).stdout
    assert "Automatic copies are off" in said
    [link] = [word for word in said.split() if word.startswith("http")]
    assert link == f"http://127.0.0.1:7225/?key={key}"
    assert "Where should they go" in Pages(open_app(home), None).open(f"/?{urlsplit(link).query}").text

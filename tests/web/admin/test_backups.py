"""The director's pages for backups."""

import io
import json

import pytest

from scorekeeper.core.once import forget_everything
from scorekeeper.store.backups import copies, tickets
from scorekeeper.store.db.database import db
from scorekeeper.store.db.folder import users_folder
from scorekeeper.web.admin import backups
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.storage import (
    ADJUST,
    FINISH,
    as_another_installation,
    backup_of,
    damage_table,
    lines_of,
    sql,
    with_few_words,
)
from tests.helpers.windows import held_open, unwritable


def upload(pages, content):
    return pages.open("/backups/restore").press("Restore", file=(io.BytesIO(content), "my.skbackup"))


def test_a_download_is_a_backup_and_the_home_page_shows_its_age(app, api, pages):
    api.new_game(*FIVE_TURNS)
    with_few_words(app)
    reply = pages.open("/").follow("No backup yet").press("Download a backup").reply
    assert reply.headers["Content-Disposition"].endswith(".skbackup")
    assert lines_of(reply.data)[1:] == lines_of(backup_of(app))[1:]
    assert "Last backup just now" in pages.open("/").text


def test_backups_are_the_directors_alone(app, api):
    scorer = Pages(app, api.link("scorer").key)
    assert "backup" not in scorer.text.lower()
    for path in ("", "/restore", "/verify"):
        assert scorer.open(f"/backups{path}").status == 403
    for path in ("", "/restore", "/download", "/stop"):
        assert api.link("scorer").post(f"/backups{path}").status_code == 403


@pytest.mark.slow
def test_a_first_visit_restores_another_machines_backup_under_every_worker(new_home, database, open_app, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_KEY")
    old, home = with_few_words(open_app(new_home("sqlite", started=False))), new_home(database)
    api = Api(old, old.config["DIRECTOR_KEY"])
    game = api.new_game(*FIVE_TURNS)
    tablet = Pages(old, api.link("table", game=game["id"]).key)
    worker, other_worker = with_few_words(open_app(home)), open_app(home)
    director = Pages(worker, first_key := worker.config["DIRECTOR_KEY"])

    director.follow("Restore a backup").press("Restore", file=(io.BytesIO(backup_of(old)), "my.skbackup"))
    assert "Restored the backup" in director.text
    assert "Ann 55, Ben 25" in director.text
    for browser in (director, tablet):
        browser.client.application = other_worker
        assert browser.open(f"/games/{game['id']}").status == 200
    assert Api(other_worker, api.key).record(game, ADJUST)["scores"] == [56, 25]
    assert Api(other_worker, first_key).get("/").status_code == 401


def test_a_restore_can_be_taken_back(app, api, pages):
    game = api.new_game(*FIVE_TURNS)
    backup = backup_of(with_few_words(app))
    later = api.record(game, ADJUST)
    tag = api.get(f"/api/games/{game['id']}").headers["ETag"]
    upload(pages, backup)
    assert api.get(f"/api/games/{game['id']}", **{"If-None-Match": tag}).json == game
    pages.open("/backups/restore").press("Put this back")
    assert api.game(game) == later


def test_a_bad_upload_changes_nothing(app, api, pages):
    game = api.new_game(*FIVE_TURNS)
    backup = backup_of(with_few_words(app))
    for content, said in ((b"hello", "not a Scorekeeper backup"), (backup[:-50], "damaged or incomplete")):
        assert upload(pages, content).status == 422
        assert said in pages.text
    assert "Choose a backup file first" in pages.press("Restore").text
    for name in ("../scorekeeper.sqlite3", "\0"):
        assert api.post("/backups/restore", data={"kept": name}).status_code == 404
    assert api.game(game) == game


@pytest.mark.parametrize("database", ["sqlite"])
def test_damage_under_a_running_server_is_reported_and_can_be_restored_over(app, api, pages, data):
    game = api.new_game(*FIVE_TURNS)
    backup = backup_of(with_few_words(app))
    [(page,)] = sql(app, "SELECT rootpage FROM sqlite_master WHERE name = 'entry'")
    with app.app_context():
        db.engine.dispose()
    damage_table(data, page)

    reply = api.send(game, ADJUST)
    assert reply.status_code == 503
    assert reply.json["error"]["message"].startswith("Not saved: the database is damaged")
    assert "The database is damaged" in pages.open("/backups/verify").text
    assert pages.open("/backups").press("Download a backup").status == 503
    assert "Restored" in upload(pages, backup).text
    assert api.record(game, ADJUST)["seq"] == 6
    assert len(list(data.glob("before-restore-*/scorekeeper.sqlite3"))) == 1


def test_verify_leads_to_a_game_whose_result_differs(app, api, pages):
    game = api.new_game(*FINISH)
    assert "All is well" in pages.open("/backups").follow("Verify").text
    sql(app, "UPDATE game SET scores = '[31, 0]'")
    assert "2 problems found" in pages.open("/backups/verify").text
    assert pages.follow("Open the game").url == f"/games/{game['id']}"


def test_choosing_a_folder_makes_a_first_copy_and_stopping_leaves_it(app, pages, tmp_path, monkeypatch):
    with_few_words(app)
    monkeypatch.setattr(copies, "plugged_in_disks", lambda: [str(tmp_path)])
    assert "The first copy is made" in pages.open("/backups").press(f"Copy to {tmp_path}").text
    assert "on the same disk" in pages.text
    assert "Automatic copies are off" in pages.press("Stop copying").text
    app.extensions["copier"].close()
    assert len(list(tmp_path.glob("*.skbackup"))) == 1


def test_a_folder_that_will_not_do_is_refused_with_what_was_typed(pages, tmp_path):
    (tmp_path / "blocked" / copies.MARKER).mkdir(parents=True)
    for typed in (
        "",
        "stick",
        "~nobody-at-all/x",
        f"{tmp_path}/absent",
        f"{tmp_path}/\0",
        f"{tmp_path}/blocked",
        "/x" * 400,
    ):
        pages.open("/backups").press("Copy to this folder", folder=typed)
        assert (pages.status, bool(pages.html.select(".error"))) == (422, True), typed
        assert (pages.value("folder") or "") == typed or "\0" in typed
    assert not (tmp_path / "absent").exists()
    assert "Stop copying" not in pages.open("/backups").text


@pytest.fixture
def two_computers(new_home, database, open_app, monkeypatch):
    """A new computer's app with its director's pages, and an old one's backup, which has another key."""
    monkeypatch.delenv("SCOREKEEPER_KEY")
    old, new = (with_few_words(open_app(new_home(each))) for each in ("sqlite", database))
    return new, Pages(new, new.config["DIRECTOR_KEY"]), backup_of(as_another_installation(old))


@pytest.mark.slow
def test_a_restore_shows_the_directors_new_link_once(two_computers):
    app, director, backup = two_computers
    link = upload(director, backup).html.select_one('.note a[href*="key="]')
    assert link.get_text() == link["href"] == f"http://localhost/?key={app.config['DIRECTOR_KEY']}"
    assert Pages(app, None).open(link["href"]).open("/backups").status == 200
    assert "key=" not in director.open("/").reply.text
    assert "key=" not in upload(director, backup).reply.text


@pytest.mark.slow
def test_a_restore_while_the_keys_file_is_open_changes_nothing_and_says_what_to_do(two_computers):
    app, director, backup = two_computers
    api = Api(app, app.config["DIRECTOR_KEY"])
    game = api.new_game(*FIVE_TURNS)
    with held_open(app.config["KEY_FILE"]):
        assert upload(director, backup).status == 422
    assert "Close any program that has it open" in director.text
    assert api.game(game) == game
    assert "Restored" in upload(director, backup).text


def test_after_a_restore_every_page_asks_for_a_folder_until_there_is_one(app, api, pages, tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "plugged_in_disks", lambda: [str(tmp_path)])
    backup = backup_of(with_few_words(app))
    assert "Automatic copies are off. Last backup just now" in upload(pages, backup).text
    assert "Automatic copies" not in Pages(app, api.link("scorer").key).text
    assert "Where should they go" in pages.open("/games").text
    assert "The first copy is made" in pages.press(f"Copy to {tmp_path}").text
    assert "Automatic copies" not in pages.open("/").text
    assert "Automatic copies" not in upload(pages, backup).text  # This computer's folder is still chosen.


def test_after_a_restore_the_director_may_go_on_without_copies(app, pages):
    upload(pages, backup_of(with_few_words(app))).press("Go on without copies")
    assert "Automatic copies" not in pages.open("/").text


def test_a_large_backup_is_downloaded_though_the_data_folder_takes_no_new_file(app, pages, data, monkeypatch):
    monkeypatch.setattr(backups, "_MAX_IN_MEMORY", 1)
    with_few_words(app)
    with unwritable(data):
        reply = pages.open("/backups").press("Download a backup").reply
    assert lines_of(reply.data)[1:] == lines_of(backup_of(app))[1:]


@pytest.mark.parametrize("database", ["sqlite"])
def test_the_page_says_where_the_games_are_and_how_to_move_them_out_of_a_synchronised_folder(pages, data, monkeypatch):
    assert f"The games themselves are in {data}." in pages.open("/backups").text
    monkeypatch.setenv("OneDrive", str(data.parent))
    assert f"Move the games out of OneDrive They are in {data}." in pages.open("/backups").text
    assert f"It then uses {users_folder()}." in pages.text


def test_a_browser_watches_a_restore_and_is_signed_in_once_by_its_ticket(two_computers, monkeypatch):
    app, director, backup = two_computers
    waiting, seen = [], []
    monkeypatch.setattr(backups, "in_the_background", lambda work, _failure: waiting.append(work))
    monkeypatch.setattr(tickets, "_REPORT_SECONDS", -1)
    director.client.environ_base["HTTP_ACCEPT"] = "text/html"
    address = upload(director, backup).url
    write = tickets._write

    def write_and_look(ticket, state):
        write(ticket, state)
        if not state.has_ended:
            seen.append(float(director.open(address).html.select_one("progress")["value"]))

    monkeypatch.setattr(tickets, "_write", write_and_look)
    assert "Restoring: 0%" in director.text
    assert Pages(app, None).open(f"{address}x").status == 401
    with app.app_context():
        waiting.pop()()
    assert (seen == sorted(seen), seen[0] < 0.1, seen[-1] > 0.8) == (True, True, True)
    assert "Restored the backup" in director.open(address).text
    assert director.open("/backups").status == 200
    assert Pages(app, None).open(address).status == 401


def test_the_page_of_a_restore_whose_worker_died_says_what_became_of_it(app, pages, data, monkeypatch):
    monkeypatch.setattr(backups, "in_the_background", lambda *_: (data / "restoring.part").touch())
    pages.client.environ_base["HTTP_ACCEPT"] = "text/html"
    assert "Restoring: 0%" in upload(pages, b"never read").text
    monkeypatch.setattr(tickets, "QUIET_SECONDS", -1)
    assert "A restore was stopped before it finished" in pages.open(pages.url).text
    assert "A restore was stopped" not in pages.open("/").text


def test_a_restore_leaves_no_damaged_game_in_memory(app, api, pages):
    game = api.new_game(ADJUST)
    backup = backup_of(with_few_words(app))
    sql(app, f"UPDATE entry SET action = '{json.dumps(ADJUST | {'points': 101})}'")
    forget_everything()
    assert api.game(game)["scores"] == [101, 0]
    upload(pages, backup)
    assert api.record(api.game(game), {"type": "pass"})["scores"] == [1, 0]

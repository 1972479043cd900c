"""What each release stored opens whole in this one. The files in tests/kept are never changed."""

import io
import json
import lzma

import pytest

from scorekeeper.formats.games import read_game
from scorekeeper.game import Undo
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.db.migrating import latest_schema_version
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api, Pages
from tests.helpers.full_installation import PHOTOGRAPH, ask
from tests.helpers.paths import ROOT
from tests.helpers.storage import lines_of, run, sql

KEPT = sorted((ROOT / "tests" / "kept").glob("format-*"))
GAME_FILES = [file for kept in KEPT for file in sorted(kept.glob("*.scorekeeper.json"))]
every_release = pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)


def as_then(now, then):
    """A reply without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def check_whole(home, kept):
    app, number = home.open(), int(kept.name.removeprefix("format-"))
    for then in json.loads((kept / "replies.json").read_bytes()):
        assert as_then(ask(app, then["key"], then["path"], then["body"]), then["reply"]) == then["reply"]
    pages, api = Pages(app), Api(app)
    assert "Tuesdays" in pages.open("/house-rules").text
    assert "HORN HRON" in pages.open("/judge/log").text
    assert "Spring" in pages.open("/club/seasons").text
    if number >= 3:
        assert "Miscounted, first sheet" in pages.open("/desk").follow("Fay").text
        assert api.get(pages.html.select_one("main img")["src"]).data == PHOTOGRAPH
        assert "Which did Hal play for 5?" in pages.open("/desk").follow("Hal").text
    if number >= 4:
        assert [each["size"] for each in api.get("/api/rating-lists").json["lists"]] == [1]
    if number >= 5:
        assert [each["results"] for each in api.get("/api/results/imports").json["imports"]] == [2]
        assert "From the old book" in pages.open("/club/ratings").follow("Set the rating of Ann").text
        assert "131 Ivy, QUIXOTIC" in pages.open("/club/records").text
    if number >= 6:
        assert "After a year away" in pages.open("/club/ratings").follow("Set the rating of Jo").text
        assert pages.open("/desk").follow("Ada Moss").status == 200
    assert api.post("/api/judge", {"words": ["vlog"], "word_list": "built-in school"}).json["acceptable"]
    unfinished = pages.open("/games?unfinished=y").html.select_one(".rows a")["href"]
    assert api.record(api.game(unfinished.rpartition("/")[2]), Undo())["scores"] == [39, 25]
    close_store(app)
    assert run(home, "verify").exit_code == 0


def test_the_first_format_and_the_latest_are_kept():
    header, *_ = lines_of((KEPT[-1] / "backup.skbackup").read_bytes())
    assert (KEPT[0].name, header["revision"]) == ("format-1", latest_schema_version())


@every_release
def test_its_database_opens(kept, new_home):
    home = new_home("sqlite", started=False)
    home.folder.mkdir()
    (home.folder / DATABASE_FILE).write_bytes(lzma.decompress((kept / f"{DATABASE_FILE}.xz").read_bytes()))
    check_whole(home, kept)


@every_release
def test_its_backup_restores(kept, new_home, database):
    home = new_home(database, started=False)
    assert run(home, "restore", kept / "backup.skbackup").exit_code == 0
    check_whole(home, kept)


def test_an_event_of_the_first_release_has_a_checksum_from_its_upgrade_on(new_home, open_app):
    home = new_home("sqlite", started=False)
    assert run(home, "restore", KEPT[0] / "backup.skbackup").exit_code == 0
    sql(open_app(home), "UPDATE event SET state = replace(state, 'Vic', 'Vib')")
    assert "The event 'Sample tournament' is not as it was saved" in run(home, "verify").stderr


def test_a_backup_from_before_the_school_list_gains_it_when_restored_while_running(pages):
    backup = (KEPT[0] / "backup.skbackup").read_bytes()
    pages.open("/backups/restore").press("Restore", file=(io.BytesIO(backup), "old.skbackup"))
    assert "Restored the backup" in pages.text
    assert "built-in school" in pages.open("/word-lists").text


@pytest.mark.parametrize("file", GAME_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_its_game_file_imports(file, pages, api):
    kept, saved = file.parent, file.read_bytes()
    path = f"/api/games/{read_game(saved).record.id}"
    then = next(each["reply"] for each in json.loads((kept / "replies.json").read_bytes()) if each["path"] == path)
    pages.open("/games/import").press("Import", files=(io.BytesIO(saved), "game.scorekeeper.json"))
    assert as_then(api.get(path).json, then) == then
    assert api.get(f"{path}/sheet.pdf").status_code == 200

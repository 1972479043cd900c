"""What each release stored opens whole in this one. The files in tests/kept are never changed."""

import io
import json
import lzma

import pytest

from scorekeeper.formats.games import read_game
from scorekeeper.game import Undo
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api, Pages
from tests.helpers.full_installation import PHOTOGRAPH, ask
from tests.helpers.paths import ROOT
from tests.helpers.storage import run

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
    app = home.open()
    for then in json.loads((kept / "replies.json").read_bytes()):
        assert as_then(ask(app, then["key"], then["path"], then["body"]), then["reply"]) == then["reply"]
    pages, api = Pages(app), Api(app)
    assert "Tuesdays" in pages.open("/house-rules").text
    assert "HORN HRON" in pages.open("/judge/log").text
    assert "Spring" in pages.open("/club/seasons").text
    if kept.name not in ("format-1", "format-2"):  # These had no desk.
        assert "Miscounted, first sheet" in pages.open("/desk").follow("Fay").text
        assert api.get(pages.html.select_one("main img")["src"]).data == PHOTOGRAPH
        assert "Which did Hal play for 5?" in pages.open("/desk").follow("Hal").text
    if kept.name not in ("format-1", "format-2", "format-3"):  # These had no rating lists.
        assert [each["size"] for each in api.get("/api/rating-lists").json["lists"]] == [1]
    if kept.name not in ("format-1", "format-2", "format-3", "format-4"):  # These had no imports or club ratings.
        assert [each["results"] for each in api.get("/api/results/imports").json["imports"]] == [2]
        assert "From the old book" in pages.open("/club/ratings").follow("Set the rating of Ann").text
        assert "131 Ivy, QUIXOTIC" in pages.open("/club/records").text
    assert api.post("/api/judge", {"words": ["vlog"], "word_list": "built-in school"}).json["acceptable"]
    unfinished = pages.open("/games?unfinished=y").html.select_one(".rows a")["href"]
    assert api.record(api.game(unfinished.rpartition("/")[2]), Undo())["scores"] == [39, 25]
    close_store(app)
    assert run(home, "verify").exit_code == 0


def test_the_first_format_is_kept():
    assert KEPT[0].name == "format-1"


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

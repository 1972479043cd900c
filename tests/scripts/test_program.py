"""The double-click program, unpacked from its archive and used with no Python to be found.

It is built here, unless `SCOREKEEPER_ARCHIVE` names an archive. There is one test, so that it is built only once.
"""

import importlib.util
import io
import json
import lzma
import os
import shlex
import shutil
import subprocess
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pypdfium2
import pytest
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorekeeper.game.equipment.board_rows import write_rows
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.store.db.folder import DATABASE_FILE
from tests.helpers.clients import KEY
from tests.helpers.drawn_boards import photograph
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.laptop import Visitor
from tests.helpers.paths import ROOT
from tests.helpers.storage import eventually

FORMAT_1 = ROOT / "tests" / "kept" / "format-1"
PROGRAM = {"win32": "Scorekeeper.exe", "darwin": "Scorekeeper.app/Contents/MacOS/Scorekeeper"}
NOTE_THE_LINK = "import sys\nprint(sys.argv[2], file=open(sys.argv[1], 'a'))"


class Computer(ExitStack):
    """A computer that has only the program, and a browser that notes the links that it is given."""

    def __init__(self, archive, scratch):
        super().__init__()
        self.folder, self.data = scratch / "Zoë's programs" / "Scorekeeper", scratch / "data"
        self._empty, self._opened = scratch / "empty", scratch / "opened.txt"
        shutil.unpack_archive(archive, self.folder.parent, **({} if archive.suffix == ".zip" else {"filter": "data"}))
        self._empty.mkdir()
        self._opened.touch()
        browser = shlex.join([sys.executable, "-c", NOTE_THE_LINK, str(self._opened), "%s"])
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}
        self._variables = kept | {"PATH": str(self._empty), "BROWSER": browser, "SCOREKEEPER_DATA": str(self.data)}

    def start(self, *arguments):
        program = self.folder / PROGRAM.get(sys.platform, "Scorekeeper")
        process = subprocess.Popen([program, *arguments], cwd=self._empty, env=self._variables)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def double_click(self):
        """Start the program, and return it with the link that it opens."""
        count = len(self._links())
        process = self.start()
        return process, eventually(lambda: self._links()[count:])[0]

    def _links(self):
        return self._opened.read_text().split("\n")[:-1]


class Api:
    def __init__(self, link):
        self._link = link

    def get(self, path, body=None, content_type="application/json"):
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": content_type}
        request = Request(urljoin(self._link, path), body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply) if reply.headers.get_content_type() == "application/json" else reply.read()

    def post(self, path, **body):
        return self.get(path, json.dumps({"request_id": uuid.uuid4().hex} | body).encode())


@pytest.fixture
def archive(tmp_path):
    if given := os.environ.get("SCOREKEEPER_ARCHIVE"):
        return Path(given)
    if not importlib.util.find_spec("PyInstaller"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs PyInstaller. Run `make desktop` once.")
    subprocess.run([sys.executable, "-m", "building.desktop", tmp_path / "built"], cwd=ROOT, check=True)
    [built] = (tmp_path / "built").glob("Scorekeeper-*")
    return built


def text_of(pdf):
    return pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded()


def check_the_old_data_is_upgraded(api, data):
    then = json.loads((FORMAT_1 / "replies.json").read_bytes())[0]
    assert api.get(then["path"])["scores"] == then["reply"]["scores"]
    assert len(list(data.glob("backups/before-upgrade-*"))) == 1


def check_a_game_is_scored_and_printed(api, director):
    game = api.post("/api/games", rules="classic", seats=[{"names": ["Łucja"]}, {"names": ["Ben 李"]}])
    for turn in FIVE_TURNS:
        game = api.post(f"/api/games/{game['id']}/entries", base_seq=game["seq"], action=entry_to_json(turn))
    assert game["scores"] == [55, 25]
    assert {"Łucja", "PASTE"} <= set(text_of(api.get(f"/api/games/{game['id']}/sheet.pdf")).split())
    files = director.open(f"/games/{game['id']}").html.select("script[src], link[href]")
    assert min(len(api.get(each.get("src") or each["href"])) for each in files) > 0
    assert api.get("/games.xlsx").startswith(b"PK")


def check_a_swiss_round_is_paired(api):
    settings = {"name": "Spring Open", "date": "2026-03-14", "word_list": "built-in"}
    event = api.post("/api/events", settings=settings, divisions=[{"name": "A", "plan": [{"system": "swiss"}] * 2}])
    path, division = f"/api/events/{event['id']}", event["divisions"][0]["id"]
    api.post(f"{path}/roster", text="Ada 1900\nBo 1800\nCy 1700\nDee 1600", present=True)
    draft = api.post(f"{path}/pair", division=division, revision=api.get(path)["revision"])
    assert len(draft["divisions"][0]["rounds"][0]["matches"]) == 2
    api.post(
        f"{path}/commands", command={"type": "publish", "revision": draft["revision"], "division": division, "round": 1}
    )
    assert "Dee" in text_of(api.get(f"{path}/printouts/slips.pdf"))


def check_a_word_list_is_imported(api, director):
    token = director.open("/word-lists").html.select_one("[name=csrf_token]")["value"]
    file = FileStorage(io.BytesIO(b'["horn", "zzyzx"]'), "Family.json")
    boundary, body = encode_multipart({"csrf_token": token, "file": file})
    director.open("/word-lists", body, {"Content-Type": f'multipart/form-data; boundary="{boundary}"'})
    eventually(lambda: "Save as Family" in director.open(director.url).text)
    director.press("Save as Family")
    verdicts = [api.post("/api/judge", words=[word], word_list="Family") for word in ("zzyzx", "farm")]
    assert [verdict["acceptable"] for verdict in verdicts] == [True, False]


def check_a_photograph_is_read_and_its_game_rebuilt(api):
    game = record(*FIVE_TURNS[:3])
    rules, rows = game.setup.rules, write_rows(game.state.board, game.setup.rules.board)
    jpeg, webp = io.BytesIO(photograph(game.state.board, rules.tiles, rules.board)), io.BytesIO()
    Image.open(jpeg).save(webp, "WEBP", quality=95)
    for photo in (jpeg, webp):
        boundary, body = encode_multipart({"photo": FileStorage(io.BytesIO(photo.getvalue()), "board")})
        assert api.get("/api/read-board", body, f'multipart/form-data; boundary="{boundary}"')["board"] == rows
    rebuilt = api.post("/api/rebuild", rules="classic", board=rows, turns=[{"score": each} for each in (14, 9, 25)])
    assert [turn["word"] for turn in rebuilt["readings"][0]["turns"]] == ["HORN", "FARM", "PASTE"]


def check_the_licences_are_there(folder):
    licences = (folder / "Licences.txt").read_text("utf-8")
    wanted = ["UK Advanced Cryptics", "PYTHON SOFTWARE FOUNDATION", "= font-roboto", "Apache License", "= Flask "]
    wanted += ["= numpy ", "= opencv-python-headless ", "FFmpeg", "= pillow "]
    assert [words for words in wanted if words not in licences] == []
    assert [path for name in ("torch", "psycopg*", "libreadline*") for path in folder.rglob(name)] == []


@pytest.mark.slow
def test_the_program_runs_an_evening_from_a_double_click_to_its_stop_page(archive, tmp_path):
    with Computer(archive, tmp_path) as computer:
        check_the_licences_are_there(computer.folder)
        assert computer.start("--version").wait(120) == 0
        computer.data.mkdir()
        (computer.data / DATABASE_FILE).write_bytes(lzma.decompress((FORMAT_1 / f"{DATABASE_FILE}.xz").read_bytes()))

        first, link = computer.double_click()
        api, director = Api(link), Visitor(link)
        assert "New game" in director.text
        check_the_old_data_is_upgraded(api, computer.data)
        check_a_game_is_scored_and_printed(api, director)
        check_a_swiss_round_is_paired(api)
        check_a_word_list_is_imported(api, director)
        check_a_photograph_is_read_and_its_game_rebuilt(api)
        assert computer.start("verify").wait(120) == 0

        second, same_link = computer.double_click()
        assert (same_link, second.wait(120), first.poll()) == (link, 0, None)

        assert "Scorekeeper has stopped" in director.open("/stop").press("Stop Scorekeeper").text
        assert first.wait(120) == 0
        assert list(computer.data.glob("*.log")) == []

"""What the browser's worker asks of Python."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest

from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.tablet import preparing
from scorekeeper.tablet.device import Device
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS

pytestmark = pytest.mark.slow


def get(device, root, path):
    head, body = device.respond(json.dumps({"root": root, "method": "GET", "url": root + path, "headers": []}), b"")
    return json.loads(head), body


@pytest.mark.parametrize("root", ["https://a.example/app", "https://a.example:8443/our%20club/%C3%A9t%C3%A9/app"])
def test_a_page_links_to_others_under_the_address_that_it_was_asked_at(device, root):
    head, body = get(device, root, "/games?player=Zo%C3%AB#top")
    assert (head["status"], head["fileName"]) == (200, None)
    assert f'href="/{unquote(root).split("/", 3)[3]}/games/new"' in body.decode()
    assert 'value="Zoë"' in body.decode()


def test_a_file_comes_with_its_name_in_any_alphabet(device, api):
    game = api.new_game(*FIVE_TURNS, seats=["Zoë", "Łukasz"])
    head, body = get(device, "https://a.example/app", f"/api/games/{game['id']}/sheet.pdf")
    assert "Zoë-Łukasz" in head["fileName"]
    assert body.startswith(b"%PDF")


def test_the_settings_are_kept_with_the_data(device):
    Pages(device.app, key=None).open("/settings").press("Save", text_size="largest")
    device.close()
    assert device.open() == ""
    assert Pages(device.app, key=None).html.html["data-text-size"] == "largest"


def test_data_that_will_not_open_can_be_replaced_by_a_backup(device, api):
    game = api.new_game(*FIVE_TURNS)
    device.close()
    name, backup = device.back_up()
    assert name.endswith(".skbackup")
    (Path(device.data) / DATABASE_FILE).write_bytes(b"damage" * 1000)
    assert "is damaged" in device.open()
    refusal, content = device.back_up()
    assert ("is damaged" in refusal, content) == (True, b"")
    assert device.restore(b"a shopping list") == "This is not a Scorekeeper backup."
    assert (device.restore(backup), device.open()) == ("", "")
    assert api.game(game)["scores"] == [55, 25]


def test_two_tablets_begin_with_the_word_list_and_share_no_secret(tmp_path):
    first_database = preparing.make_first_database(Device(str(tmp_path / "build")))
    with closing(sqlite3.connect(first_database)) as connection:
        assert connection.execute("SELECT * FROM setting").fetchall() == []
    secrets = set()
    for name in ("one", "other"):
        (tmp_path / name).mkdir()
        shutil.copy(first_database, tmp_path / name)
        device = Device(str(tmp_path / name))
        assert device.open() == ""
        assert Api(device.app).post("/api/judge", {"words": ["horn"]}).json["acceptable"]
        secrets.add(device.app.secret_key)
        device.close()
    assert len(secrets) == 2

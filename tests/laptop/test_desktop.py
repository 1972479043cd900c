"""The double-click program, which has no terminal."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from scorekeeper.cli import desktop
from scorekeeper.cli.windowless import LOG_FILE
from scorekeeper.store.access import serving_notes
from scorekeeper.store.db.folder import DATABASE_FILE
from tests.helpers.laptop import Laptop, Visitor, is_listening, own_network_address
from tests.helpers.servers import KEY
from tests.helpers.storage import damage_table, database_bytes, eventually

pytestmark = pytest.mark.slow

WITH_STREAMS = "from scorekeeper.cli.desktop import main; main()"


def test_a_double_click_serves_opens_the_browser_and_is_stopped_from_its_pages(laptop):
    start = laptop.double_click()
    assert laptop.opened(1) == [f"http://127.0.0.1:{laptop.port}/?key={KEY}"]
    assert "To start it again, double-click Scorekeeper" in laptop.director("/stop").press("Stop Scorekeeper").text
    assert (start.status(), start.output()) == (0, "")


def test_with_arguments_it_is_the_command(laptop):
    start = laptop.start("serve", "--no-browser", "--port", 0, "--data", laptop.scratch / "other", entry=WITH_STREAMS)
    assert Visitor(start.link()).status == 200
    assert (laptop.scratch / "other" / DATABASE_FILE).exists()
    assert laptop.start("judge", "QZX", entry=WITH_STREAMS).status() == 1
    damage_table(laptop.folder, 700)
    refused = laptop.start("serve", entry=WITH_STREAMS)
    assert (refused.status(), "is damaged" in refused.output(), laptop.opened(0)) == (1, True, [])


def test_a_fault_in_a_page_is_logged_without_the_key(laptop):
    laptop.double_click(first="from scorekeeper.store.access import links; del links.links_in_use")
    laptop.opened(1)
    assert laptop.director("/connect").status == 500
    log = (laptop.folder / LOG_FILE).read_text()
    assert ("AttributeError" in log, KEY in log) == (True, False)


def failure_shown(laptop, **more):
    start = laptop.double_click(**more)
    page = Visitor(*laptop.opened(1))
    assert start.status() == 1
    assert "Scorekeeper could not start" in page.text
    return page.text


def test_a_newer_database_is_explained_in_the_browser_and_left_as_it_is(laptop):
    with closing(sqlite3.connect(laptop.folder / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = database_bytes(laptop.folder)
    assert "is from a newer Scorekeeper" in failure_shown(laptop)
    assert database_bytes(laptop.folder) == before


def test_a_folder_that_cannot_be_written_is_explained_with_no_flag(tmp_path):
    (tmp_path / "<file>").touch()
    with Laptop(tmp_path / "<file>", tmp_path) as laptop:
        said = failure_shown(laptop)
    assert f"Cannot write to the data folder {tmp_path / '<file>'}" in said
    assert "--data" not in said


def test_a_fault_of_our_own_is_explained_and_logged(laptop):
    said = failure_shown(laptop, first="from scorekeeper.laptop import serving; serving.create_app = None")
    assert f"The details are in {laptop.folder / LOG_FILE}." in said
    assert "Traceback" in (laptop.folder / LOG_FILE).read_text()


@pytest.fixture
def backup(laptop):
    """A backup that holds the link "Zebedee", of data that is then damaged. Copies went to a stick."""
    start = laptop.serve("--no-browser")
    page = laptop.director("/connect").press("Make the link", role="scorer", label="Zebedee")
    (stick := laptop.scratch / "stick").mkdir()
    token = page.open("/backups").html.select_one("[name=csrf_token]")["value"]
    page.open("/backups", f"csrf_token={token}&folder={stick}".encode()).open("/stop").press("Stop Scorekeeper")
    start.status()
    damage_table(laptop.folder, 700)
    return next(stick.glob("*.skbackup")).read_bytes()


@pytest.mark.usefixtures("backup")
def test_a_damaged_database_is_restored_from_an_automatic_copy_in_the_browser_and_the_app_goes_on(laptop):
    laptop.double_click()
    page = Visitor(*laptop.opened(1))
    assert "Scorekeeper's data is damaged" in page.text
    assert "New game" in page.press("Restore this").text
    assert "Scorer: Zebedee" in page.open("/connect").text
    assert len(list(laptop.folder.glob(f"before-restore-*/{DATABASE_FILE}"))) == 1
    eventually(lambda: KEY in serving_notes.read(laptop.folder, "running"))


def test_the_rescue_is_for_this_computer_and_its_key_alone_and_a_bad_file_changes_nothing(laptop, backup):
    address = own_network_address()
    serving_notes.write(laptop.folder, "tablets", "in")
    before = database_bytes(laptop.folder)
    laptop.double_click()
    [link] = laptop.opened(1)
    assert not is_listening(address, laptop.port)
    assert (laptop.double_click().status(), laptop.opened(2)) == (0, [link, link])
    stranger = Visitor(f"http://127.0.0.1:{laptop.port}/")
    assert [stranger.status, stranger.open(f"/?key={KEY}", b"").status] == [401, 401]
    assert stranger.open("/stop?key=%C3%A9", b"").status == 401

    page = Visitor(link)
    (elsewhere := laptop.scratch / "not-offered.skbackup").write_bytes(backup)
    assert "Choose a backup file first." in page.press("Restore this", found=elsewhere).text
    assert page.upload(backup[:-100]).status == 422
    assert database_bytes(laptop.folder) == before

    assert "Scorer: Zebedee" in page.upload(backup).open("/connect").text
    assert is_listening(address, laptop.port)


def test_the_rescue_can_be_stopped(laptop):
    damage_table(laptop.folder, 700)
    start = laptop.double_click()
    assert "Scorekeeper has stopped" in Visitor(*laptop.opened(1)).press("Stop Scorekeeper").text
    assert start.status() == 0


@pytest.mark.parametrize("original", [None, "/opt/lib"])
def test_children_of_the_linux_program_get_the_systems_own_library_path(monkeypatch, original):
    variables = {"LD_LIBRARY_PATH": "/bundle/_internal"} | ({"LD_LIBRARY_PATH_ORIG": original} if original else {})
    seen = []
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", variables)
        patch.setattr(sys, "frozen", True, raising=False)
        patch.setattr(sys, "platform", "linux")
        patch.setattr(desktop.cli, "main", lambda *_, **__: seen.append(os.environ.get("LD_LIBRARY_PATH")))
        desktop.main()
    assert seen == [original]

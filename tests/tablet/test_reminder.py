"""The tablet reminds people to save a backup for as long as it holds the only copy of something."""

from io import BytesIO

import pytest

from tests.helpers.clients import Pages

REMINDER = "is only on this device"


@pytest.fixture
def pages(app):
    return Pages(app, key=None)


def test_a_new_tablet_has_nothing_to_back_up(pages):
    pages.open("/games/new").open("/club/tonight")
    assert REMINDER not in pages.open("/").text


def test_the_reminder_stays_from_a_change_until_the_next_backup(api, pages):
    game = api.new_game()
    assert REMINDER in pages.open("/").text
    assert REMINDER in pages.open("/games").text
    assert pages.press("Save a backup").reply.headers["Content-Disposition"].endswith(".skbackup")
    assert REMINDER not in pages.open("/").text

    api.post(f"/api/games/{game['id']}/preview", {"action": {"type": "pass"}})
    assert REMINDER not in pages.open("/").text
    api.record(game, {"type": "pass"})
    assert REMINDER in pages.open("/").text


def test_what_a_restore_brings_is_in_a_backup_already(api, pages):
    backup = pages.open("/backups").press("Download a backup").reply.data
    api.new_game()
    pages.open("/backups/restore").press("Restore", file=[(BytesIO(b"not a backup"), "notes.txt")])
    assert REMINDER in pages.open("/").text
    pages.open("/backups/restore").press("Restore", file=[(BytesIO(backup), "club.skbackup")])
    assert "Restored the backup" in pages.text
    assert REMINDER not in pages.text
    assert "Automatic copies" not in pages.text
    assert REMINDER in pages.open("/backups/restore").press("Put this back").text


@pytest.mark.parametrize(
    ("storage", "said"), [("persistent", "has agreed not to erase"), ("best-effort", "has not agreed")]
)
def test_the_backups_page_says_whether_the_browser_will_keep_the_data(app, storage, said):
    assert said in app.test_client().get("/backups", headers={"X-Storage": storage}).text

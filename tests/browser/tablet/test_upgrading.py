"""A new release reaches a tablet, and its data goes through the migrations."""

import json
import lzma
import shutil

import pytest
from playwright.sync_api import expect

from building.tablet.publishing import publish
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.db.migrating import latest_schema_version
from tests.browser.tablet.device import PATIENCE_MS
from tests.browser.webkit.webdriver import wait_for
from tests.store.test_kept_formats import KEPT, as_then, every_release

MIGRATION = """
from alembic import op

revision = "9999"
down_revision = "{latest}"


def upgrade():
    op.execute("{statement}")
"""


@pytest.fixture
def next_release(built, tmp_path):
    """Builds a site whose app has one more migration, which runs this SQL."""

    def build(name, statement):
        staged = shutil.copytree(built / "staged", tmp_path / f"{name}-staged")
        versions = staged / "code/app/scorekeeper/store/migrations/versions"
        (versions / "9999_next.py").write_text(MIGRATION.format(latest=latest_schema_version(), statement=statement))
        publish(staged, tmp_path / name)
        shutil.rmtree(staged)
        return tmp_path / name

    return build


def wait_for_update(tablet):
    """Brings the app back to the front, which makes it look for a new release, and waits until it has one."""
    look = """async () => {
        document.dispatchEvent(new Event("visibilitychange"));
        return Boolean((await navigator.serviceWorker.ready).waiting);
    }"""
    wait_for(lambda: tablet.page.wait_for_timeout(500) or tablet.page.evaluate(look), True, "an update")


def test_an_update_in_mid_game_waits_to_be_asked_for_and_keeps_the_game_and_the_turn_being_typed(
    tablet, host, next_release
):
    table = tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    host.site = next_release("next", "INSERT INTO setting VALUES ('paper', 'letter')")
    host.asked.clear()
    wait_for_update(tablet)
    assert len([path for path in host.asked if "/parts/" in path]) == 2  # Our own code, and the release's name.
    table.play("H6", "FARM").expect_scores(14, 9).square("F10").keys("PAS")
    expect(tablet.page.locator("#bar")).to_be_hidden()

    host.stop()
    tablet.app.goto(tablet.app.url)
    with tablet.page.expect_navigation():
        tablet.page.get_by_role("button", name="Update now").tap()
    tablet.wait_for_app().table().expect_scores(14, 9).keys("TE").commit().expect_scores(39, 9)
    expect(tablet.go("/settings").app.locator("[name=paper][value=letter]")).to_be_checked()
    tablet.go("/backups/restore").expect_text("As it was before the upgrade")


def test_after_an_upgrade_that_fails_the_data_can_be_saved_and_a_mended_release_opens_it(
    tablet, host, built, next_release
):
    tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    host.site = next_release("broken", "INSERT INTO setting SELECT 'paper', NULL FROM game")
    wait_for_update(tablet)
    # A request that its shell never answers must not hold the update up.
    tablet.page.workers[0].evaluate("self.onmessage = () => { self.wasAsked = true; }; null")
    wait_for(lambda: tablet.page.workers[0].evaluate("self.wasAsked"), True, "the next poll")
    page = tablet.visit("/").page
    expect(page.locator("#failure")).to_contain_text("could not be upgraded", timeout=PATIENCE_MS)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save a backup").tap()
    assert saving.value.suggested_filename.endswith(".skbackup")

    host.site = built / "site"
    wait_for_update(tablet)
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").tap()
    tablet.wait_for_app().press("Ann").table().expect_scores(14, 0)


def check_whole(tablet, kept):
    replies = json.loads((kept / "replies.json").read_bytes())
    asked = [each for each in replies if each["body"] is None and each["key"] == replies[0]["key"]]
    assert len(asked) > 3
    for then in asked:
        assert as_then(tablet.stored(then["path"]), then["reply"]) == then["reply"]
    tablet.go("/backups/verify").expect_text("All is well")


@every_release
def test_a_kept_database_opens_whole(tablet, kept):
    tablet.put_on_disk(DATABASE_FILE, lzma.decompress((kept / f"{DATABASE_FILE}.xz").read_bytes())).open().open()
    check_whole(tablet, kept)


def test_the_first_releases_backup_restores_whole(tablet):
    tablet.open("/backups/restore").choose_file("old.skbackup", (KEPT[0] / "backup.skbackup").read_bytes())
    tablet.press("Restore").expect_text("Restored the backup")
    check_whole(tablet.open(), KEPT[0])

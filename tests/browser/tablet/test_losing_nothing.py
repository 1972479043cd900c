"""A second window, a full disk, a crash and damage: the tablet holds the only copy, and must lose none of it."""

import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from scorekeeper.store.db.folder import DATABASE_FILE
from tests.browser.tablet.device import PATIENCE_MS
from tests.browser.webkit.webdriver import wait_for
from tests.helpers.pdf import Paper


def test_a_second_window_waits_and_can_take_over_from_one_that_is_frozen(tablet):
    tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    first, game_address = tablet.page, tablet.app.url

    tablet.page = tablet.context.new_page()
    tablet.page.goto(game_address)  # As a link that is opened in a new tab would be.
    expect(tablet.page.get_by_text("open in another window")).to_be_visible()
    freezer = tablet.context.new_cdp_session(first)
    freezer.send("Page.setWebLifecycleState", {"state": "frozen"})
    tablet.page.tap("#use-here")
    tablet.wait_for_app().table().expect_scores(14, 0).play("H6", "FARM").expect_scores(14, 9)

    freezer.send("Page.setWebLifecycleState", {"state": "active"})
    expect(first.get_by_text("open in another window")).to_be_visible()
    expect(first.locator("iframe")).to_have_count(0)
    second, tablet.page = tablet.page, first
    with first.expect_navigation():
        first.tap("#use-here")
    tablet.wait_for_app().table().expect_scores(14, 9)
    expect(second.get_by_text("open in another window")).to_be_visible()

    # Even a window that has not heard of the change cannot write over it.
    refusal = second.evaluate("""async () => {
        const { Disk } = await import("./worker/disk.js");
        const [earlier, later] = [new Disk("trial"), new Disk("trial")];
        const addFile = (disk, path) => disk.write([{ path, size: 0, blocks: new Map() }]);
        await addFile(later, "later");
        const refusal = await addFile(earlier, "earlier").catch((error) => error.message);
        return [refusal, ...(await later.read()).keys()];
    }""")
    assert refusal == ["Another window has changed the data.", "later"]


def test_with_the_storage_full_a_turn_waits_a_form_keeps_its_typing_and_a_backup_can_be_saved(tablet, pages):
    table = tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    game_path = tablet.app.url.removeprefix(f"{tablet.address}app")
    tablet.switch_off()  # Chromium remembers for a while how much room there was.
    tablet.switch_on().set_quota(1)
    table = tablet.open(game_path).table()

    table.play("H6", "FARM")
    tablet.expect_text("this device's storage is full")
    assert tablet.stored_game()["scores"] == [14, 0]
    assert "HORN" in Paper(tablet.go(f"{game_path}/export").save("PDF on A4")[1])

    tablet.go("/games/new").app.get_by_label("Player 1", exact=True).fill("Cy")
    tablet.app.get_by_label("Player 2", exact=True).fill("Dee")
    tablet.app.locator("[data-start]").tap()
    expect(tablet.page.locator("#bar")).to_contain_text("Not saved: this device's storage is full", timeout=PATIENCE_MS)
    expect(tablet.app.get_by_label("Player 1", exact=True)).to_have_value("Cy")
    assert tablet.go("/backups").save_backup("Download a backup")[0].endswith(".skbackup")

    tablet.set_quota(None)
    tablet.go(game_path).table().expect_scores(14, 9)
    tablet.kill()
    tablet.switch_on().open(game_path).table().expect_scores(14, 9)
    assert "Cy" not in tablet.go("/games?unfinished=y").app.inner_text("main")


def test_a_turn_shows_as_saved_only_once_it_is_on_the_disk_and_python_restarts_after_a_crash(tablet):
    table = tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    [worker] = tablet.page.workers
    # The write never ends. Then Python's worker dies.
    worker.evaluate("""() => {
        IDBDatabase.prototype.transaction = () => {
            self.isWriting = true;
            return { objectStore: () => ({ get: () => ({}) }) };
        };
    }""")
    table.play("H6", "FARM")
    wait_for(lambda: worker.evaluate("self.isWriting"), True, "the write")
    tablet.expect_text("waiting")
    table.expect_scores(14, 0)
    worker.evaluate("() => setTimeout(() => { throw new Error('Out of memory'); })")
    table.expect_scores(14, 9)
    assert tablet.stored_game()["seq"] == 2
    tablet.faults = [fault for fault in tablet.faults if "Out of memory" not in fault]


def test_damaged_data_says_so_and_a_backup_takes_its_place(tablet, tmp_path):
    tablet.open().new_game().play("F8", "HORN").expect_scores(14, 0)
    (tmp_path / "good.skbackup").write_bytes(tablet.go("/backups").save_backup("Download a backup")[1])
    (tmp_path / "list.txt").write_text("eggs")
    page = tablet.put_on_disk(DATABASE_FILE, b"damage" * 9000).visit("/").page
    expect(page.locator("#failure")).to_contain_text("is damaged", timeout=PATIENCE_MS)
    assert not re.search("scorekeeper restore|--", page.inner_text("#failure"))
    page.set_input_files("#rescue-file", tmp_path / "list.txt")
    expect(page.locator("#failure")).to_have_text("This is not a Scorekeeper backup.")
    with page.expect_navigation():
        page.set_input_files("#rescue-file", tmp_path / "good.skbackup")
    tablet.wait_for_app().press("Ann").table().expect_scores(14, 0)


def test_the_disk_matches_the_data_folder_after_any_changes_to_its_files(built):
    """`built` has installed Pyodide, whose file system the script uses."""
    script = Path(__file__).with_name("data-folder.test.js")
    run = subprocess.run(["node", "--test", script], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout[-3000:]

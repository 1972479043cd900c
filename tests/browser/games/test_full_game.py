"""The screen of a game that has reached its limit, and of an import that takes a while."""

from playwright.sync_api import expect

from scorekeeper.game.checks import room
from tests.browser.driving import PHONE
from tests.helpers.games import FIVE_TURNS


def test_a_full_game_says_so_and_is_ended_undone_and_signed(table_at, monkeypatch):
    monkeypatch.setattr(room, "MAX_ENTRIES", 5)
    table = table_at(*FIVE_TURNS, device={"size": PHONE})
    expect(table.notice.get_by_text("It takes no more turns, but can still be ended.")).to_be_in_viewport(ratio=1)
    expect(table.press("Pass").page.locator(".notice.has-fault")).to_contain_text("limit of 2,000 entries")
    table.press("More").press("End the game now").commit()
    expect(table.page.locator(".status")).to_have_text("Finished")
    expect(table.press("Undo").page.locator(".status")).to_contain_text("Ben's turn")
    table.press("More").press("End the game now").commit().press("Sign")
    expect(table.page.locator(".status")).to_have_text("Signed")


def test_an_import_shows_that_it_is_working(device):
    page = device("/games/import")
    files = [{"name": f"{name}.gcg", "mimeType": "text/plain", "buffer": b"#"} for name in "ab"]
    page.set_input_files("[type=file]", files)
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")  # As if the reply were slow.
    page.get_by_role("button", name="Import", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Importing 2 files")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()

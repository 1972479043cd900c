"""The page that stands in for one whose figures are being worked out."""

from dataclasses import replace

from playwright.sync_api import expect

from scorekeeper.store.club import catching_up
from tests.helpers.club import hand_in


def test_the_page_that_was_asked_for_appears_by_itself(app, device, monkeypatch):
    monkeypatch.setattr(catching_up, "FEW_ROWS", 2)
    background = []
    app.extensions["edition"] = replace(app.extensions["edition"], run_long_work=background.append)
    with app.app_context():
        hand_in("2024-01-05", Ann=612, Ben=300)
    page = device(size=(360, 640))
    page.goto("/club/records")
    expect(page.get_by_role("progressbar", name="Working out the club's ratings and records")).to_be_visible()
    background.pop()()
    expect(page.get_by_text("612").first).to_be_visible()

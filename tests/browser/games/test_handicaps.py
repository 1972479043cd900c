"""A handicap game on a tablet, from the new-game form to the result."""

from playwright.sync_api import expect

from scorekeeper.game import Finish
from tests.browser.driving import Table
from tests.helpers.handicaps import rate


def test_the_form_follows_the_names_and_the_game_counts_on_from_the_handicap(device, store):
    rate(Ann=1200, Ben=1260)
    page = device("/games/new")
    news = page.locator("[data-handicaps]")
    page.locator("[name=seats-0-player]").fill("Ann")
    page.locator("[name=seats-1-player]").fill("Ben")
    expect(news).to_contain_text("Ann (1200) starts with 6 points")
    page.get_by_label("Play without handicaps").check()
    expect(news).to_have_text("Everyone starts from 0.")
    page.get_by_label("Play without handicaps").uncheck()
    page.locator("[data-start]").tap()

    page.wait_for_selector(".board[style]", state="attached")
    expect(page.locator(".score > b")).to_have_text(["6", "0"])
    Table(page).play("F8", "HORN")
    expect(page.locator(".score > b")).to_have_text(["20", "0"])
    expect(page.locator(".lines .total")).to_have_text(["20", "6"])


def test_four_handicaps_fit_their_cards_on_a_phone(table_at, store):
    rate(Ann=2400)
    page = table_at(Finish(confirmed=True), seats=("Ann", "Ben", "Cy", "Dee"), device={"size": (360, 720)}).page
    expect(page.get_by_label("Handicap 120")).to_have_count(3)
    assert page.locator(".score").evaluate_all("(cards) => cards.filter((c) => c.scrollWidth > c.clientWidth)") == []

"""The new-game page and the word judge in a browser whose scripts are on, but fail to parse or to load."""

import pytest
from playwright.sync_api import expect

from tests.helpers.clients import KEY

FAILURES = {
    "unparsed": lambda route: route.fulfill(content_type="text/javascript", body="class { static {"),
    "unloaded": lambda route: route.abort(),
}


@pytest.fixture(params=FAILURES)
def page(request, browser, site):
    """The `device` fixture would fail a test for its script errors."""
    with browser.new_context(base_url=site) as context:
        context.route("**/static/js/**", FAILURES[request.param])
        page = context.new_page()
        page.goto(f"/?key={KEY}")
        yield page


def test_every_part_of_a_game_can_be_chosen(api, page):
    page.goto("/games/new")
    for number, (name, tile) in enumerate([("Ann", "T"), ("Ben", "E"), ("Cy", "A")]):
        page.get_by_label(f"Player {number + 1}", exact=True).fill(name)
        page.get_by_label("Tile drawn").nth(number).fill(tile)
    page.get_by_label("Teammates").first.fill("Dee")
    page.get_by_label("Draw tiles").check()
    page.get_by_label("Family").check()
    page.get_by_text("More ways to play").click()
    page.locator("[name=add_finish_line]").check()
    page.get_by_label("Level for player 2").select_option("expert")
    # Nothing on the page speaks for the rules that were chosen when it was drawn.
    expect(page.locator("[data-rules]")).to_be_hidden()
    expect(page.locator("[name=challenge] option:checked")).to_have_text("As the chosen rules")
    page.get_by_role("button", name="Start").click()
    game = api.game(page.url.rpartition("/")[2])
    seats = [(seat["names"], seat["target"]) for seat in game["seats"]]
    assert (game["rules"], seats) == ("family", [(["Cy"], 100), (["Ann", "Dee"], 100), (["Ben"], 180)])


def test_the_judge_gives_a_verdict_that_clears_by_itself(page):
    page.goto("/judge")
    expect(page.locator("[data-full-screen]")).to_be_hidden()
    page.get_by_label("The challenger types").fill("horn hron")
    page.get_by_role("button", name="The opponent presses").click()
    expect(page.get_by_role("alert")).to_have_text("Not acceptable")
    expect(page.get_by_label("The challenger types")).to_have_value("")


def test_a_word_can_be_checked(page):
    page.goto("/words")
    page.get_by_label("A word, or several").fill("horn")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-verdict]")).to_contain_text("Acceptable: HORN")

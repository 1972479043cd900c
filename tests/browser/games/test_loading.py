"""The scoring page's weight, and the page while its scripts are late, broken or turned off."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Table
from tests.helpers.games import case_actions


def test_the_scoring_page_of_a_whole_game_weighs_under_150_kb(table_at):
    page = table_at(*case_actions("Whole game, two seats: exchanges")).page
    page.wait_for_load_state("networkidle")
    weight = "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"
    assert 50_000 < page.evaluate(weight) < 150_000


def test_the_board_and_the_keys_are_disabled_until_the_scripts_have_arrived(api, device):
    page, held = device(), []
    page.route("**/keep-awake.js", lambda route: held.append(route))
    with page.expect_request("**/keep-awake.js"):
        page.goto(f"/games/{api.new_game()['id']}", wait_until="commit")
    controls = ['[data-square="F8"]', '[data-key="H"]', "[data-commit]", "[data-do=pass]"]
    for control in controls:
        expect(page.locator(control)).to_have_css("pointer-events", "none")
    expect(page.locator(".board")).to_have_css("opacity", "0.4")
    held[0].continue_()
    Table(page).play("F8", "HORN").expect_scores(14, 0)
    expect(page.locator(".board")).to_have_css("opacity", "1")


@pytest.mark.parametrize("script", [None, "this is => not JavaScript", "export const api = undefined.api;"])
def test_the_plain_forms_come_back_if_the_screens_code_does_not_arrive_parse_or_start(table_at, script):
    table = table_at()
    page = table.page
    page.route(
        "**/keep-awake.js",
        lambda route: route.fulfill(body=script, content_type="text/javascript") if script else route.abort(),
    )
    # The script is meant to fail.
    page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    page.reload()
    page.get_by_label("First square").fill("F8")
    page.get_by_label("Word", exact=True).fill("HORN")
    table.press("Record the play").expect_scores(14, 0)


def test_without_javascript_the_plain_form_records_a_game(api, device):
    page = device(f"/games/{api.new_game()['id']}", java_script_enabled=False)
    page.get_by_label("First square").fill("F8")
    page.get_by_label("Word", exact=True).fill("HORN")
    Table(page).press("Record the play").expect_scores(14, 0)
    expect(page.locator(".pad")).to_be_hidden()

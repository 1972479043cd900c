"""No second tap lands on a control that the first has just brought up."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Finish
from tests.browser.driving import LANDSCAPE, PHONE, PHONE_SIDEWAYS, PORTRAIT, Table
from tests.helpers.games import FIVE_TURNS, case_actions

HORN, FARM, *_ = FIVE_TURNS
# The cover's animation never ends, so it stays however slowly the test's second tap comes.
HOLD_THE_COVER = "addEventListener('animationend', (event) => event.stopPropagation(), true)"


def tap_twice(page, control, once_it_shows):
    """Taps a control, waits for what that brings up, and taps the same spot again."""
    # No time passes, so that the tap is still recent however slowly the screen answers it.
    page.clock.set_fixed_time(time.time())
    page.add_init_script(HOLD_THE_COVER)
    page.evaluate(HOLD_THE_COVER)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    expect(page.locator(once_it_shows).first).to_be_visible()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x + 15, y - 15).className", spot) == "tap-cover"
    page.touchscreen.tap(*spot)


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE, PHONE_SIDEWAYS], ids=str)
def test_finish_tapped_twice_only_finishes(table_at, size):
    table = table_at(*case_actions("Whole game, two seats: exchanges")[:-1], device={"size": size})
    before = table.game()["seq"]
    tap_twice(table.page, table.button, ".result h2")
    table.page.reload()
    expect(table.page.locator(".status")).to_have_text("Finished")
    assert table.game()["seq"] == before + 1


def test_on_a_phone_a_play_tapped_twice_does_not_pass_the_next_turn(table_at):
    table = table_at(device={"size": PHONE}).square("F8").keys("HORN")
    tap_twice(table.page, table.button, "[data-action]")
    assert table.game()["seq"] == 1


def test_a_question_is_not_answered_or_closed_by_the_tap_that_opened_it(table_at):
    table = table_at(HORN, device={"size": PHONE})
    tap_twice(table.page, table.page.locator("[data-do=exchange]"), ".dialog")
    expect(table.page.locator(".dialog")).to_be_visible()


def test_the_next_page_is_covered_too(api, device):
    page = device(f"/games/{api.new_game(HORN, Finish(confirmed=True))['id']}")
    tap_twice(page, page.get_by_role("button", name="Rematch"), ".lines .empty")
    Table(page).expect_scores(0, 0)


def test_a_doubled_letter_is_two_letters(table_at):
    table = table_at().square("H8").keys("Z")
    table.page.locator('[data-key="O"]').dblclick()
    expect(table.button).to_contain_text("ZOO")

"""The desk's scripts: typing quickly, losing nothing, and sending a photograph."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, serious_faults
from tests.helpers.busy_club import busy_club
from tests.helpers.desk import begin
from tests.helpers.drawn_boards import photograph
from tests.helpers.games import FIVE_TURNS, record


def values(page, *names):
    return [page.input_value(f"[name={name}]") for name in names]


def open_board(device, address):
    page = device(f"{address}/board", size=PHONE)
    expect(page.get_by_role("button", name="Blank")).to_be_visible()
    return page


def test_enter_goes_down_a_column_and_on_to_the_next_and_a_reload_loses_nothing(pages, device):
    page = device(f"{begin(pages)}/sheets/1", size=PHONE)
    page.get_by_label("Running totals").uncheck()
    page.locator("[name=score-0-0]").tap()
    page.keyboard.type("14\n25\n\n9\n16")
    page.reload()
    expect(page.locator("[name=total-0-0]")).to_be_hidden()
    assert values(page, "score-0-0", "score-0-1", "score-1-0", "score-1-1") == ["14", "25", "9", "16"]
    page.get_by_role("button", name="Next").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("The final board")


def test_a_line_that_is_taken_out_does_not_come_back_from_the_devices_copy(pages, device):
    page = device(f"{begin(pages)}/sheets/1")
    page.get_by_label("Words").check()
    page.fill("[name=score-0-0]", "14")
    page.get_by_text("Missed a turn?").first.click()
    page.fill("[name=line-0]", "1")
    with page.expect_navigation():
        page.get_by_role("button", name="Take it out").first.click()
    expect(page.get_by_label("Words")).to_be_visible()
    assert values(page, "score-0-0") == [""]


def test_the_board_is_typed_like_a_crossword_and_back_loses_nothing(pages, device):
    page = open_board(device, begin(pages))
    page.locator("[name=F8]").tap()
    page.keyboard.type("hor")
    page.get_by_role("button", name="Blank").tap()
    page.keyboard.type("nx")
    page.keyboard.press("Backspace")
    page.get_by_role("button", name="Across").tap()
    page.locator("[name=H6]").tap()
    page.keyboard.type("farm")
    page.goto("/desk")
    page.go_back()
    expect(page.locator(".blank")).to_have_count(1)
    assert values(page, "F8", "G8", "H8", "I8", "J8", "H7", "H9") == ["H", "O", "r", "N", "", "A", "M"]


def test_a_tile_of_several_letters_is_typed_into_one_square(pages, device):
    page = open_board(device, begin(pages, tiles="spanish"))
    page.locator("[name=F8]").tap()
    page.keyboard.type("chacal")
    assert values(page, "F8", "G8", "H8", "I8", "J8") == ["CH", "A", "C", "A", "L"]


def test_a_photograph_is_sent_as_it_is_taken_and_one_with_no_board_asks_for_corners(pages, device):
    game = record(*FIVE_TURNS)
    page = open_board(device, begin(pages))
    page.fill("#words", "half typed word")
    plain = page.screenshot(clip={"x": 0, "y": 0, "width": 390, "height": 200})
    page.set_input_files("[name=photo]", {"name": "a.png", "mimeType": "image/png", "buffer": plain})
    page.get_by_role("button", name="Take another").tap()
    expect(page.get_by_role("alert")).to_be_visible()
    jpeg = photograph(game.state.board, game.setup.rules.tiles, game.setup.rules.board)
    page.set_input_files("[name=photo]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    expect(page.get_by_role("status")).to_contain_text("17 tiles")
    assert values(page, "F8", "words") == ["H", "half typed word"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_at_the_desk(app, device, theme):
    paths = [path for path in busy_club(app) if path.startswith("/desk")]
    page, faults = device(color_scheme=theme), []
    for path in paths:
        page.goto(path)
        page.evaluate("document.querySelectorAll('main details').forEach((each) => { each.open = true; })")
        faults += serious_faults(page)
    assert (len(paths), faults) == (10, [])

"""The scoring screen fits every size of window and of text."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge, Play
from tests.browser.driving import LANDSCAPE, PORTRAIT
from tests.helpers.games import FIVE_TURNS

SIZES = [LANDSCAPE, PORTRAIT, (1024, 660), (768, 920), (1366, 630), (390, 750)]
LONG_NAMES = ("Zoë <b>Łuk " * 9, "Борис & Co", "Cy", "Dee")

MEASURE = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent)
    .map((each) => [each, each.getBoundingClientRect()]);
  const least = (selector) => Math.min(...boxes(selector).flatMap(([, box]) => [box.width, box.height]));
  const wanted = "[data-square], [data-key], [data-commit], .tools button, .score > b, .status, .lines li:first-child";
  const hidden = boxes(wanted).filter(([each, box]) => box.right > innerWidth || box.bottom > innerHeight
    || !each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)));
  const root = document.documentElement;
  return { scrolls: root.scrollHeight > innerHeight || root.scrollWidth > innerWidth,
    hidden: hidden.map(([each]) => each.outerHTML), square: least("[data-square]"), key: least("[data-key]") };
}"""


@pytest.mark.parametrize(
    "set_up",
    [
        {},
        {"seats": LONG_NAMES, "rules": "power-tiles", "options": {"finish_line": True, "clock_minutes": 20}},
        {"rules": "wespa", "options": {"tiles": "norwegian"}},
        {"options": {"board": "super", "tiles": "english-super"}},
    ],
    ids=["classic", "crowded", "many-keys", "super"],
)
def test_the_scoring_screen_fits_every_size(table_at, set_up):
    big_board = "board" in set_up.get("options", {})
    table = table_at(Play("11I" if big_board else "8F", "HORN"), Challenge(1, ruling="valid"), **set_up)
    for size in SIZES:
        table.page.set_viewport_size({"width": size[0], "height": size[1]})
        table.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found = table.page.evaluate(MEASURE)
        assert (size, found["scrolls"], found["hidden"]) == (size, False, [])
        if size in (LANDSCAPE, PORTRAIT):
            assert found["key"] >= 44, size
            assert big_board or found["square"] >= 44, size


def test_an_upright_tablet_shows_each_turns_total_and_whole_name(table_at):
    page = table_at(*FIVE_TURNS, seats=("Margaret Atwood", "Christopher"), device={"size": (820, 1100)}).page
    expect(page.locator('[data-action="4"] .total')).to_be_in_viewport(ratio=1)
    cut = "all => all.filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 1)"
    assert page.locator(".who, .score .name").evaluate_all(cut) == []


def test_the_boards_coordinates_grow_with_the_text_size(table_at):
    table, sizes = table_at(), []
    for text_size in ("", "large", "largest"):
        heading = table.set_text_size(text_size).page.locator(".board th").last
        sizes.append(heading.evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)"))
    assert 13 <= sizes[0] < sizes[1] < sizes[2]

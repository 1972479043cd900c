"""The new-game page in a browser: where things lie at each size, and Finish Line's levels."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.rules import Rules
from scorekeeper.store.games.house_rules import save_rules
from tests.browser.driving import LANDSCAPE, Table

SIZES = [(375, 553), (390, 720), (820, 1100), LANDSCAPE, (1280, 720)]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"

MEASURE = """() => {
  const start = document.querySelector(".start").getBoundingClientRect();
  const under = (box) => box.left < start.right && box.right > start.left && box.top < start.bottom
    && box.bottom > start.top;
  const panels = [...document.querySelectorAll(".new-game .panel")];
  const covered = panels.some((each) => under(each.getBoundingClientRect()));
  return { covered, tooWide: document.documentElement.scrollWidth > innerWidth };
}"""


def open_with_names(device, *names, **options):
    page = device("/games/new", **options)
    for number, name in enumerate(names):
        page.locator(f"[name=seats-{number}-player]").fill(name)
    return page


@pytest.mark.parametrize("text_size", ["", "largest"])
def test_start_covers_nothing_and_nothing_runs_off_the_side(api, device, store, text_size):
    save_rules(LONG_NAME, Rules(finish_line=True), default=True)
    api.new_game(seats=(LONG_NAME + " II", "Cy"))
    page = open_with_names(device, LONG_NAME, "Ben")
    expect(page.locator("[data-start]")).to_contain_text("goes first")
    page.evaluate("(size) => { document.documentElement.dataset.textSize = size; }", text_size)
    page.get_by_text("House rules for this game").tap()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for top in (0, 400, 10_000):
            page.evaluate("(top) => scrollTo(0, top)", top)
            assert page.evaluate(MEASURE) == {"covered": False, "tooWide": False}, (width, top)


@pytest.mark.parametrize("size", [LANDSCAPE, (1280, 720), (820, 1100)])
def test_on_a_tablet_or_a_laptop_start_is_in_view_at_once(device, size):
    page = open_with_names(device, "Ann", "Ben", size=size)
    expect(page.get_by_role("button", name="Start: Ann goes first")).to_be_in_viewport(ratio=1)


def test_the_levels_appear_under_their_tick_with_each_players_name(api, device):
    page = open_with_names(device, "Ann", "Ben", size=(390, 720))
    page.get_by_text("More ways to play").tap()
    expect(page.locator("[data-levels]")).to_be_hidden()
    tick = page.locator("[name=add_finish_line]")
    tick.check()
    expect(page.locator("[data-level] label:visible")).to_have_text(["Level for Ann", "Level for Ben"])
    assert 0 < page.locator("[data-levels]").bounding_box()["y"] - tick.bounding_box()["y"] < 80
    page.get_by_label("Level for Ben").select_option(label="Beginner: 70")
    page.get_by_role("button", name="Start: Ann goes first").tap()
    page.wait_for_selector("[data-square]")
    assert [seat["target"] for seat in api.game(page.url.rpartition("/")[2])["seats"]] == [120, 70]


def test_choosing_rules_that_have_finish_line_unfolds_the_levels(device, store):
    save_rules("Juniors", Rules(finish_line=True))
    page = open_with_names(device, "Ann", "Ben")
    page.get_by_label("Juniors").check()
    expect(page.get_by_label("Level for Ann")).to_be_visible()


def test_with_no_network_the_button_names_no_starter_who_may_be_wrong(device):
    page = open_with_names(device, "Ann", "Ben")
    expect(page.locator("[data-start]")).to_have_text("Start: Ann goes first")
    page.context.set_offline(True)
    page.get_by_label("Starts: player 2").check()
    expect(page.locator("[data-start]")).to_have_text("Start")


def test_a_game_starts_from_recent_names_and_the_draw(api, device):
    api.new_game(seats=("Ann", "Ben", "Cy"))
    table = Table(device("/games/new")).press("Ann").press("Ben").press("Cy")
    page = table.page
    page.get_by_label("Draw tiles").check()
    for seat, tile in enumerate("TEE"):
        page.get_by_label("Tile drawn").nth(seat).fill(tile)
    expect(page.locator("[data-draw-news]")).to_contain_text("Ben and Cy tie")
    page.get_by_label("Tile drawn").nth(1).fill("EX")
    page.get_by_label("Tile drawn").nth(2).fill("EB")
    page.get_by_text("More ways to play").tap()
    page.get_by_label("Language").select_option("spanish")
    expect(page.locator("[data-rules]")).to_contain_text("Spanish tiles")
    expect(page.get_by_label("Word list")).to_have_value("")
    table.press("Start: Cy goes first").play("H8", ["CH", "A", "LL", "A"]).expect_scores(30, 0, 0)

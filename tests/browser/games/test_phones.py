"""The scoring screen on a phone."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge
from tests.browser.driving import PHONE, PHONE_SIDEWAYS, SHORT_PHONE, Table, cut_off
from tests.browser.measuring import LEAST_SQUARE, TYPING, out_of_reach, smallest
from tests.helpers.games import FIVE_TURNS, case_actions, record

HORN, *_ = FIVE_TURNS
LONG_NAMES = ("Bartholomew Featherstonehaugh", "Zoë Łukasiewicz-Brown", "Cy", "Margaret")
on_each_phone = pytest.mark.parametrize("size", [PHONE, SHORT_PHONE, PHONE_SIDEWAYS], ids=str)


@pytest.mark.parametrize(
    "set_up",
    [
        {},
        {"seats": LONG_NAMES, "rules": "power-tiles", "options": {"finish_line": True, "clock_minutes": 20}},
        {"rules": "wespa", "options": {"tiles": "norwegian", "power_tiles": True}},
    ],
    ids=["classic", "crowded", "many-keys"],
)
def test_the_squares_are_large_and_the_whole_pad_and_the_button_are_in_view_while_typing(table_at, set_up):
    table = table_at(HORN, Challenge(1, ruling="valid"), **set_up).square("H6").keys("FAM")
    for size, least in LEAST_SQUARE.items():
        table.page.set_viewport_size({"width": size[0], "height": size[1]})
        for text_size in ("", "large", "largest"):
            table.set_text_size(text_size)
            assert out_of_reach(table.page.evaluate, TYPING) == [], (size, text_size)
            assert smallest(table.page.evaluate, "[data-square]") >= least, (size, text_size)


@on_each_phone
def test_five_turns_take_27_touches_and_one_letter_4_and_the_board_never_moves(table_at, size):
    table = table_at(device={"size": size})
    corner = table.page.locator('[data-square="O15"]')
    at_first = corner.bounding_box()
    table.square("F8").keys("HORN")
    assert corner.bounding_box() == at_first
    table.commit().play("H6", "FAM").play("F10", "PASTE").play("H9", "OB").play("E11", "BIT")
    assert (table.expect_scores(55, 25).touches, corner.bounding_box()) == (27, at_first)
    assert out_of_reach(table.page.evaluate, '[data-action="4"], [data-action="3"], .tools button, .menu') == []
    table.turn(0).square("F8").keys("C").commit()
    assert (table.expect_stored(6)["scores"], table.touches) == ([53, 25], 31)


@on_each_phone
def test_the_board_stays_where_it_is_for_the_forfeit_offer_and_for_a_lost_connection(table_at, api, size):
    table = table_at(HORN, rules="wespa", device={"size": size}).square("H6").keys("FAM")
    corner = table.page.locator('[data-square="A1"]')
    at_first = corner.bounding_box()
    api.post(f"/api/games/{table.game()['id']}/clock", {"request_id": "1", "kind": "set", "seat": 1, "seconds": -700})
    expect(table.page.locator(".forfeit")).to_be_visible()
    expect(cut_off(table).page.locator(".unsent")).to_be_visible()
    assert (corner.bounding_box(), out_of_reach(table.page.evaluate, f"{TYPING}, .alerts button")) == (at_first, [])


@pytest.mark.parametrize("page", ["/watch", "/replay?step=30", "?plain=1"])
def test_no_score_is_cut_off_where_a_game_is_watched_or_typed_into_plain_forms(api, device, page):
    game = api.new_game(*case_actions("Whole game, four seats"), seats=LONG_NAMES)
    shown = Table(device(f"/games/{game['id']}{page}", size=SHORT_PHONE)).set_text_size("largest").page
    spills = "all => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.innerText)"
    assert shown.locator(".score, .points, .total").evaluate_all(spills) == []


def test_a_missed_square_lights_its_row_and_column_and_is_nudged(table_at):
    table = table_at(device={"size": SHORT_PHONE}).square("E9").keys("HORN")
    expect(table.page.locator(".lit")).to_have_text(["E", "9"])
    expect(table.press("Move it up").press("Move it right").page.locator(".lit")).to_have_text(["F", "8"])
    table.commit().expect_scores(14, 0)


@on_each_phone
def test_the_ending_the_result_sign_sheet_and_the_turns_are_in_reach(table_at, size):
    *turns, _ = case_actions("Whole game, four seats")
    table = table_at(*turns, seats=LONG_NAMES, device={"size": size}).set_text_size("largest")
    measure = table.page.evaluate
    assert out_of_reach(measure, ".notice button, [data-key], [data-commit], [data-do=challenge]") == []
    table.keys("GQTVG").commit()
    expect(table.page.locator(".result h2")).to_have_text("Cy wins with 164")
    assert out_of_reach(measure, ".result h2, .result button, .result .button, [data-do=undo]") == []
    table.show("turns")
    assert out_of_reach(measure, "[data-square], .lines li:first-child") == []
    expect(table.show("notes").press("Sign").page.locator(".status")).to_have_text("Signed")


@on_each_phone
def test_ending_a_game_of_four_early_keeps_every_rack_and_the_way_back_in_reach(table_at, size):
    table = table_at(*FIVE_TURNS, seats=LONG_NAMES, device={"size": size}).set_text_size("largest")
    table.press("More").press("End the game now").keys("AEIOUDG")
    expect(table.page.locator(".racks button")).to_have_count(4)
    expect(table.page.locator(".ending button")).to_have_text(["Play on"])
    expect(table.notice).to_contain_text("Zoë Łukasiewicz-Brown holds 7 tiles")
    assert out_of_reach(table.page.evaluate, ".notice button, [data-key], [data-commit]") == []


@on_each_phone
def test_the_buttons_of_the_ending_share_its_whole_width(table_at, size):
    table = table_at(*case_actions("Whole game, three seats")[:-1], seats=("Ann", "Ben", "Cy"), device={"size": size})
    ending = table.set_text_size("largest").page.locator(".ending")
    expect(ending.get_by_role("button")).to_have_text(["Still has tiles", "Finish without counting"])
    widths = [each.bounding_box()["width"] for each in ending.get_by_role("button").all()]
    assert sum(widths) > 0.9 * ending.bounding_box()["width"]


def test_a_whole_game_of_two_on_the_shortest_phone(table_at):
    table = table_at(word_list=None, device={"size": SHORT_PHONE})
    table.enter(record(*case_actions("Whole game, two seats: exchanges")[:-1])).commit().expect_scores(350, 201)


@on_each_phone
def test_a_watcher_sees_the_newest_turn_without_scrolling(api, device, size):
    game = api.new_game(*case_actions("Whole game, two seats: exchanges")[:20])
    page = device(f"/games/{game['id']}", key=api.link("viewer").key, size=size)
    assert out_of_reach(page.evaluate, '[data-action="19"], [data-square], .score') == []

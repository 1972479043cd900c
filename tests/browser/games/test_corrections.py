"""Mending slips by touch, on a tablet and on a phone."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Adjust, Challenge, Correct, Pass, Play, Points
from tests.browser.driving import LANDSCAPE, SHORT_PHONE, cut_off, reconnect
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF

HORN, FARM, PASTE, *_ = FIVE_TURNS
PIG = Play("F10", "PIG")
on_tablet_and_phone = pytest.mark.parametrize("device_of", [{"size": LANDSCAPE}, {"size": SHORT_PHONE}], ids=str)


def drafted_squares(table):
    return table.page.locator("[data-square]:has(.draft)").evaluate_all("all => all.map((each) => each.dataset.square)")


@on_tablet_and_phone
def test_horn_moves_with_the_four_plays_on_it_which_is_seen_before_it_is_saved(table_at, device_of):
    table = table_at(*ONE_SQUARE_OFF, device=device_of).turn(0).press("Move it right").expect_scores(55, 25)
    expect(table.notice).to_contain_text("4 later plays move with it.")
    expect(table.page.locator('[data-square="H6"] .tile')).to_have_text("F4")
    assert table.game()["scores"] == [53, 33]
    expect(table.commit().button).to_contain_text("Ben")
    assert (table.expect_stored(6)["scores"], table.touches) == ([55, 25], 3)
    table.press("Undo").expect_scores(53, 33)


def test_in_a_correction_a_touch_on_a_tile_picks_it_and_offers_to_start_there(table_at):
    table = table_at(*ONE_SQUARE_OFF).turn(0).square("F8").press("Start at F8").expect_scores(55, 25)
    expect(table.press("Move only this word").notice).to_contain_text("Only this word moves.")
    table.press("Move 4 later plays too").expect_scores(55, 25)


@on_tablet_and_phone
def test_a_refusal_leads_to_the_turn_in_its_way_and_one_undo_takes_back_both(table_at, device_of):
    table = table_at(HORN, FARM, PASTE, PIG, device=device_of).turn(2).show("keys")
    for _ in "PASTE":
        table.press("Delete a tile")
    table.square("H10").keys("SO").commit()
    expect(table.notice).to_contain_text("That leaves the play at F11 impossible")
    table.press("Mend F11 IG next").square("I11").commit()
    assert [action["at"] for action in table.expect_stored(5)["actions"]] == ["8F", "H6", "10H", "I11"]
    table.press("Undo").expect_scores(39, 15)


def test_several_turns_are_mended_survive_a_reload_and_are_saved_as_one(table_at):
    table = table_at(*FIVE_TURNS).square("A1").keys("Z").turn(0).square("F8").keys("C").turn(4)
    expect(table.notice).to_contain_text("Correcting 11E BIT")
    table.square("E11").keys("S").page.reload()
    table.expect_scores(49, 25).commit()
    assert table.expect_stored(6)["scores"] == [49, 25]
    assert drafted_squares(table) == ["A1"]


def test_a_correction_outlasts_a_turn_from_another_device_and_says_what_it_held_if_it_cannot(table_at, api):
    table = table_at(HORN, FARM).turn(0).square("F8").keys("C")
    api.record(table.game(), Adjust(1, 5))
    table.expect_scores(12, 14).commit().expect_stored(4)
    table.turn(1).square("H6").keys("W")
    api.record(table.game(), Correct(1, 1, (Pass(),)))
    expect(table.expect_turns(4).page.locator("[aria-current].line")).to_contain_text("H6 WARM")
    api.record(table.game(), Correct(2, 3, (Play("H6", "FIRM"),)))
    expect(table.notice).to_contain_text("your correction (H6 WARM) was not saved")


def test_a_half_typed_word_moves_with_the_words_under_it(table_at):
    table = table_at(*ONE_SQUARE_OFF).square("E10").keys("PASTED").turn(0).press("Move it right").commit()
    expect(table.button).to_contain_text("Ben: PASTED")
    assert drafted_squares(table) == ["K10"]


def test_several_mended_turns_are_not_dropped_by_one_touch(table_at):
    table = table_at(*FIVE_TURNS).turn(0).square("F8").keys("C").turn(4).press("Cancel all").press("Keep mending")
    table.expect_scores(53, 25).press("Cancel all").press("Drop them").expect_scores(55, 25)


def test_inserting_a_turn_on_a_phone_says_what_to_do_and_can_be_cancelled(table_at):
    table = table_at(*FIVE_TURNS, device={"size": SHORT_PHONE}).turn(3).press("Insert before")
    expect(table.page.get_by_text("Inserting before 9H MOB")).to_be_in_viewport()
    expect(table.page.get_by_role("button", name="Cancel")).to_be_in_viewport()
    table.press("Pass").commit().expect_stored(6)


def test_a_rack_without_the_tiles_played_is_pointed_out(table_at):
    table = table_at(HORN).square("H6").keys("FARM").press("Rack").keys("QZXEEIM")
    expect(table.notice).to_contain_text("The rack that you noted lacks F and A.")


def test_a_correction_that_meets_a_newer_game_comes_back_to_be_checked(table_at, api):
    table = table_at(HORN, FARM).turn(0).square("F8").keys("C").expect_scores(12, 9)
    table.page.route("**/screen", lambda route: route.abort() if table.game()["seq"] == 2 else route.continue_())
    table.page.route("**/entries", lambda route: (api.record(table.game(), PASTE), route.continue_()), times=1)
    expect(table.commit().notice).to_contain_text("Check the correction, and save it again")
    assert table.expect_scores(37, 9).commit().expect_stored(4)["scores"] == [37, 9]


def test_the_turn_that_is_touched_is_the_one_opened_after_another_device_has_removed_one(table_at, api):
    table = table_at(*map(Points, (10, 20, 30, 40, 50))).turn(0)
    api.record(table.game(), Correct(2, 3, ()))
    table.expect_turns(4).turn(2)
    expect(table.page.locator("[data-digits-shown]")).to_have_text("40")
    table.digits(1).commit()
    assert [action["points"] for action in table.expect_stored(7)["actions"]] == [10, 20, 401, 50]


def test_a_waiting_correction_cannot_be_sent_over_another_devices_change_to_a_play_that_it_moves(table_at, api):
    table = table_at(*ONE_SQUARE_OFF[:3]).turn(0).press("Move it right").expect_scores(39, 9)
    cut_off(table).commit().press("Pass")
    api.record(table.game(), Correct(2, 3, (Play("10E", "TASTE"),)))
    expect(reconnect(table).page.locator(".dialog")).to_contain_text("Correction F8 HORN")
    expect(table.page.get_by_role("button", name="Send them as they are")).to_have_count(0)


def test_a_corrected_word_can_be_allowed_and_its_second_z_confirmed(table_at):
    table = table_at(Play("8G", "BOO"), Play("G8", "BIZ", ruling="valid"), rules="family")
    table.turn(0).square("G8").keys("Z").press("It is right: confirm it").expect_stored(3)
    table.turn(0).square("I8").keys("Q").commit().press("Allow it anyway")
    assert table.expect_stored(4)["actions"][0]["ruling"] == "valid"


@pytest.mark.parametrize("saved_first", [False, True])
def test_farn_challenged_off_and_corrected_to_farm_is_offered_to_the_judge_again(table_at, saved_first):
    table = table_at(HORN, Play("H6", "FARN"), Challenge(0)).turn(1).square("H9").keys("M")
    expect(table.notice).to_contain_text("A challenged word has changed")
    if saved_first:
        expect(table.commit().notice).to_contain_text("FARM: not acceptable, by the table's ruling")
    table.press("Judge it again")
    if not saved_first:
        expect(table.notice).to_contain_text("The word list judges the challenge when you save.")
        table.press("Save, and judge it")
    expect(table.notice).to_contain_text("FARM: acceptable, by the built-in list")
    table.expect_scores(14, 9)


def test_a_touch_on_the_next_square_along_moves_a_typed_word_or_else_changes_that_tile(table_at):
    table = table_at().square("E8").keys("HORN").square("F8")
    assert drafted_squares(table) == ["F8", "G8", "H8", "I8"]
    table.square("H8").press("Change its R").keys("W").commit()
    assert table.expect_stored(1)["actions"][0] == {"type": "play", "at": "8F", "word": "HOWN", "seat": 0}


def test_pant_through_a_mistyped_m_is_pointed_out_and_the_m_can_be_mended(table_at):
    table = table_at(HORN, Play("H6", "BARM")).square("F9").keys("PANT")
    expect(table.notice).to_contain_text("You typed PANT, but H9 holds M: it reads PAMNT.")
    expect(table.press("Change H9 to N").button).to_contain_text("Save: BARN")
    expect(table.commit().button).to_contain_text("Ann: PANT")


@on_tablet_and_phone
def test_a_rack_can_be_noted_for_a_play_and_an_exchange(table_at, device_of):
    table = table_at(device=device_of).square("F8").press("Rack").keys("HORNAB?").keys("HORN").commit()
    table.press("More").press("Note the rack").keys("QVV").press("Done").show("turns").press("Exchange").press("2")
    assert [action["rack"] for action in table.expect_stored(2)["actions"]] == ["HORNAB?", "QVV"]
    table.turn(0).square("F8").keys("B").commit()
    assert table.expect_stored(3)["actions"][0]["rack"] == "HORNAB?"

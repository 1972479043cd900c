"""Entering turns by touch and by keyboard."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge, Play, TilesLeft
from tests.browser.driving import LANDSCAPE, PORTRAIT
from tests.helpers.games import FIVE_TURNS, case_actions, record

HORN, FARM, PASTE, *_ = FIVE_TURNS
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/15.0 Safari/605.1.15"


def test_the_rulebooks_five_turns_take_27_touches_and_one_letter_takes_4(table_at):
    table = table_at()
    assert table.page.evaluate("isSecureContext") is False
    table.play("F8", "HORN").play("H6", "FAM").play("F10", "PASTE").play("H9", "OB").play("E11", "BIT")
    assert table.expect_scores(55, 25).touches == 27
    table.turn(0).square("F8").keys("C").commit()
    assert table.expect_scores(53, 25).touches == 31


def test_an_ipad_that_calls_itself_a_mac_has_the_pad(table_at):
    table_at(device={"user_agent": MAC}).play("F8", "HORN").expect_scores(14, 0)


@pytest.mark.parametrize(
    ("square", "keys", "label"),
    [
        ("H6", "FARM", "Ben: FARM 9"),
        ("H6", "FAM", "Ben: FARM 9"),
        ("F8", "HORNS", "Ben: HORNS 8"),
        ("J8", "S", "Ben: HORNS 8"),
        ("F8", "HOT", "Ben: HOT 8"),
        ("E8", "TS", "Ben: THORNS 9"),
    ],
)
def test_the_whole_word_or_only_its_new_tiles_can_be_typed(table_at, square, keys, label):
    expect(table_at(HORN).square(square).keys(keys).button).to_have_text(label)


def test_one_touch_turns_the_word(table_at):
    table = table_at().square("H8").keys("OX").press("→ Across").commit()
    assert table.expect_turns(1).game()["actions"][0]["at"] == "H8"


def test_a_second_touch_on_the_first_square_turns_it_too(table_at):
    assert table_at().square("H8").keys("OX").square("H8").commit().expect_turns(1).game()["actions"][0]["at"] == "H8"


def test_a_correction_can_be_typed_again_as_the_whole_word(table_at):
    table = table_at(HORN, FARM).turn(1)
    for _ in range(3):
        table.press("Delete a tile")
    expect(table.keys("IRM").button).to_have_text("Save: FIRM 9")


def test_a_verdict_shows_over_a_half_typed_turn_which_stays_with_its_seat(table_at):
    table = table_at(HORN).square("H6").keys("FA").press("Challenge")
    expect(table.notice).to_contain_text("Acceptable")
    expect(table.keys("M").notice).to_contain_text("It is Ann's turn, not Ben's")


def test_a_bounced_out_play_does_not_finish_the_game(table_at):
    table = table_at(HORN, TilesLeft(0, (7, 3)))
    table.page.clock.install()
    table.page.clock.pause_at(time.time() + 60)
    table.play("H6", "FAM").page.clock.run_for(50)
    expect(table.button).to_contain_text("touch 7 tiles")
    table.keys("AEIOUST").button.dispatch_event("click")
    table.page.clock.resume()
    table.press("Challenge").expect_turns(4)
    assert table.game()["status"] == "ending"


def test_a_blank_is_a_key_and_the_preview_is_23_before_and_after_its_letter_is_chosen(table_at):
    table = table_at(HORN, FARM).square("F10").keys("PA?").square("I10").keys("TE")
    expect(table.button).to_have_text("Ann: PA?TE 23")
    expect(table.commit().notice).to_contain_text("Choose the letter")
    expect(table.square("H10").keys("S").button).to_have_text("Ann: PASTE 23")
    expect(table.notice).to_contain_text("FARMs 4 + 1 + 1 + 3 + 0 = 9")
    table.commit().expect_scores(37, 9)


def test_a_play_that_does_not_fit_is_marked_and_stays_to_be_mended(table_at):
    table = table_at(HORN).play("B2", "CAT")
    expect(table.notice).to_contain_text("B2 touches no tile")
    expect(table.page.locator(".fault .tile")).to_have_text(["C", "A", "T"])
    table.page.reload()
    table.square("I9").commit().expect_turns(2)


def test_a_second_z_and_a_word_not_in_the_list_go_through_when_the_table_says_so(table_at):
    table = table_at(Play("8G", "ZOO"), rules="family").play("G8", "ZIZQ")
    expect(table.notice).to_contain_text("ZIZQ is not in the word list")
    table.press("Allow it anyway")
    expect(table.notice).to_contain_text("Is one of them a blank?")
    table.press("It is right: confirm it").expect_turns(2)
    assert table.game()["actions"][1].keys() >= {"ruling", "confirmed"}


def test_a_real_keyboard_does_it_all_and_its_case_means_nothing(table_at):
    table = table_at()
    keyboard = table.page.keyboard
    for key in ["ArrowLeft"] * 3 + [
        *"hoRx",
        "Backspace",
        "n",
        "Enter",
        "ArrowUp",
        "ArrowUp",
        "ArrowUp",
        *"fa?m",
        "Enter",
    ]:
        keyboard.press(key)
    table.expect_scores(14, 6)
    keyboard.press("Control+z")
    table.expect_scores(14, 0)
    keyboard.press("Control+y")
    table.expect_scores(14, 6)
    assert [action["word"] for action in table.game()["actions"]] == ["HORN", "FA.m"]


@pytest.mark.parametrize(
    ("tiles", "typed", "word"), [("spanish", "chorró", "[CH]O[RR]O"), ("catalan", "quel.lany", "[QU]E[L·L]A[NY]")]
)
def test_a_keyboard_makes_tiles_of_several_letters(table_at, tiles, typed, word):
    table = table_at(options={"tiles": tiles}).square("H8")
    for key in typed:
        table.page.dispatch_event("body", "keydown", {"key": key})
    assert table.commit().expect_turns(1).game()["actions"][0]["word"] == word


def test_a_correction_shows_what_it_changes_and_a_turn_can_be_inserted_or_removed(table_at):
    table = table_at(*FIVE_TURNS).turn(1).square("H9").keys("?")
    expect(table.notice).to_contain_text("9H MOB becomes 9H mOB and scores 13, not 16.")
    table.commit().expect_scores(52, 19).press("Undo").expect_scores(55, 25)
    table.turn(4).press("Insert before").press("Pass")
    expect(table.notice).to_contain_text("11E BIT goes to Ben.")
    table.commit().expect_scores(39, 41).turn(4).press("Remove").commit().expect_scores(55, 25)
    expect(table.turn(0).press("Remove").notice).to_contain_text("impossible")
    expect(table.press("Cancel").button).to_contain_text("Ben")


def test_a_forgotten_challenge_is_inserted(table_at):
    table = table_at(*FIVE_TURNS, rules="wespa").turn(3).press("Insert before").press("Challenge")
    table.press("Challenge these").commit().expect_scores(65, 25)


def test_a_verdict_names_its_list_and_can_be_overruled(table_at):
    table = table_at(Play("8F", "HRON")).press("Challenge").expect_scores(0, 0)
    expect(table.notice).to_contain_text("Not acceptable")
    expect(table.notice).to_contain_text("built-in")
    table.press("Overrule").expect_scores(14, 0)


def test_a_paper_dictionary_asks_who_challenges_and_for_the_ruling(table_at):
    table = table_at(HORN, seats=("Ann", "Ben", "Cy"), word_list=None)
    table.press("Challenge").press("Cy").press("Acceptable")
    expect(table.page.locator(".score").last).to_contain_text("Loses 1 turn")


def test_a_bounced_pass_is_one_pass(table_at):
    table = table_at(HORN)
    table.page.get_by_role("button", name="Pass").dblclick()
    table.press("Exchange").press("2").expect_turns(3)
    assert [action["type"] for action in table.game()["actions"]] == ["play", "pass", "exchange"]


def test_an_exchange_that_the_counts_forbid_leads_to_a_recount(table_at):
    table = table_at(HORN, TilesLeft(2, (7, 7))).press("Exchange").press("5").press("Recount the tiles")
    table.page.get_by_label("In the pouch").fill("9")
    assert table.press("Set the counts").press("Exchange").press("5").expect_stored(4)["pouch"] == 9


def test_undoing_a_pass_brings_back_the_word_that_was_being_typed(table_at):
    table = table_at(HORN).square("H6").keys("FAM").press("Pass").expect_turns(2).press("Undo").expect_turns(1)
    table.commit().expect_scores(14, 9)


def test_what_is_typed_under_more_outlasts_a_reload(table_at):
    table = table_at(HORN).open_form("Adjust a score")
    table.page.get_by_label("Points", exact=True).last.fill("-4")
    table.page.reload()
    table.open_form("Adjust a score").press("Adjust").expect_scores(10, 0)


def test_a_seat_that_still_has_tiles_plays_on(table_at):
    table = table_at(HORN, TilesLeft(0, (7, 3)), FARM).press("Still has tiles").press("2")
    table.play("F10", "PASTE").expect_scores(39, 9)


def test_the_less_common_actions_are_under_more_and_a_refused_one_keeps_its_form(table_at):
    table = table_at(HORN, rules="power-tiles").open_form("Use a star")
    table.page.get_by_label("Whose star").select_option(label="Ann")
    table.page.get_by_label("An extra turn").check()
    table.page.get_by_label("What it does").fill("Twice")
    expect(table.press("Use the star").notice).to_contain_text("It is Ben's turn")
    table.open_form("Use a star").press("Use the star").expect_turns(2).open_form("Adjust a score")
    table.page.get_by_label("Points", exact=True).last.fill("-10")
    table.press("Adjust").expect_scores(4, 0).turn(2).press("Change")
    table.page.get_by_label("Points", exact=True).last.fill("-4")
    table.press("Adjust").commit().expect_scores(10, 0).play("H6", "*FAM").expect_scores(10, 8)
    assert table.game()["actions"][1] == {"type": "star", "seat": 1, "extra_turn": True, "note": "Twice"}


def test_points_only_from_the_middle_to_the_end(table_at):
    table = table_at(HORN).press("More").press("Record points only")
    table.digits(30).keys("QZ").commit().press("Challenge").expect_scores(14, 0).digits(12).commit().expect_scores(
        26, 0
    )
    table.press("More").press("End the game now").keys("Q").commit().expect_scores(16, 10)


def test_a_called_score_stands(table_at):
    table = table_at(rules="wespa")
    table.square("F8").keys("HORN").press("Called: –").press("1").press("6").press("OK").commit().expect_scores(16, 0)


def test_a_whole_game_of_two_upright_has_its_last_rack_filled_in(table_at):
    game = record(*case_actions("Whole game, two seats: exchanges")[:-1])
    table = table_at(word_list=None, device={"size": PORTRAIT})
    table.enter(game)
    expect(table.page.locator(".racks")).to_contain_text("NQ")
    table.commit().expect_scores(350, 201).press("Sign")
    expect(table.page.locator(".status")).to_have_text("Signed")


def test_a_whole_game_of_three_sideways_deals_its_racks_and_ends_in_a_sheet(table_at):
    game = record(*case_actions("Whole game, three seats")[:-1], seats=3)
    table = table_at(seats=("Ann", "<script>", "Cy"), word_list=None, device={"size": LANDSCAPE})
    table.enter(record(*game.actions, seats=["Ann", "<script>", "Cy"]))
    expect(table.button).to_have_text("Ann: touch 2 tiles")
    expect(table.button).to_be_disabled()
    expect(table.keys("GV").page.locator(".racks b")).to_have_text(["GV", "IIO"])
    table.commit().expect_scores(153, 180, 202)
    expect(table.page.locator(".result")).to_contain_text("Cy wins with 202")
    sheet = table.page.locator(".result").get_by_role("link", name="Sheet")
    assert sheet.evaluate("async (link) => (await (await fetch(link.href)).text()).slice(0, 5)") == "%PDF-"


def test_finishing_without_counting_is_the_lesser_way(table_at):
    table = table_at(*case_actions("Whole game, three seats")[:-1], seats=("Ann", "Ben", "Cy"))
    before = table.game()["seq"]
    table.page.keyboard.press("Enter")
    assert table.press("Finish without counting").expect_stored(before + 1)["scores"] == [159, 183, 193]


def test_unseen_tiles_are_a_touch_away(table_at):
    table = table_at(Play("8G", "ZOO"), Challenge(1)).press("Unseen")
    expect(table.page.locator(".dialog")).to_contain_text("97 tiles")
    expect(table.page.locator(".dialog")).not_to_contain_text("Z ×")

"""Check the board. The reader is a stand-in that sees what the test says."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge, Finish, Play, Sign
from tests.browser.driving import PHONE, serious_faults
from tests.browser.games.camera.photographing import answer, check_board, take_photo
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, record
from tests.helpers.seen_boards import seen_after

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS
WASTE, HAT = Play("10F", "WASTE"), Play("F8", "HAT")
CHALLENGED_OFF = Challenge(0, ruling="invalid")


def save(table):
    expect(table.button).to_contain_text("Save")
    expect(table.button).not_to_have_attribute("aria-disabled", "true")
    return table.commit()


def test_a_wrong_letter_is_shown_with_its_scores_and_saved_only_when_asked(table_at, reader):
    table = table_at(HORN, FARM, WASTE, seats=("<b>Ann</b>", "Ben"), device={"size": PHONE})
    page = table.page
    reader.sees(seen_after(HORN, FARM, PASTE))
    check_board(table)
    expect(page.locator(".differences tbody :is(th, td)")).to_have_text(["F10", "W", "P", "Misread"])
    expect(page.locator(".offer")).to_contain_text("10F WASTE becomes 10F PASTE and scores 25, not 28.")
    expect(page.locator(".totals li")).to_have_text(["<b>Ann</b> 42 → 39", "Ben stays on 9"])
    assert serious_faults(page) == []
    expect(answer(table, "Correct it").button).to_have_text("Save: PASTE 25")
    assert table.game()["seq"] == 3
    assert save(table).expect_stored(4)["scores"] == [39, 9]
    table.press("Undo").expect_scores(42, 9)


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        (ONE_SQUARE_OFF, FIVE_TURNS),
        ([Play("8F", "HORNS"), Play("H6", "fARM")], [HORN, FARM]),
        ([Play("8F", "HORM"), FARM, HAT], [HORN, FARM, CHALLENGED_OFF, HAT]),
        ([HORN, FARM, Challenge(0, ruling="valid")], [HORN, FARM, CHALLENGED_OFF]),
    ],
    ids=["wrong squares", "two slips", "an earlier play gone", "an upheld play gone"],
)
def test_the_correction_is_one_entry_that_gives_the_real_game(table_at, reader, typed, real):
    table = table_at(*typed)
    reader.sees(seen_after(*real))
    stored = save(answer(check_board(table), "Correct it")).expect_stored(len(typed) + 1)
    assert (stored["scores"], stored["to_move"]) == (list(record(*real).scores), record(*real).to_move)
    expect(check_board(table).page.get_by_role("dialog", name="The board agrees")).to_be_visible()


def test_a_last_play_that_has_gone_is_recorded_as_a_challenge_before_the_next_turn(table_at, reader):
    table = table_at(HORN, FARM)
    reader.sees(seen_after(HORN, FARM, CHALLENGED_OFF, Play("8F", "HORNED")))
    expect(take_photo(table).page.locator(".offer").first).to_contain_text("H6 FARM was challenged off by Ann")
    assert table.game()["seq"] == 2
    answer(table, "Record the challenge").expect_scores(14, 0)
    expect(answer(table.press("Go on"), "8F HORNED for 10").button).to_have_text("Ann: HORNED 10")


def test_the_only_play_can_be_taken_back(table_at, reader):
    table = check_board(table_at(HORN))
    table.page.locator(".offer", has_text="taken back").get_by_role("button").tap()
    assert save(table).expect_stored(2)["actions"] == []


def test_a_misread_square_is_left_out_of_the_correction(table_at, reader):
    table = table_at(HORN, FARM, WASTE)
    dialog = table.page.get_by_role("dialog")
    reader.sees(seen_after(HORN, FARM, PASTE, changed={"A1": "E"}), doubtful=["A1"])
    check_board(table)
    expect(dialog).to_contain_text("No turns or correction explain those squares.")
    expect(answer(table, "A1 is misread").page.locator(".offer")).to_contain_text("becomes 10F PASTE")
    expect(answer(table, "F10 is misread").page.locator(".remedies")).to_have_text("Then the record is right as it is.")
    assert table.game()["seq"] == 3


def test_a_missing_blanks_letter_is_asked_for(table_at, reader):
    table = table_at(Play("8F", "HOR"), FARM)
    reader.sees(seen_after(Play("8F", "HORn"), FARM))
    answer(answer(check_board(table), "Give the blank its letter"), "N")
    assert save(answer(table, "Correct it")).expect_stored(3)["actions"][0]["word"] == "HORn"


def test_a_turns_photograph_leads_to_the_correction_and_then_to_the_turn(table_at, reader):
    table = table_at(ONE_SQUARE_OFF[0])
    reader.sees(seen_after(HORN, FARM), one_play=seen_after(ONE_SQUARE_OFF[0]))
    save(answer(take_photo(table), "Correct it")).expect_stored(2)
    expect(answer(table.press("Go on"), "H6 FARM for 9").button).to_have_text("Ben: FARM 9")


def test_a_photographed_play_waits_while_one_wrong_letter_is_corrected(table_at, reader):
    table = table_at(Play("8F", "BORN"))
    reader.sees(seen_after(HORN, FARM))
    expect(take_photo(table).notice).to_contain_text("The record may be wrong at F8.")
    save(answer(table.press("Check the board"), "Correct it")).expect_stored(2)
    expect(table.button).to_have_text("Ben: FARM 9")
    expect(table.notice).not_to_contain_text("may be wrong")
    table.commit().expect_scores(14, 9)


def test_the_check_follows_a_turn_from_another_tablet(table_at, reader, api):
    table = table_at(Play("8F", "BORN"))
    reader.sees(seen_after(HORN, FARM))
    expect(check_board(table).page.get_by_role("dialog")).to_contain_text("4 squares differ")
    api.record(table.game(), FARM)
    expect(table.page.get_by_role("dialog")).to_contain_text("1 square differs")
    assert save(answer(table, "Correct it")).expect_stored(3)["scores"] == [14, 9]


def test_a_signed_game_is_checked_but_not_corrected(table_at, reader):
    reader.sees(seen_after(HORN))
    page = check_board(table_at(Play("8F", "BORN"), Finish(confirmed=True), Sign())).page
    expect(page.locator(".offer")).to_contain_text("The game is signed.")
    expect(page.get_by_role("button", name="Correct it")).to_have_count(0)

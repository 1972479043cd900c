"""The camera through the real reader, on drawn boards."""

from playwright.sync_api import expect

from scorekeeper.game import Play
from tests.browser.driving import PHONE
from tests.browser.games.camera.photographing import answer, check_board, plain_picture, take_photo
from tests.helpers.games import FIVE_TURNS
from tests.helpers.seen_boards import photograph_of

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS


def test_a_game_is_scored_by_photographs_with_two_turns_caught_up(table_at):
    table = table_at(device={"size": PHONE})
    for count, proposed in enumerate(["Ann: HORN 14", "Ben: FARM 9", "Ann: PASTE 25"], start=1):
        expect(take_photo(table, photograph_of(*FIVE_TURNS[:count])).button).to_have_text(proposed)
        table.commit()
    take_photo(table, photograph_of(*FIVE_TURNS))
    for choice in ("9H MOB for 16", "11E BIT for 16"):
        expect(answer(table, choice).button).to_contain_text(" 16")
        table.commit()
    assert table.expect_stored(5)["scores"] == [55, 25]


def test_a_phony_with_a_blank_is_proposed_as_it_lies(table_at):
    table = take_photo(table_at(HORN), photograph_of(HORN, Play("H6", "FaRN")))
    expect(table.notice).to_contain_text("The blank on H7")
    assert table.keys("A").commit().expect_stored(2)["actions"][1]["word"] == "Fa.N"


def test_checking_the_board_mends_a_wrong_letter(table_at):
    table = check_board(table_at(HORN, FARM, Play("10F", "WASTE"), MOB, BIT), photograph_of(*FIVE_TURNS))
    expect(answer(table, "Correct it").button).to_have_text("Save: PASTE 25")
    assert table.commit().expect_stored(6)["scores"] == [55, 25]


def test_a_picture_of_no_board_asks_for_another_or_for_corners(table_at):
    dialog = take_photo(table_at(HORN), plain_picture((900, 700))).page.get_by_role("dialog")
    expect(dialog.get_by_role("button", name="Take another")).to_be_visible()
    expect(dialog).to_contain_text("touch the grid's four outer corners")

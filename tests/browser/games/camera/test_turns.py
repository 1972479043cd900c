"""A photograph fills in the turn, and a person confirms it. The reader is a stand-in that sees what the test says."""

from playwright.sync_api import expect

from scorekeeper.game import Challenge, Finish, Play, Points
from tests.browser.driving import PHONE, SHORT_PHONE, serious_faults
from tests.browser.games.camera.photographing import CAMERA, answer, take_photo
from tests.browser.measuring import TYPING, out_of_reach
from tests.helpers.games import FIVE_TURNS
from tests.helpers.seen_boards import seen_after

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS


def test_a_photograph_records_nothing_until_it_is_confirmed(table_at, reader):
    table = table_at(HORN)
    reader.sees(seen_after(HORN, FARM))
    expect(take_photo(table).button).to_have_text("Ben: FARM 9")
    assert table.game()["seq"] == 1
    table.commit().expect_scores(14, 9)
    assert table.touches == 2


def test_doubts_are_marked_and_blanks_asked_for_and_both_survive_a_reload(table_at, reader):
    table = table_at(HORN, FARM, device={"size": SHORT_PHONE})
    page = table.page
    reader.sees(seen_after(HORN, FARM, Play("10F", "pOStE")), doubtful=["G10"])
    expect(take_photo(table).notice).to_contain_text("The blank on F10")
    expect(table.commit().notice).to_contain_text("Choose the letter that the blank stands for.")
    expect(table.keys("P").notice).to_contain_text("The blank on I10")
    page.reload()
    expect(table.notice).to_contain_text("The blank on I10")
    expect(table.keys("T").notice).to_contain_text("Look at G10.")
    assert page.locator("[data-unsure]").get_attribute("data-square") == "G10"
    assert page.locator("[data-unsure]").evaluate("each => getComputedStyle(each, '::before').content") == '"?"'
    assert (out_of_reach(page.evaluate, TYPING), serious_faults(page)) == ([], [])
    table.square("G10").keys("A")
    expect(page.locator("[data-unsure]")).to_have_count(0)
    assert table.commit().expect_stored(3)["actions"][2]["word"] == "pAStE"


def test_a_stray_touch_does_not_move_a_photographed_word(table_at, reader):
    table = table_at(HORN)
    reader.sees(seen_after(HORN, FARM))
    expect(take_photo(table).button).to_have_text("Ben: FARM 9")
    expect(table.square("C3").notice.get_by_role("button", name="Start at C3")).to_be_visible()
    table.commit().expect_scores(14, 9)


def test_a_board_with_nothing_new_says_so(table_at, reader):
    reader.sees(seen_after(HORN))
    table = take_photo(table_at(HORN))
    expect(table.page.get_by_role("dialog", name="Nothing new")).to_be_visible()
    assert table.game()["seq"] == 1


def test_a_typed_turn_is_replaced_only_if_the_scorekeeper_says_so(table_at, reader):
    table = table_at(HORN).square("H6").keys("WARM")
    reader.sees(seen_after(HORN, FARM))
    expect(answer(take_photo(table), "Keep WARM").button).to_have_text("Ben: WARM 9")
    expect(answer(take_photo(table), "Use H6 FARM").button).to_have_text("Ben: FARM 9")


def test_a_typed_turn_that_agrees_keeps_its_blank_and_its_rack(table_at, reader):
    table = table_at(HORN).square("H6").keys("?FARM").press("Rack").keys("?AMXYZE")
    reader.sees(seen_after(HORN, Play("H6", "fARM")), doubtful=["H9"])
    expect(take_photo(table).notice).to_contain_text("Look at H9.")
    action = table.commit().expect_stored(2)["actions"][1]
    assert (action["word"], action["rack"]) == ("fA.M", "?AMXYZE")


def test_missed_turns_are_caught_up_in_the_order_given_with_an_exchange_between(table_at, reader):
    table = table_at(HORN, FARM, PASTE, device={"size": PHONE})
    dialog = table.page.get_by_role("dialog")
    reader.sees(seen_after(*FIVE_TURNS), one_play=seen_after(HORN, FARM, PASTE, BIT))
    take_photo(table)
    expect(dialog).to_contain_text("What did Ben do next?")
    assert serious_faults(table.page) == []
    expect(answer(table, "9H MOB for 16").button).to_have_text("Ben: MOB 16")
    assert table.game()["seq"] == 3
    table.commit()
    expect(dialog).to_contain_text("What did Ann do next?")
    answer(answer(table, "Exchanged"), "3")
    expect(dialog).to_contain_text("What did Ben do next?")
    expect(answer(table, "11E BIT for 16").button).to_have_text("Ben: BIT 16")
    table.commit().expect_scores(39, 41)
    expect(dialog).to_have_count(0)
    expect(table.notice).not_to_contain_text("not recorded")


def test_catching_up_waits_through_a_reload_and_follows_another_tablet(table_at, reader, api):
    table = table_at(HORN, FARM, PASTE)
    reader.sees(seen_after(*FIVE_TURNS), one_play=seen_after(HORN, FARM, PASTE, BIT))
    expect(take_photo(table).page.get_by_role("dialog")).to_contain_text("What did Ben do next?")
    table.page.reload()
    expect(table.notice).to_contain_text("5 photographed tiles not recorded.")
    expect(table.press("Go on").page.get_by_role("dialog")).to_contain_text("2 plays")
    api.record(table.game(), MOB, Challenge(0, ruling="invalid"))
    expect(table.page.get_by_role("dialog")).to_contain_text("1 play that is not recorded")
    expect(answer(table, "Passed").page.get_by_role("dialog")).to_contain_text("What did Ben do next?")
    expect(table.press("Close").press("Stop").notice).not_to_contain_text("not recorded")


def test_a_game_by_points_has_no_camera(table_at):
    for table in (table_at(by_points=True), table_at(HORN, Points(20))):
        expect(table.page.locator(".digits")).to_be_visible()
        expect(table.page.get_by_role("button", name=CAMERA)).to_have_count(0)
        expect(table.press("More").page.get_by_role("button", name="Check the board")).to_have_count(0)


def test_the_camera_checks_the_board_of_a_game_that_has_ended(table_at, reader):
    reader.sees(seen_after(HORN))
    table = take_photo(table_at(HORN, Finish(confirmed=True)))
    expect(table.page.get_by_role("dialog", name="The board agrees")).to_be_visible()


def test_the_clock_runs_on_while_a_photograph_is_read(table_at, reader, api):
    table = table_at(HORN, options={"clock_minutes": 25}).press("Start clock")
    reader.sees(seen_after(HORN, FARM))
    expect(take_photo(table).button).to_have_text("Ben: FARM 9")
    path = f"/api/games/{table.game()['id']}/clock"
    assert [api.get(path).json["clock"][name] for name in ("seat", "paused")] == [1, False]
    table.commit().expect_stored(2)
    assert [api.get(path).json["clock"][name] for name in ("seat", "paused")] == [0, False]

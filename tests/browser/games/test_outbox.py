"""Bad Wi-Fi and several tablets: no turn is lost, doubled or given to the wrong seat."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Adjust, Challenge, Correct, Exchange, Finish, Pass, Play, TilesLeft
from tests.browser.driving import Table, cut_off, reconnect, reload_cut_off
from tests.helpers.games import FIVE_TURNS

HORN, FARM, PASTE, *_ = FIVE_TURNS
ENTRIES = "**/entries"


def banner(table):
    return table.page.locator(".unsent")


def lose_the_reply(table, api):
    """The next entries reach the server, and its answers never come back.

    Other requests fail only from then on. If one failed sooner, the screen would show trouble before anything was sent.
    """
    held, delivered = [], []

    def lose(route):
        if route.request.url.endswith("/entries"):
            delivered.append(api.post(f"/api/games/{table.game()['id']}/entries", route.request.post_data_json))
        held.append(route)
        while delivered and held:
            held.pop().abort()

    table.page.route("**/api/**", lose)
    return table


def test_three_turns_offline_survive_a_reload_and_arrive_in_order(table_at):
    table = cut_off(table_at()).play("F8", "HORN").play("H6", "FAM").play("F10", "PASTE").square("H9").keys("O")
    expect(banner(table)).to_have_text("3 turns unsent: keep this page open")
    reload_cut_off(table)
    expect(banner(table)).to_have_text("3 turns unsent: keep this page open")
    expect(table.page.locator(".tile.waiting")).to_have_count(12)
    expect(table.page.get_by_text("waiting", exact=True)).to_have_count(3)
    expect(table.keys("B").button).to_have_text("Ben: MOB")
    assert table.game()["seq"] == 0
    reconnect(table).expect_scores(39, 9).commit().expect_scores(39, 25)
    expect(banner(table)).to_be_hidden()
    assert [action["seat"] for action in table.game()["actions"]] == [0, 1, 0, 1]


def test_an_entry_whose_reply_was_lost_is_stored_once(table_at, api):
    table = lose_the_reply(table_at(), api).play("F8", "HORN")
    expect(banner(table)).to_contain_text("1 turn unsent")
    assert table.game()["seq"] == 1
    reconnect(cut_off(table, ENTRIES).press("Pass")).expect_turns(2)
    assert (table.game()["seq"], table.game()["scores"]) == (2, [14, 0])


def test_offline_a_challenge_takes_the_tables_ruling_and_the_table_says_who_is_next(table_at):
    table = cut_off(table_at(HORN)).play("H6", "FAM")
    expect(banner(table)).to_be_visible()
    table.press("Challenge").press("Acceptable").press("Ben").play("F10", "PASTE")
    reconnect(table).expect_scores(14, 34)


def test_offline_a_seat_that_lost_a_challenge_is_passed_over_when_its_turn_comes(table_at):
    table = cut_off(table_at(HORN, FARM, seats=("Ann", "Ben", "Cleo")))
    expect(banner(table)).to_be_visible()
    table.press("Challenge").press("Ann").press("Acceptable").press("Cleo").play("F10", "PASTE")
    expect(table.page.locator(".status")).to_have_text("Ben's turn")
    expect(table.press("Undo").press("Redo").play("H9", "OB").page.locator(".status")).to_have_text("Cleo's turn")
    expect(table.press("Pass").page.locator(".status")).to_have_text("Ann's turn")
    reconnect(table).expect_scores(14, 25, 25)


def test_offline_undoing_a_failed_challenge_gives_the_turn_back(table_at):
    table = cut_off(table_at(HORN, Challenge(1))).press("Undo").play("H6", "FAM")
    reconnect(table).expect_scores(14, 9)


def test_a_challenge_that_met_no_server_is_ruled_on_by_the_table(table_at):
    table = cut_off(table_at(HORN), ENTRIES).press("Challenge")
    expect(table.page.locator(".dialog")).to_contain_text("Look up HORN")
    table.press("Not acceptable").press("Ben")
    expect(table.page.locator(".tile")).to_have_count(0)
    reconnect(table.play("H8", "OX")).expect_scores(0, 18)


def test_a_ruling_on_a_challenge_that_the_server_did_judge_is_left_to_a_person(table_at, api):
    table = lose_the_reply(table_at(HORN), api).press("Challenge")
    expect(table.page.locator(".dialog")).to_contain_text("Look up HORN")
    reconnect(table.press("Not acceptable").press("Ben"))
    expect(table.page.locator(".dialog")).to_contain_text("already judged")
    table.press("Drop").press("Overrule").expect_scores(0, 0)


def test_undo_and_redo_work_offline(table_at):
    table = cut_off(table_at(HORN)).play("H6", "FAM").play("F10", "PASTE").press("Undo").press("Redo").press("Undo")
    expect(banner(table)).to_contain_text("1 turn unsent")
    table.press("Undo").play("H6", "WOK")
    reconnect(table).expect_scores(14, 11)


def test_a_turn_refused_later_is_mended_and_those_behind_it_follow(table_at):
    table = cut_off(table_at(rules="family")).play("F8", "HRON").play("F8", "HAT")
    reconnect(table)
    expect(table.page.locator(".dialog")).to_contain_text("HRON is not in the word list")
    table.press("Copy as text")
    expect(table.page.locator(".dialog textarea")).to_have_value('Ann: 8F HRON (word "HRON")\nBen: F8 HAT (word ".AT")')
    table.press("Mend").square("G8").keys("O").square("H8").keys("R").commit().expect_scores(14, 8)


def test_a_waiting_turn_never_goes_to_another_seat_unasked(table_at, api):
    table = cut_off(table_at(HORN)).play("H6", "FAM")
    api.record(table.game(), Pass())
    expect(reconnect(table).page.locator(".dialog")).to_contain_text("Another tablet got there first")
    table.press("Send it as it is")
    expect(table.notice).to_contain_text("It is Ann's turn, not Ben's")
    assert table.game()["seq"] == 2
    table.press("Give it to Ann").commit().expect_scores(23, 0)


def test_waiting_turns_can_follow_another_tablets_entry(table_at, api):
    table = cut_off(table_at()).play("F8", "HORN").play("H6", "FAM")
    api.record(table.game(), Adjust(1, 5))
    expect(reconnect(table).page.locator(".dialog")).to_be_visible()
    table.page.reload()
    table.press("Send them as they are").expect_scores(14, 14)


def test_two_tablets_entering_one_turn_at_once_store_it_once_and_stay_in_step(table_at, api, device):
    first = table_at()
    second = Table(device(key=api.link("table", game=first.game()["id"]).key))
    cut_off(second, "**/screen").square("F8").keys("HORN")
    first.play("F8", "HORN").expect_scores(14, 0)
    expect(second.commit().page.locator(".dialog")).to_contain_text("Another tablet got there first")
    reconnect(second.press("Drop")).expect_scores(14, 0).play("H6", "FAM")
    first.expect_scores(14, 9)
    assert first.game()["seq"] == 2


def test_a_half_typed_turn_stays_with_its_seat_when_another_tablet_moves_on(table_at, api):
    table = table_at(HORN).square("H6").keys("FAM")
    api.record(table.game(), Play("8F", "HORNS"))
    expect(table.expect_scores(14, 8).notice).to_contain_text("It is Ann's turn, not Ben's")
    table.commit().press("Clear")
    assert table.game()["seq"] == 2


def test_a_half_typed_turn_is_repeated_when_another_tablet_ends_the_game(table_at, api):
    table = table_at(HORN).square("H6").keys("FAM")
    api.record(table.game(), Finish(confirmed=True))
    expect(table.notice).to_contain_text("so H6 FAM was not recorded")


def test_a_play_that_another_tablet_has_stored_too_is_left_out_and_the_rest_are_sent(table_at, api):
    table = cut_off(table_at(HORN)).play("H6", "FAM").play("F10", "PASTE")
    api.record(table.game(), FARM)
    reconnect(table).press("FARM is stored already: go on without it").expect_scores(39, 9)


def test_a_revoked_link_says_whom_to_ask_and_a_new_one_sends_what_waited(api, device):
    game = api.new_game()
    link = api.link("table", game=game["id"])
    table = Table(device(key=link.key))
    api.post(f"/api/links/{link.link_id}/revoke")
    expect(banner(table.play("F8", "HORN"))).to_contain_text("Ask the director")
    table.page.goto(f"/?key={api.link('table', game=game['id']).key}")
    table.expect_scores(14, 0)


def test_scoring_goes_on_in_a_browser_that_stores_nothing(table_at):
    table = table_at()
    table.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    table.page.reload()
    table.play("F8", "HORN").play("H6", "FAM").expect_scores(14, 9)


def test_a_question_is_withdrawn_when_another_tablet_moves_on(table_at, api):
    table = table_at(HORN).press("Exchange")
    api.record(table.game(), Exchange(3))
    expect(table.notice).to_contain_text("Another tablet has changed the game")
    expect(table.page.locator(".dialog")).to_have_count(0)


def test_offline_redo_brings_turns_back_in_their_order(table_at):
    table = cut_off(table_at(HORN)).play("H6", "FAM").play("F10", "PASTE").press("Undo").press("Undo").press("Redo")
    expect(table.page.locator(".tile.waiting")).to_have_text(["F", "A", "M"])
    reconnect(table.press("Redo")).expect_scores(39, 9)


def test_offline_undo_stops_at_a_correction(table_at):
    table = cut_off(table_at(HORN, FARM, Correct(0, 1, (Play("8F", "CORN"),)), PASTE)).press("Undo")
    expect(banner(table)).to_be_visible()
    expect(table.press("Undo").notice).to_contain_text("needs the server")
    reconnect(table).expect_scores(12, 9)


def test_a_turn_undone_before_its_refusal_takes_its_undo_with_it(table_at):
    table = cut_off(table_at(HORN, rules="family")).play("H6", "FXM").press("Undo").play("H6", "FAM")
    reconnect(table).expect_scores(14, 9)
    assert table.game()["seq"] == 2


def test_a_refused_exchange_waits_for_a_person_and_the_next_turn_keeps_its_seat(table_at):
    table = cut_off(table_at(HORN, TilesLeft(2, (7, 7)))).press("Exchange").press("5").square("H6").keys("FAM")
    expect(reconnect(table).page.locator(".dialog")).to_contain_text("Ben: Exchanged 5")
    expect(table.press("Drop").notice).to_contain_text("It is Ben's turn, not Ann's")


def test_mending_never_overwrites_another_waiting_turn(table_at):
    table = reconnect(cut_off(table_at(rules="family")).play("F8", "HORX").play("H6", "FAM"))
    expect(table.page.locator(".dialog")).to_be_visible()
    banner(table.press("Mend")).tap()
    table.page.get_by_role("button", name="Drop", exact=True).first.tap()
    expect(table.page.locator(".dialog li")).to_contain_text(["Ben: H6 FARM"])
    expect(table.press("Close").page.locator(".tile.draft")).to_have_count(0)


def test_a_turn_set_aside_for_a_correction_stays_with_its_seat(table_at, api):
    table = table_at(HORN).square("H6").keys("FAM").turn(0)
    api.record(table.game(), Pass())
    expect(table.expect_turns(2).press("Cancel").notice).to_contain_text("It is Ann's turn, not Ben's")


def test_a_second_tab_leaves_what_is_typed_in_the_first(table_at, api):
    table = table_at()
    other = table.page.context.new_page()
    other.goto(table.page.url)
    table.square("F8").keys("HO")
    Table(other).press("Unseen").press("Close")
    table.page.reload()
    table.keys("RN").commit().expect_scores(14, 0)


@pytest.mark.parametrize("later_entries", [0, 12])
def test_a_stored_entry_that_a_killed_browser_still_has_waiting_does_not_hide_the_ending(table_at, api, later_entries):
    table = cut_off(table_at(HORN, FARM, rules="classic")).press("Pass")
    kept = table.page.evaluate("JSON.stringify(localStorage)")
    game = reconnect(table).expect_stored(3)
    game = api.record(game, *[Adjust(0, 1, "Found")] * later_entries)
    while game["status"] == "playing":
        game = api.record(game, Pass())
    table.page.goto("/about")
    table.page.evaluate("(kept) => Object.assign(localStorage, JSON.parse(kept))", kept)
    table.page.goto(f"/games/{game['id']}")
    expect(table.button).to_have_text("Ann: touch 7 tiles")
    assert table.game()["seq"] == game["seq"]

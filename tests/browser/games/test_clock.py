"""The clock on the screen: the same on every device, and running on when the Wi-Fi drops."""

import re

from playwright.sync_api import expect

from scorekeeper.game import Finish
from tests.browser.driving import PHONE, Table, cut_off, reconnect, reload_cut_off
from tests.helpers.games import FIVE_TURNS

HORN, *_ = FIVE_TURNS


def faces(table):
    return table.page.locator("[data-clock]")


def clock_of(api, table):
    return api.get(f"/api/games/{table.game()['id']}/clock").json["clock"]


def set_clock(table, minutes, seconds):
    """Puts the first seat so far over its time."""
    table.open_form("Set the clock")
    table.page.get_by_label("Whose time").select_option("0")
    table.page.get_by_label("Minutes").fill(str(minutes))
    table.page.get_by_label("Seconds", exact=True).fill(str(seconds))
    table.page.get_by_label("That much over time").check()
    return table.press("Set the time left")


def test_a_reload_a_second_device_and_a_viewer_agree_and_the_other_device_charges_the_overtime(table_at, api, device):
    first = set_clock(table_at(rules="wespa"), 2, 30)
    expect(faces(first)).to_have_text(["−2:30", "25:00"])
    game = first.game()["id"]
    second = Table(device(key=api.link("table", game=game).key, size=PHONE))
    second.page.clock.set_system_time("2001-01-01T12:00:00")
    viewer = Table(device(f"/games/{game}", key=api.link("viewer").key))
    for table in (first, second, viewer):
        table.page.reload()
        expect(faces(table)).to_have_text(["−2:30", "25:00"])
    second.press("More").press("End the game now").commit()
    first.expect_scores(-30, 0).press("Undo").expect_scores(0, 0)
    assert first.game()["status"] == "playing"


def test_a_pause_on_one_device_stops_the_other(table_at, device):
    first = table_at(rules="wespa").press("Start clock")
    Table(device(f"/games/{first.game()['id']}")).press("Pause")
    expect(first.page.locator("[data-do=clock]")).to_have_text("Resume")


def test_the_clock_runs_on_without_wifi_and_the_server_then_agrees(table_at, api):
    table = table_at(rules="wespa")
    table.page.clock.install()
    reload_cut_off(cut_off(table))
    table.press("Start clock").page.clock.fast_forward("05:00")
    table.play("F8", "HORN").page.clock.fast_forward("02:00")
    table.press("Pause").page.clock.fast_forward("10:00")
    expect(faces(table)).to_have_text([re.compile("19:[2-5]|20:00"), re.compile("22:[2-5]|23:00")])
    shown = faces(table).all_inner_texts()
    reconnect(table).expect_stored(1)
    on_screen = [60 * int(face[:2]) + int(face[3:]) for face in shown]
    clock = clock_of(api, table)
    assert clock["paused"]
    assert all(abs(left / 1000 - seen) < 5 for left, seen in zip(clock["left_ms"], on_screen, strict=True))


def test_an_undo_and_a_redo_without_wifi_leave_the_time_with_whoever_used_it(table_at, api):
    table = table_at(rules="wespa")
    table.page.clock.install()
    reload_cut_off(cut_off(table))
    table.press("Start clock").play("F8", "HORN").play("H6", "FAM").page.clock.fast_forward("05:00")
    reconnect(table.press("Undo").press("Redo").press("Pause")).expect_stored(4)
    ann, ben = (left / 60_000 for left in clock_of(api, table)["left_ms"])
    assert (round(ann), round(ben)) == (20, 25)


def test_a_reload_during_a_challenges_question_starts_the_clock_again(table_at):
    table = table_at(HORN, rules="wespa", word_list=None).press("Start clock").press("Challenge")
    expect(table.page.locator("[data-do=clock]")).to_have_text("Resume")
    table.page.reload()
    expect(table.page.locator("[data-do=clock]")).to_have_text("Pause")


def test_a_device_that_wakes_asks_the_server_for_the_time(table_at):
    table = table_at(rules="wespa")
    table.page.clock.install()
    table.page.reload()
    with table.page.expect_response("**/clock"):
        table.press("Start clock")
    table.page.clock.fast_forward("20:00")
    expect(faces(table).first).to_have_text(re.compile("^24:"))


def test_the_forfeit_is_offered_from_the_limit_and_one_undo_lifts_it(table_at):
    table = set_clock(table_at(HORN, rules="wespa"), 9, 59)
    expect(faces(table).first).to_have_text("−9:59")
    expect(table.page.locator(".forfeit")).to_be_hidden()
    set_clock(table, 11, 0).press("11:00 over: forfeit Ann").press("Record the forfeit")
    expect(table.page.locator(".result")).to_contain_text("Ann lost on time, 11:00 over.")
    assert table.press("Undo").expect_stored(3)["status"] == "playing"


def test_the_clock_stops_while_a_challenge_is_chosen_and_is_put_away_at_the_finish(table_at, api):
    table = table_at(HORN, rules="wespa", word_list=None).press("Start clock").press("Challenge")
    expect(table.page.locator("[data-do=clock]")).to_have_text("Resume")
    table.press("Acceptable").expect_stored(2)
    assert not clock_of(api, table)["paused"]
    api.record(table.game(), Finish(confirmed=True))
    expect(table.page.locator("[data-do=clock]")).to_be_hidden()

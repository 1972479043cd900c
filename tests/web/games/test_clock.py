"""One clock for the game: every device reads the same, and whoever finishes the game charges its overtime."""

import uuid
from types import SimpleNamespace

import pytest

from scorekeeper.game import Challenge, Finish, Overtime, Pass, Play, Redo, Resign, TilesLeft, Undo
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.store.club import closing as club_closing
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.games import clocks
from scorekeeper.store.games.loading import last_entry_id_of
from tests.helpers.full_installation import DIRECTOR
from tests.helpers.games import FIVE_TURNS

HORN, FARM, *_ = FIVE_TURNS
FINISH = Finish(confirmed=True)
TIME = 25 * 60


@pytest.fixture
def wait(monkeypatch):
    """Lets so many seconds pass on the server."""
    now = SimpleNamespace(time=lambda: 1_800_000_000.0)
    monkeypatch.setattr(clocks, "time", now)

    def pass_time(seconds):
        then = now.time()
        now.time = lambda: then + seconds

    return pass_time


def press(api, game, kind, **more):
    reply = api.post(f"/api/games/{game['id']}/clock", {"request_id": uuid.uuid4().hex, "kind": kind, **more})
    assert reply.status_code == 200, reply.json
    return game


def left(api, game):
    return [each / 1000 for each in api.get(f"/api/games/{game['id']}/clock").json["clock"]["left_ms"]]


@pytest.fixture
def game(api, wait):
    """A tournament game whose clock has just been started."""
    return press(api, api.new_game(rules="wespa"), "start")


def test_the_clock_follows_the_turns_and_every_link_reads_the_same(api, game, wait):
    wait(60)
    game = api.record(game, HORN)
    wait(10)
    press(api, game, "pause")
    wait(500)
    press(api, game, "start")
    wait(5)
    for device in (api, api.link("table", game=game["id"]), api.link("viewer")):
        assert left(device, game) == [TIME - 60, TIME - 15]
    assert api.game(game)["seq"] == 1


def test_a_clock_started_in_the_middle_runs_for_the_seat_to_move(api, wait):
    game = press(api, api.new_game(HORN, rules="wespa"), "start")
    wait(30)
    assert left(api, game) == [TIME, TIME - 30]


def test_a_poll_hears_of_a_pause(api, game):
    path = f"/api/games/{game['id']}/screen"
    unchanged = {"If-None-Match": f'"{api.get(path).json["tag"]}"'}
    assert api.get(path, **unchanged).status_code == 304
    press(api, game, "pause")
    assert api.get(path, **unchanged).json["clock"]["paused"] is True


def test_what_was_done_while_cut_off_counts_from_when_it_was_done(api, game, wait):
    wait(300)
    press(api, game, "pause", age_ms=200_000)
    press(api, game, "start", age_ms=150_000)
    for seq, (action, age) in enumerate([(HORN, 260), (FARM, 100)]):
        entry = {"request_id": str(seq), "base_seq": seq, "action": entry_to_json(action), "age_ms": 1000 * age}
        assert api.post(f"/api/games/{game['id']}/entries", entry).status_code == 201
    assert left(api, game) == [TIME - 40 - 100, TIME - 60 - 50]


def test_a_press_sent_twice_counts_once(api, game, wait):
    press(api, game, "pause", request_id="once")
    press(api, game, "start")
    wait(20)
    press(api, game, "pause", request_id="once")
    wait(20)
    assert left(api, game) == [TIME - 40, TIME]


def test_overtime_recorded_early_is_charged_in_full_at_the_finish(api, game, wait):
    wait(TIME + 30)
    game = api.record(game, Overtime(0, 30))
    wait(181)
    assert api.record(game, FINISH)["scores"] == [-40, 0]


@pytest.mark.parametrize(("ending", "scores"), [(FINISH, [-30, 0]), (Resign(0), [-80, 0])])
def test_another_device_that_finishes_the_game_charges_the_overtime(api, game, wait, ending, scores):
    wait(TIME + 150)
    finished = api.link("table", game=game["id"]).record(game, ending)
    assert finished["actions"][-1] == {"type": "overtime", "seat": 0, "seconds": 150}
    assert finished["scores"] == scores


def test_one_undo_takes_back_the_finish_with_both_seats_overtime(api, pages, game, wait):
    wait(TIME + 61)
    game = api.record(game, HORN)
    wait(TIME + 1)
    finished = api.send(game, FINISH, "the-finish").json
    assert (finished["scores"], finished["seq"]) == ([-6, -10], 2)
    assert api.send(game, FINISH, "the-finish").status_code == 200
    history = pages.open(f"/games/{game['id']}/history").text
    assert "Game finished; Ann: Overtime 1:01; Ben: Overtime 0:01" in history
    undone = api.record(finished, Undo())
    assert (undone["status"], undone["actions"]) == ("playing", game["actions"])
    assert api.record(undone, Redo())["scores"] == [-6, -10]


def test_a_larger_figure_recorded_by_hand_stands_and_a_smaller_one_after_the_finish_does(api, game, wait):
    wait(TIME + 30)
    game = api.record(game, Overtime(0, 130), FINISH)
    assert game["scores"] == [-30, 0]
    assert api.record(game, Overtime(0, 0))["scores"] == [0, 0]


def test_the_clock_stops_when_a_seat_goes_out_and_runs_again_if_the_play_comes_off(api, game, wait):
    game = api.record(game, HORN, TilesLeft(0, (7, 3)), Play("H6", "FXRM"))
    wait(600)
    game = api.record(game, Challenge(0))
    wait(7)
    assert left(api, game) == [TIME - 7, TIME]


def test_the_plain_page_offers_the_forfeit_and_the_winners_own_overtime_counts(api, pages, game, wait):
    wait(TIME + 10)
    game = api.record(game, HORN)
    wait(TIME + 599)
    assert "forfeit" not in pages.open(f"/games/{game['id']}?plain=1").html.select_one(".desk").get_text()
    wait(61)
    assert "Ben is 11:00 over time" in pages.open("?plain=1").text
    assert "Ben lost on time, 11:00 over" in pages.press("Record the forfeit").text
    assert api.game(game)["scores"] == [104, 0]


def test_the_plain_page_starts_pauses_and_sets_the_clock(api, pages, wait):
    game = api.new_game(rules="wespa")
    pages.open(f"/games/{game['id']}?plain=1").press("Start the clock")
    for _ in range(2):
        wait(15)
        pages.press("Pause the clock")
        wait(100)
        pages.press("Resume the clock")
    pages.press("Set the time left", seat="1", minutes="1", seconds="5", over="y")
    assert "Time left: Ann 24:30, Ben −1:05." in pages.text


def test_a_pause_that_arrives_after_the_finish_is_offered_in_place_of_the_forfeit(api, pages, game, wait):
    wait(TIME + 900)
    game = press(api, api.record(game, FINISH), "pause", age_ms=1000 * TIME)
    assert "The clock has Ann 0:00 over, but 15:00 is recorded." in pages.open(f"/games/{game['id']}").text
    assert "The clock has" not in pages.press("Go by the clock").text
    assert api.game(game)["scores"] == [0, 0]


def test_overtime_run_up_between_an_undo_and_its_redo_is_offered(api, pages, game, wait):
    game = api.record(game, FINISH, Undo())
    wait(TIME + 150)
    pages.open(f"/games/{api.record(game, Redo())['id']}").press("Go by the clock")
    assert api.game(game)["scores"] == [-30, 0]


@pytest.mark.parametrize(("put_right", "scores"), [(False, [4, 0]), (True, [14, 0])])
def test_closing_the_night_stops_a_clock_that_was_left_running_at_its_last_change(app, api, wait, put_right, scores):
    with app.app_context():
        club_nights.open_night()
    game = press(api, api.new_game(rules="wespa"), "start")
    wait(TIME + 5)
    game = api.record(game, HORN)
    wait(10)
    if put_right:
        press(api, game, "set", seat=0, seconds=600)
    wait(7200)
    with app.app_context():
        [table] = club_nights.tonight().tables
        club_closing.close_night({table.id: "end"}, {table.id: last_entry_id_of(game["id"])}, DIRECTOR)
    assert api.game(game)["scores"] == scores


def test_putting_the_servers_clock_back_gives_nobody_time(api, game, wait):
    wait(100)
    game = api.record(game, HORN)
    wait(-3600)
    assert left(api, api.record(game, Pass())) == [TIME - 100, TIME]


@pytest.mark.parametrize(
    ("rules", "body"),
    [("classic", {"kind": "start"}), ("wespa", {"kind": "turn"}), ("wespa", {"kind": "set", "seat": 2, "seconds": 1})],
)
def test_a_change_that_makes_no_sense_is_refused(api, rules, body):
    assert (
        api.post(f"/api/games/{api.new_game(rules=rules)['id']}/clock", body | {"request_id": "1"}).status_code == 400
    )


def test_a_clock_that_is_full_can_be_stopped_for_good_and_its_game_finished(api, game, wait, monkeypatch):
    monkeypatch.setattr(clocks, "MAX_CHANGES", 4)
    wait(10)
    press(api, press(api, game, "pause"), "start")
    wait(20)
    press(api, game, "pause", age_ms=25_000)  # It was made before the last start, and stops the clock even so.
    version = api.get(f"/api/games/{game['id']}/screen").json["tag"]
    wait(2 * TIME)
    assert left(api, press(api, game, "pause")) == [TIME - 10, TIME]
    assert api.get(f"/api/games/{game['id']}/screen").json["tag"] == version
    refused = api.post(f"/api/games/{game['id']}/clock", {"request_id": "again", "kind": "start"})
    assert (refused.status_code, "paused but not started or set" in refused.json["error"]["message"]) == (400, True)
    assert api.record(game, HORN, FINISH, Overtime(0, 30))["scores"] == [4, 0]

"""What each kind of request does while years of the club's figures are outdated."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.core import priority
from scorekeeper.core.errors import StorageError
from scorekeeper.game.actions import Finish, Pass, Points
from scorekeeper.store.club import catching_up, records
from scorekeeper.store.club.ratings import working_out
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.web.common.heavy_work import SPARE_THREAD
from tests.helpers.club import hand_in

PAGES = ("/club/ladder?season=all", "/club/ratings", "/club/records", "/club/tonight", "/club/nights/2024-01-02")


@pytest.fixture(autouse=True)
def background(app, store, monkeypatch):
    """The work that was left for another thread, in a club that is far behind. None of it has begun."""
    monkeypatch.setattr(catching_up, "FEW_ROWS", 6)
    waiting = []
    app.extensions["edition"] = replace(app.extensions["edition"], run_long_work=waiting.append)
    save_options(RatingOptions(CLUB_SYSTEMS["points"]))
    for month in "1234":
        hand_in(f"2024-0{month}-02", Ann=400, Ben=300)
    return waiting


def ratings(api):
    return {each["name"]: each["rating"] for each in api.get("/api/ladder").json["players"]}


def test_pages_show_the_progress_of_one_piece_of_work_and_then_themselves(api, background):
    for reply in map(api.get, PAGES):
        assert (reply.status_code, reply.headers["Refresh"], "<progress" in reply.text) == (202, "2", True)
    assert len(background) == 1
    background.pop()()
    assert [api.get(path).status_code for path in PAGES] == [200] * len(PAGES)
    assert background == []


def test_the_page_shows_how_far_the_work_is(api, background, monkeypatch):
    shown = []

    def look_partway(on_progress):
        on_progress(0.5)
        shown.append(api.get("/club/ratings").text)

    api.get("/club/ratings")
    monkeypatch.setattr(catching_up, "rate_outdated_days", look_partway)
    background.pop()()
    assert ": 40%" in shown[0]


def test_a_program_and_a_file_wait_for_the_right_figures(api, background):
    api.get("/club/ratings")
    waited_for = ratings(api)
    assert waited_for["Ann"] > CLUB_SYSTEMS["points"].start > waited_for["Ben"]
    save_options(RatingOptions(CLUB_SYSTEMS["absp"]))
    save_options(RatingOptions(CLUB_SYSTEMS["points"]))
    assert f",{waited_for['Ann']}" in api.get("/club/ladder.csv?season=all").text
    background.pop()()
    assert ratings(api) == waited_for


def test_a_change_leaves_long_work_to_the_background_and_its_message_is_not_lost(pages, background):
    pages.open("/club/ratings/options").press("Save", system="naspa")
    assert (pages.status, len(background), catching_up.is_far_behind()) == (202, 1, True)
    background.pop()()
    assert "Saved." in pages.open("/club/ratings").text
    assert pages.status == 200


def test_a_page_shows_the_fault_that_stopped_the_work(api, background, monkeypatch):
    def full_disk():
        raise StorageError("The disk is full.")

    api.get("/club/ratings")
    monkeypatch.setattr(working_out, "writing", full_disk)
    background.pop()()
    assert api.get("/club/ratings").status_code == 503


def test_finishing_a_club_game_works_nothing_out(api, background, monkeypatch):
    monkeypatch.setattr(working_out, "_Rater", None)
    monkeypatch.setattr(records, "_summary", None)
    game = api.new_game(Points(20), Pass(), Finish(confirmed=True))
    assert game["status"] == "finished"
    assert "20" in api.get("/games.csv").text.splitlines()[1].split(",counts,")[0].split(",")
    assert (background, catching_up.is_far_behind()) == ([], True)


def test_the_records_are_found_at_the_lowest_priority_on_a_spare_thread(api, background, monkeypatch):
    catching_up.catch_up()
    spare, seen = [], []

    @contextmanager
    def spare_thread():
        spare.append(True)
        yield
        spare.pop()

    monkeypatch.setattr(records, "let_others_run", lambda: seen.append((priority.current_priority(), any(spare))))
    reply = api.client.get("/club/records", headers=api.headers, environ_overrides={SPARE_THREAD: spare_thread})
    assert (reply.status_code, set(seen)) == (200, {(priority.Priority.HEAVY, True)})

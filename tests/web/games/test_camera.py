"""The routes of the scoring screen's camera."""

import io

import pytest

from scorekeeper.core.priority import Priority, current_priority
from scorekeeper.game import Play, Points
from scorekeeper.game.camera import turns
from scorekeeper.game.equipment.board_rows import write_rows
from scorekeeper.game.equipment.catalogue import BOARDS
from scorekeeper.tablet.app import TABLET
from scorekeeper.web.app import build_app
from scorekeeper.web.common.edition import is_offered
from scorekeeper.web.common.heavy_work import BOARDS as BOARDS_QUEUE
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.seen_boards import photograph_of, seen_after

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS


def send_photo(api, game, picture):
    return api.post(f"/api/games/{game['id']}/photo", data={"photo": (io.BytesIO(picture), "board.jpg")})


def compare(api, game, board):
    return api.post(f"/api/games/{game['id']}/compare", {"board": write_rows(board, BOARDS["standard"])})


@pytest.mark.slow
def test_a_photograph_proposes_the_play_and_stores_nothing(api):
    game = api.new_game(HORN)
    turn = send_photo(api.link("table", game=game["id"]), game, photograph_of(HORN, FARM)).json["turn"]
    assert (turn["kind"], turn["at"]) == ("play", "H6")
    assert turn["tiles"] == [["H6", "F", "letter"], ["H7", "A", "letter"], ["H9", "M", "letter"]]
    assert api.game(game) == game


@pytest.mark.slow
def test_a_photograph_keeps_its_place_in_the_queue_to_the_end_and_waits_for_no_viewer(api, monkeypatch):
    noted, propose = [], turns.propose

    def noting(*arguments):
        noted.append((current_priority(), BOARDS_QUEUE.working.locked()))
        return propose(*arguments)

    monkeypatch.setattr(turns, "propose", noting)
    assert send_photo(api, api.new_game(HORN), photograph_of(HORN, FARM)).status_code == 200
    assert noted == [(Priority.PAGE, True)]


@pytest.mark.slow
def test_no_reply_depends_on_the_word_list(api):
    phony, seen = photograph_of(HORN, Play("H6", "FXRM")), seen_after(Play("8F", "HQRN"), FARM)
    listed = api.new_game(HORN, options={"challenge": "void"})
    unlisted = api.new_game(HORN, word_list=None)
    assert send_photo(api, listed, phony).json == send_photo(api, unlisted, phony).json
    for board in (seen, seen_after(HORN, Play("H6", "FXRM"))):
        reply = compare(api, listed, board).json
        assert reply == compare(api, unlisted, board).json
        assert reply["plays"] or reply["corrections"]


def test_a_comparison_gives_each_play_that_could_be_next_with_its_score(api):
    game = api.new_game(HORN, FARM, PASTE)
    reply = compare(api, game, seen_after(HORN, FARM, PASTE, Play("9H", "MOb"), BIT)).json
    assert (reply["plays_left"], reply["corrections"]) == (2, [])
    assert sorted((play["at"], play["points"]) for play in reply["plays"]) == [("11E", 16), ("9H", 10)]


def test_a_game_by_points_has_no_board_to_compare(api):
    game = api.new_game(Points(20))
    for reply in (send_photo(api, game, b"picture"), compare(api, game, {})):
        assert (reply.status_code, reply.json["error"]["code"]) == (422, "board-unknown")


@pytest.mark.parametrize(
    ("board", "named"),
    [(None, "'board'"), (["."] * 3, "3 rows"), (["." * 14] * 15, "14 squares"), (["Ж" + "." * 14] * 15, "A1")],
)
def test_a_board_that_cannot_be_read_is_refused_with_the_cause(api, board, named):
    reply = api.post(f"/api/games/{api.new_game()['id']}/compare", {"board": board})
    assert (reply.status_code, named in reply.json["error"]["message"]) == (400, True)


def test_a_file_that_is_no_picture_is_refused(api):
    assert send_photo(api, api.new_game(), b"8F HORN").status_code == 400


@pytest.mark.slow
def test_a_board_full_of_tiles_has_no_explanation(api):
    full = api.post(f"/api/games/{api.new_game(*FIVE_TURNS)['id']}/compare", {"board": ["E" * 15] * 15})
    assert (full.json["plays"], full.json["corrections"]) == ([], [])


def test_without_the_extra_the_camera_is_not_offered(pages, api, open_app, new_home, monkeypatch):
    controls = "[data-do=camera], [data-do=check], [capture]"
    assert len(pages.open(f"/games/{api.new_game()['id']}").html.select(controls)) == 3
    monkeypatch.setattr("scorekeeper.web.app.can_read_photos", lambda: False)
    without = open_app(new_home("sqlite"))
    game = Api(without).new_game(HORN)
    assert Pages(without).open(f"/games/{game['id']}").html.select(controls) == []
    assert compare(Api(without), game, {}).status_code == 404


def test_the_tablet_edition_has_no_camera(tmp_path):
    with build_app(tmp_path, TABLET).app_context():
        assert [is_offered(name) for name in ("camera.photo", "camera.compare", "game.page")] == [False, False, True]

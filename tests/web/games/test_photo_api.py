from io import BytesIO

import pytest

from scorekeeper.game.equipment.board_rows import write_rows
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.photo import MAX_PHOTO_BYTES
from tests.helpers.clients import Api
from tests.helpers.drawn_boards import jpeg, photograph, picture_and_corners
from tests.photo.boards import ENGLISH, STANDARD, as_seen, board_after

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def drawn():
    return picture_and_corners(board_after(4), ENGLISH, STANDARD)


def read(api, photo, **fields):
    return api.post("/api/read-board", data={"photo": (BytesIO(photo), "board.jpg"), **fields})


def rows(board):
    return write_rows(board, STANDARD)


def test_a_photograph_gives_its_board(api, drawn):
    reply = read(api, jpeg(drawn[0]))
    assert reply.json == {"board": rows(as_seen(board_after(4))), "doubtful": [], "sure": True}
    assert reply.json["board"][11] == ".........?....."


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_with_the_board_before_it_gives_one_play_more(api, drawn, line_end):
    before = line_end.join(rows(board_after(3))) + line_end
    assert read(api, jpeg(drawn[0]), before=before).json["board"] == rows(as_seen(board_after(4)))


def test_with_nothing_new_it_gives_the_board_before(api, drawn):
    before = rows(board_after(4))
    assert read(api, jpeg(drawn[0]), before="\n".join(before)).json == {"board": before, "doubtful": [], "sure": True}


def test_two_plays_more_are_not_sure(api, drawn):
    reply = read(api, jpeg(drawn[0]), before="\n".join(rows(board_after(2)))).json
    assert not reply["sure"]
    assert "J15" in reply["doubtful"]


def test_a_tile_of_several_letters_is_in_brackets(api):
    board = {(7, 6 + step): Tile(letter) for step, letter in enumerate(["CH", "A", "P", "A"])}
    reply = read(api, photograph(board, TILE_SETS["spanish"], STANDARD), tiles="spanish")
    assert reply.json["board"][7] == "......[CH]APA....."


def test_touched_corners_are_used(api, drawn):
    corners = " ".join(f"{across:.3f},{down:.3f}" for across, down in drawn[1])
    assert read(api, jpeg(drawn[0]), corners=corners).json["board"] == rows(as_seen(board_after(4)))
    assert read(api, jpeg(drawn[0]), corners="0,0 0.1,0 0.1,1 0,1").status_code == 422


def test_half_a_board_is_no_board(api, drawn):
    reply = read(api, jpeg(drawn[0][:700]))
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "no-board")


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"tiles": "klingon"}, "tiles", "english"),
        ({"layout": "round"}, "layout", "standard"),
        ({"before": "..."}, "before", "has 1 row, and needs 15"),
        ({"before": "\n".join(["." * 15] * 14 + ["."])}, "before", "Row 15 of 'before' has 1 square"),
        ({"before": "\n".join(["Ñ" + "." * 14] * 15)}, "before", "A1: There is no 'Ñ'"),
        ({"before": "\n".join(["[" + "." * 14] * 15)}, "before", "Row 1 of 'before': Cannot read"),
        ({"corners": "0,0 1,1"}, "corners", "four pairs"),
        ({"corners": "0,0 1,0 1,1 nan,1"}, "corners", "four pairs"),
        ({}, "photo", "No picture was sent"),
    ],
)
def test_bad_fields_are_named(api, fields, field, cause):
    reply = read(api, b"", **fields)
    assert (reply.status_code, reply.json["error"]["field"]) == (400, field)
    assert cause in reply.json["error"]["message"]


def test_a_file_that_is_no_picture_or_too_large_is_refused(api):
    assert read(api, b"%PDF-1.4").json["error"]["code"] == "bad-file"
    assert read(api, bytes(MAX_PHOTO_BYTES + 1)).json["error"]["code"] == "too-large"


def test_a_scorer_may_ask_and_a_viewer_may_not(api, app, drawn):
    askers = (api.link("scorer"), api.link("viewer"), Api(app, None))
    assert [read(asker, jpeg(drawn[0])).status_code for asker in askers] == [200, 403, 401]

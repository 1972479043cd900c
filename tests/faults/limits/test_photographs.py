"""The limits of a photograph, of a rebuild, and of a check of the board."""

import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

from tests.helpers.drawn_boards import photograph
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.uploads import send_file


def read(server, content):
    return json.loads(send_file(server, "/api/read-board", "photo", content)[1])


@pytest.fixture(scope="module")
def board():
    game = record(*FIVE_TURNS)
    return photograph(game.state.board, game.setup.rules.tiles, game.setup.rules.board)


def enlarged(board, size, mode, kind, **more):
    Image.open(io.BytesIO(board)).convert(mode).resize(size, Image.Resampling.NEAREST).save(
        file := io.BytesIO(), kind, **more
    )
    return file.getvalue()


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG")])
def test_a_picture_of_64_million_pixels_is_read(server, board, mode, kind):
    assert read(server, enlarged(board, (8_000, 8_000), mode, kind))["board"][7] == ".....HORN......"


def test_a_picture_that_needs_more_memory_than_there_is_gets_a_plain_refusal(server):
    Image.new("RGB", (8_000, 8_000), "grey").save(file := io.BytesIO(), "WEBP", method=0)
    assert "memory" in read(server, file.getvalue())["error"]["message"]


def test_pictures_past_their_limits(server, board):
    assert "64 million pixels" in read(server, enlarged(board, (8_001, 8_000), "1", "PNG"))["error"]["message"]
    assert "board" in read(server, board.ljust(19_990_000, b"\0"))
    assert "20 MB" in read(server, board.ljust(20_000_001, b"\0"))["error"]["message"]


def test_reading_a_photograph_starts_no_thread_of_opencv_or_numpy(server, board):
    def threads():
        return len(list(Path(f"/proc/{server.process.pid}/task").iterdir()))

    read(server, b"")  # The server may make a spare thread for its first heavy work.
    before = threads()
    assert "board" in read(server, board)
    assert threads() <= before


def full_board(size):
    chance = random.Random(1)
    return ["".join(chance.choices("AE", k=size)) for _ in range(size)]


def test_the_hardest_rebuild_ends_and_one_turn_more_is_refused(server):
    def rebuild(turns):
        sheet = [{"score": 4 + turn % 20} for turn in range(turns)]
        body = {"rules": "classic", "options": {"board": "super"}, "board": full_board(21), "turns": sheet}
        return server.call("/api/rebuild", body)[1]["error"]

    assert rebuild(200)["code"] == "no-reading"
    assert "200" in rebuild(201)["message"]


def test_a_check_against_a_board_full_of_other_tiles_ends_with_no_offer(server):
    game = server.new_game()
    for play in FIVE_TURNS:
        game = server.send(game, {"type": "play", "at": play.at, "word": play.word})[1]
    status, reply = server.call(f"/api/games/{game['id']}/compare", {"board": full_board(15)})
    assert (status, reply["plays"], reply["corrections"]) == (200, [], [])

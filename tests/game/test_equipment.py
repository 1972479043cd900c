from collections import Counter

import pytest

from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS

TILES_AND_POINTS = {
    "english": (100, 187), "french": (102, 197), "german": (102, 202), "spanish": (100, 192),
    "catalan": (100, 189), "dutch": (102, 230), "italian": (120, 293), "polish": (100, 190),
    "norwegian": (100, 202), "swedish": (100, 194), "portuguese": (120, 204), "english-super": (200, 381),
}  # fmt: skip


def test_each_set_has_its_tiles_and_its_points():
    found = {
        name: (tiles.size, sum(letter.copies * letter.value for letter in tiles.letters))
        for name, tiles in TILE_SETS.items()
    }
    assert found == TILES_AND_POINTS


@pytest.mark.parametrize(
    ("name", "centre", "premiums"),
    [
        ("standard", "H8", {"3W": 8, "2W": 17, "3L": 12, "2L": 24}),
        ("super", "K11", {"4W": 4, "3W": 16, "2W": 41, "4L": 8, "3L": 20, "2L": 36}),
    ],
)
def test_each_board_has_its_premiums_and_is_symmetric(name, centre, premiums):
    board = BOARDS[name]
    labels = Counter(board.premium((row, column)).label for row in range(board.size) for column in range(board.size))
    del labels[""]
    assert labels == premiums
    assert (square_name(board.centre), board.premium(board.centre).label) == (centre, "2W")
    assert board.rows == board.rows[::-1] == tuple(map("".join, zip(*board.rows, strict=True)))


def test_the_middle_of_the_super_board_is_the_standard_board():
    assert tuple(row[3:18] for row in BOARDS["super"].rows[3:18]) == BOARDS["standard"].rows

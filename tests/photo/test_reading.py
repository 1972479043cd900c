"""The reader from end to end, on drawn boards."""

from itertools import product

import cv2
import numpy as np
import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.photo.network import LETTERS
from tests.helpers.drawn_boards import jpeg, photograph, picture_and_corners
from tests.photo.boards import ENGLISH, STANDARD, as_seen, board_after, look_at

pytestmark = pytest.mark.slow

BOARD = board_after(4)


@pytest.fixture(scope="module")
def drawn():
    return picture_and_corners(BOARD, ENGLISH, STANDARD)


def whole(picture, **more):
    return look_at(jpeg(picture), ENGLISH, STANDARD, **more).whole()


@pytest.mark.parametrize("seed", range(4))
def test_a_board_is_read_whatever_its_colours(seed):
    assert look_at(photograph(BOARD, ENGLISH, STANDARD, seed), ENGLISH, STANDARD).whole().board == as_seen(BOARD)


@pytest.mark.parametrize("seed", range(4))
def test_an_empty_board_is_surely_empty(seed):
    seen = look_at(photograph({}, ENGLISH, STANDARD, seed), ENGLISH, STANDARD).whole()
    assert (seen.board, seen.sure) == ({}, True)


@pytest.mark.parametrize("quarter_turns", [1, 2, 3])
def test_the_board_may_be_photographed_from_any_side(drawn, quarter_turns):
    assert whole(np.rot90(drawn[0], quarter_turns)).board == as_seen(BOARD)


def test_the_network_knows_every_letter_of_every_set():
    assert {letter for tiles in TILE_SETS.values() for letter in tiles.alphabet} == set(LETTERS)


@pytest.mark.parametrize("tiles", TILE_SETS.values(), ids=TILE_SETS)
def test_every_tile_of_a_set_is_read(tiles):
    faces = [Tile(letter) for letter in tiles.alphabet if tiles.counts[letter]]
    board = dict(zip(product(range(5, 10), range(4, 11)), faces, strict=False))
    assert look_at(photograph(board, tiles, STANDARD), tiles, STANDARD).whole().board == board


def test_the_super_board_is_read():
    tiles, layout = TILE_SETS["english-super"], BOARDS["super"]
    board = {(row + 3, column + 3): tile for (row, column), tile in BOARD.items()}
    assert look_at(photograph(board, tiles, layout), tiles, layout).whole().board == as_seen(board)


@pytest.mark.parametrize(
    "changes",
    [
        {"turned": {(7, 8), (5, 7), (9, 5)}},
        {"blank_mark": "emblem"},
        {"dimples": np.array([(-0.22, -0.33), (0.22, -0.33), (0, 0.33)]), "letter_size": np.array([0.4, 0.42])},
        {"colour": np.array([25, 25, 30]), "ink": np.full(3, 245)},
        {"lean": np.array([0.05, -0.25])},
    ],
    ids=["tiles lying sideways", "a picture on the blank", "dimples", "dark tiles", "thick tiles from low down"],
)
def test_unusual_tiles_are_read(changes):
    assert whole(picture_and_corners(BOARD, ENGLISH, STANDARD, **changes)[0]).board == as_seen(BOARD)


def test_a_phony_with_a_blank_is_proposed_as_it_lies(drawn):
    seen = look_at(jpeg(drawn[0]), ENGLISH, STANDARD, board_after(3)).one_play()
    assert (seen.board, seen.sure) == (as_seen(BOARD), True)
    assert seen.board[11, 9] == UNNAMED_BLANK


def test_the_record_says_which_way_up_a_board_is_when_its_tiles_lie_sideways():
    photo = photograph(board_after(3), ENGLISH, STANDARD, turned=set(board_after(3)))
    assert look_at(photo, ENGLISH, STANDARD, board_after(3)).whole().board.keys() == board_after(3).keys()


def test_a_wrong_letter_in_the_record_is_seen(drawn):
    assert whole(drawn[0], record=BOARD | {(7, 5): Tile("B")}).board == BOARD


def test_corners_may_be_touched_roughly_and_in_any_order(drawn):
    picture, corners = drawn
    touched = corners[[2, 0, 3, 1]] + [[0.02, -0.015], [-0.02, 0.02], [0.015, 0.02], [0.02, 0.01]]
    assert whole(picture, corners=touched.tolist()).board == as_seen(BOARD)


def test_touched_corners_serve_when_no_square_can_be_found(drawn, monkeypatch):
    monkeypatch.setattr("scorekeeper.photo.grid.finding.find_lattices", lambda blobs: [])
    assert whole(drawn[0], corners=(drawn[1] + 0.005).tolist()).board == as_seen(BOARD)


def chessboard(picture):
    return np.kron(np.indices((22, 24)).sum(axis=0) % 2, np.ones((50, 50)))[..., None].repeat(3, 2).astype("u1") * 220


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 7.5), "too blurred|No board was found"),
        (lambda picture: picture // 14, "too dark"),
        (lambda picture: picture[:, 300:], "outside the picture"),
        (lambda picture: picture[:800], "outside the picture"),
        (lambda picture: picture[:1], "too small"),
        (lambda picture: np.full_like(picture, 200), "touch the four corners"),
        (lambda picture: np.random.default_rng(0).permutation(picture, axis=1)[::-1], "touch the four corners"),
        (chessboard, "touch the four corners"),
    ],
    ids=["blurred", "dark", "left cut off", "foot cut off", "tiny", "a wall", "stripes", "other squares"],
)
def test_a_picture_that_cannot_be_read_asks_for_another(drawn, spoil, advice):
    with pytest.raises(RuleError, match=advice) as refusal:
        whole(spoil(drawn[0]))
    assert refusal.value.code == "no-board"


def test_touched_corners_do_not_make_a_blurred_picture_readable(drawn):
    with pytest.raises(RuleError, match="too blurred"):
        whole(cv2.GaussianBlur(drawn[0], (0, 0), 9), corners=drawn[1].tolist())


@pytest.mark.parametrize(
    "corners", [[(0.5, 0.5)] * 4, [(0, 0), (0.3, 0.3), (0.6, 0.6), (1, 1)], [(0, 0), (0.14, 0), (0.14, 0.3), (0, 0.3)]]
)
def test_corners_round_no_board_are_refused(drawn, corners):
    with pytest.raises(RuleError, match="within those corners"):
        whole(drawn[0], corners=corners)

"""Typing the final board as words, and what it leaves of the set."""

import pytest

from scorekeeper.game import RuleError
from scorekeeper.game.desk.ending import likely_racks
from scorekeeper.game.desk.figures import read_sheets
from scorekeeper.game.desk.final_board import lay_words, read_board
from scorekeeper.game.desk.papers import Papers, TypedBoard
from scorekeeper.game.equipment.tiles import BLANK, Tile
from scorekeeper.game.rules import Rules
from scorekeeper.wording.desk import surplus_notes
from tests.helpers.desk import sheet_of
from tests.helpers.games import record


def laid(words, tiles="english", **squares):
    return lay_words(Rules().with_options({"tiles": tiles}), TypedBoard(squares, words=words))


@pytest.mark.parametrize(
    ("line", "letters"),
    [("8H horn", "HORN"), ("Horn 8h", "HORN"), ("8H HoRN", "HoRN"), ("8H H(O)RN", "HoRN"), ("8h h(o)rn", "HoRN")],
)
def test_a_blank_is_told_from_a_keyboards_small_letters(line, letters):
    assert "".join(laid(line).board.squares.values()) == letters


def test_a_tile_of_several_letters_takes_one_square():
    assert list(laid("8H chapa", "spanish").board.squares.values()) == ["CH", "A", "P", "A"]


def test_a_blank_is_marked_in_either_of_its_words_and_a_word_names_a_photographs_blank():
    assert [laid(words).board.squares["H8"] for words in ("8H aT, H8 AX", "H8 AX, 8H aT")] == ["a", "a"]
    assert laid("8H AT", H8="?").board.squares["H8"] == "a"


@pytest.mark.parametrize(
    ("line", "fault"),
    [("8M HORN", "runs off the board"), ("HORN", "Type the square"), ("88 HORN", "Cannot read"), ("8H H?RN", "blank")],
)
def test_a_word_that_cannot_be_laid_is_left_with_its_fault(line, fault):
    board, [said] = laid(f"1A AT\n\n{line}")
    assert (board.words, list(board.squares), fault in said) == (line, ["A1", "B1"], True)


def test_a_square_that_holds_no_tile_of_the_set_is_named():
    with pytest.raises(RuleError, match="I8: There is no '7'") as refusal:
        read_board(Rules(), TypedBoard({"H8": "A", "I8": "7"}))
    assert refusal.value.squares == ("I8",)


def test_a_blank_that_was_typed_as_a_tile_shows_as_one_too_many():
    board = read_board(Rules(), laid("8H JAZZ").board)
    assert surplus_notes(Rules().tiles, board) == [
        "The set has 1 Z tile, and the board has 2: J8 and K8. Is one a blank, or another letter?"
    ]


@pytest.mark.parametrize(
    ("scores", "racks"), [([9, 9, 9], {0: "", 1: "YZ??"}), ([9, 9], {1: "", 0: "YZ??"}), ([9, 0], {})]
)
def test_when_one_of_two_went_out_the_other_holds_what_the_board_lacks(scores, racks):
    setup = record().setup
    faces = [face for face in setup.rules.tiles.counts.elements() if face != BLANK][:-2]
    board = {divmod(at, 15): Tile(face) for at, face in enumerate(faces)}
    papers = Papers(sheets=(sheet_of(score=scores), ()))
    assert likely_racks(setup, papers, board, read_sheets(setup, papers)) == racks

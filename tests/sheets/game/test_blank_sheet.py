"""The sheet for a pencil."""

from collections import Counter
from itertools import pairwise

import pytest
from reportlab.lib.units import mm

from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.sheets.game.blank_sheet import blank_sheet
from scorekeeper.sheets.layout.pen import PAPERS
from tests.helpers.pdf import tidy

ENGLISH = TILE_SETS["english"]


@pytest.mark.slow
@pytest.mark.parametrize("size", PAPERS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_one_page_with_a_place_for_everything(seats, size):
    paper = tidy(blank_sheet(seats=seats, tile_set=ENGLISH, paper=size))
    (page,) = paper.pages
    assert (page.width, page.height) == pytest.approx(PAPERS[size], abs=0.01)
    for label in ("Date", "Round", "Table", "Winner", "Spread"):
        assert paper.count(label) == 1
    for label in ("Name", "Starts", "Subtotal", "Unplayed", "Tiles gained", "Overtime", "Final score", "Signature"):
        assert paper.count(label) == seats
    tops = [paper.find(str(row))[0]["top"] for row in range(1, 23)]
    assert [lower - upper for upper, lower in pairwise(tops)] == pytest.approx([7.5 * mm] * 21, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("tile_set", TILE_SETS.values(), ids=TILE_SETS)
def test_every_tile_is_there_to_cross_off_with_a_box_for_each_blank(tile_set):
    paper = tidy(blank_sheet(seats=4, tile_set=tile_set))
    assert len(paper.pages) == 1
    top, bottom = paper.find("Final")[0]["bottom"], paper.find("Winner")[0]["top"]
    tiles = Counter(word["text"] for word in paper.words[0] if top < word["top"] < bottom)
    assert tiles == Counter({each.letter: each.copies for each in tile_set.letters}) + Counter(["Blanks"])
    assert sum(not curve["fill"] for curve in paper.curves[0]) == tile_set.blanks


@pytest.mark.parametrize(("board", "corner", "lettered"), [("standard", "3W", 60), ("super", "4W", 124)])
def test_the_board_goes_on_the_back(board, corner, lettered):
    paper = tidy(blank_sheet(seats=2, tile_set=ENGLISH, board=BOARDS[board]))
    assert [corner in text for text in paper.page_texts] == [False, True]
    squares = paper.board(BOARDS[board].size)
    assert (squares["A1"], len(squares)) == (corner, lettered)


@pytest.mark.parametrize("seats", [1, 5])
def test_other_numbers_of_seats_are_refused(seats):
    with pytest.raises(ValueError, match="two to four seats"):
        blank_sheet(seats=seats, tile_set=ENGLISH)

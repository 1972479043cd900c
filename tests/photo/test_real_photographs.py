import pytest

from scorekeeper.game.equipment.board_rows import read_rows, write_rows
from scorekeeper.game.equipment.catalogue import TILE_SETS
from tests.helpers.paths import SHARED, needs_shared
from tests.helpers.real_photographs import as_labelled, labelled_photographs
from tests.photo.boards import STANDARD, look_at


@needs_shared
@pytest.mark.slow
def test_a_sample_of_real_photographs_meets_the_targets():
    boards, turns = [], []
    for photo in labelled_photographs(SHARED / "photos")[::6]:
        tiles, truth = TILE_SETS[photo.tiles], "".join(photo.board)
        seen = look_at(photo.file.read_bytes(), tiles, STANDARD).whole()
        boards.append(as_labelled(write_rows(seen.board, STANDARD)) == truth)
        for before in photo.before[:1]:
            seen = look_at(photo.file.read_bytes(), tiles, STANDARD, read_rows(before, tiles, STANDARD)).one_play()
            turns.append((as_labelled(write_rows(seen.board, STANDARD)) == truth, seen.sure))
    assert sum(boards) >= 0.75 * len(boards)
    assert turns.count((True, True)) >= 0.8 * len(turns)
    assert (False, True) not in turns

"""Boards as a photograph shows them, for the tests of the scoring screen's camera."""

from scorekeeper.game.equipment.board import read_position
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import read_word
from tests.helpers.games import record


def square(name):
    return read_position(name)[0]


def seen_after(*actions, changed=None, **set_up):
    """The real board after these actions, whose blanks show no letter. `changed` puts a tile, or ".", on a square."""
    board = record(*actions, **set_up).state.board
    seen = {at: tile if tile.kind == "letter" else UNNAMED_BLANK for at, tile in board.items()}
    for name, text in (changed or {}).items():
        seen[square(name)] = UNNAMED_BLANK if text == "?" else read_word(text)[0]
    return {at: tile for at, tile in seen.items() if tile}

"""Boards for the reader's tests."""

from scorekeeper.game import Play, new_game
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.photo.picture import open_picture
from scorekeeper.photo.reading import look_at_picture

ENGLISH, STANDARD = TILE_SETS["english"], BOARDS["standard"]
_PLAYS = (Play("8F", "HORN"), Play("H6", "FARM"), Play("10F", "PASTE"), Play("J10", "EQuIVK"))


def board_after(plays):
    """The board after so many plays. The fourth is a phony, and has a blank."""
    game = new_game("classic", ["Ann", "Ben"])
    for play in _PLAYS[:plays]:
        game = game.enter(play)
    return dict(game.state.board)


def as_seen(board):
    return {square: UNNAMED_BLANK if tile.kind == "blank" else tile for square, tile in board.items()}


def look_at(photo, tiles, layout, record=None, corners=()):
    """Read a photograph from its bytes."""
    return look_at_picture(open_picture(photo), tiles, layout, record, corners)

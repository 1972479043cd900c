"""Reading a photograph, or saying why another is needed."""

from collections.abc import Sequence

from scorekeeper.core.errors import RuleError
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import Board, BoardLayout
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.photo.arrays import Pixels
from scorekeeper.photo.evidence import weigh
from scorekeeper.photo.grid.finding import find_grid, grid_from_corners, in_picture
from scorekeeper.photo.grid.perspective import all_places
from scorekeeper.photo.looking import look_at_squares
from scorekeeper.photo.quality import is_too_blurred, is_too_dark
from scorekeeper.photo.seen import Spot
from scorekeeper.photo.sighting import Sighting

_LEAST_PIXELS_A_SQUARE = 10


def look_at_picture(
    picture: Pixels, tiles: TileSet, layout: BoardLayout, record: Board | None, corners: Sequence[Spot]
) -> Sighting:
    """Read an opened photograph. `record` is the board as recorded, and `corners` are the grid's, in any order."""
    if min(picture.shape[:2]) < _LEAST_PIXELS_A_SQUARE * layout.size:
        raise _no_board("The picture is too small to show a board. Take another.")
    if is_too_dark(picture):
        raise _no_board("The picture is too dark to read. Put a light on, and take another.")
    grid = grid_from_corners(picture, layout, corners) if corners else find_grid(picture, layout)
    if grid is None and corners:
        raise _no_board("No board was found within those corners. Touch the grid's corners again, or take another.")
    if grid is None:
        raise _no_board("No board was found in the picture. Take another, or touch the four corners of the grid.")
    if not in_picture(picture, grid, all_places(layout.size)).all():
        raise _no_board("Part of the board is outside the picture. Take another that shows all of it.")
    let_others_run()
    if is_too_blurred(picture, grid, layout.size):
        raise _no_board("The picture is too blurred to read. Hold still, and take another.")
    looks = look_at_squares(picture, grid, layout.size, record or {})
    return Sighting(weigh(looks, tiles, layout), tiles, layout, record or {})


def _no_board(message: str) -> RuleError:
    return RuleError("no-board", message, field="photo")

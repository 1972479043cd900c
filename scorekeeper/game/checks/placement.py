"""Where tiles may be laid."""

from scorekeeper.core.errors import RuleError
from scorekeeper.game.equipment.board import (
    Board,
    BoardLayout,
    Direction,
    LaidTiles,
    Square,
    moved,
    neighbours,
    read_position,
    square_name,
)
from scorekeeper.game.equipment.tiles import read_word


def _fault(code: str, message: str, *squares: Square) -> RuleError:
    return RuleError(code, message, squares=map(square_name, squares))


def _gap(square: Square) -> RuleError:
    return _fault("gap", f"{square_name(square)} is empty, which leaves a gap in the word.", square)


def new_tiles(layout: BoardLayout, board: Board, at: str, word: str) -> LaidTiles:
    """Return the tiles that a typed word adds to the board, or refuse a word that does not fit there."""
    start, direction = read_position(at)
    typed = [(moved(start, direction, offset), tile) for offset, tile in enumerate(read_word(word))]
    if not layout.holds(start):
        last = square_name((layout.size - 1, layout.size - 1))
        raise _fault("off-board", f"There is no square {square_name(start)}: the board runs from A1 to {last}.")
    inside = [square for square, _ in typed if layout.holds(square)]
    if len(inside) < len(typed):
        message = f"The word runs off the board after {square_name(inside[-1])}. Check where it starts."
        raise _fault("off-board", message, inside[-1])
    for square, tile in typed:
        if tile is None and square not in board:
            raise _gap(square)
    for square, tile in typed:
        if tile and square in board and board[square].letter != tile.letter:
            message = (
                f"{square_name(square)} already holds {board[square].letter}, not {tile.letter}. "
                "Check where the word starts and its direction."
            )
            raise _fault("square-taken", message, square)
    laid = tuple((square, tile) for square, tile in typed if tile and square not in board)
    if not laid:
        raise _fault("no-new-tile", f"Those tiles are already on the board at {square_name(start)}.", *inside)
    return laid


def check_geometry(layout: BoardLayout, board: Board, laid: LaidTiles, direction: Direction) -> None:
    """Refuse tiles that do not make one unbroken word joined to the rest of the board."""
    squares = [square for square, _ in laid]
    first = square = squares[0]
    while square < squares[-1]:
        if square not in board and square not in squares:
            raise _gap(square)
        square = moved(square, direction)
    for square in squares:
        if square in board:
            raise _fault("square-taken", f"{square_name(square)} already holds {board[square].letter}.", square)
    if board:
        if not any(beside in board for square in squares for beside in neighbours(square)):
            message = f"The word at {square_name(first)} touches no tile on the board. Check where it starts."
            raise _fault("not-connected", message, *squares)
    elif len(squares) < 2:
        raise _fault("too-short", f"The first play needs two tiles or more, not one on {square_name(first)}.", first)
    elif layout.centre not in squares:
        message = f"The first play must cover the centre square, {square_name(layout.centre)}."
        raise _fault("misses-centre", message, layout.centre)

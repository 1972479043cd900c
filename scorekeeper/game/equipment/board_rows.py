"""A whole board as text, with a string for each row.

`.` is an empty square, a capital is a tile, a small letter is a blank, `?` is a blank whose letter is not known, and
`[CH]` is a tile of several letters.
"""

from collections.abc import Sequence

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.phrases import counted
from scorekeeper.game.equipment.board import Board, BoardLayout, Square, square_name
from scorekeeper.game.equipment.tiles import BLANK, Tile, TileSet, read_word

UNNAMED_BLANK = Tile(BLANK, "blank")  # A blank as a photograph shows it, before anyone has said its letter.


def write_rows(board: Board, layout: BoardLayout) -> list[str]:
    lines = range(layout.size)
    return ["".join(str(board.get((row, column), ".")) for column in lines) for row in lines]


def read_rows(rows: Sequence[str], tiles: TileSet, layout: BoardLayout, field: str = "board") -> dict[Square, Tile]:
    """Return the tiles on a board. A refusal names the row or the square at fault, and the input as `field`."""
    if len(rows) != layout.size:
        raise MalformedError(f"'{field}' has {counted(len(rows), 'row')}, and needs {layout.size}.", field=field)
    board: dict[Square, Tile] = {}
    for row, text in enumerate(rows):
        for column, tile in enumerate(_read_row(text, row, layout, field)):
            if tile is None:
                continue
            if tile.letter != BLANK and tile.letter not in tiles.alphabet:
                message = f"{square_name((row, column))}: There is no '{tile.letter}' in the {tiles.title} tiles."
                raise MalformedError(message, field=field)
            board[row, column] = UNNAMED_BLANK if tile.letter == BLANK else tile
    return board


def _read_row(text: str, row: int, layout: BoardLayout, field: str) -> tuple[Tile | None, ...]:
    try:
        squares = read_word(text)
    except MalformedError as error:
        raise MalformedError(f"Row {row + 1} of '{field}': {error.message}", field=field) from None
    if len(squares) != layout.size:
        message = f"Row {row + 1} of '{field}' has {counted(len(squares), 'square')}, and needs {layout.size}."
        raise MalformedError(message, field=field)
    return squares

"""A final board as its runs: the unbroken rows and columns of tiles, within which every play must lie.

A search handles a great many sets of the board's tiles, so a set is a whole number with one bit for each tile.
"""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.game.equipment.board import ACROSS, DOWN, Board, Direction, Square, moved, run_through

TileBits = int


class Run(NamedTuple):
    """Two or more tiles in an unbroken row or column."""

    direction: Direction
    squares: tuple[Square, ...]
    tiles: TileBits


class BoardRuns:
    """The runs of one board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._squares = sorted(board)
        self.bit = {square: 1 << index for index, square in enumerate(self._squares)}
        self.every_tile = self.bits_of(board)
        self.runs = [
            Run(direction, tuple(squares), self.bits_of(squares))
            for direction in (ACROSS, DOWN)
            for start in self._squares
            if moved(start, direction, -1) not in board and len(squares := run_through(board, start, direction)) > 1
        ]
        # For each tile, the tiles of the one or two runs that it is in.
        self.in_line_with = dict.fromkeys(self.bit.values(), 0)
        for run in self.runs:
            for square in run.squares:
                self.in_line_with[self.bit[square]] |= run.tiles
        self._own_tiles = [(self._tiles_in_no_other(run), run.tiles) for run in self.runs]

    def _tiles_in_no_other(self, run: Run) -> TileBits:
        return self.bits_of(square for square in run.squares if self.in_line_with[self.bit[square]] == run.tiles)

    def bits_of(self, squares: Iterable[Square]) -> TileBits:
        return sum(self.bit[square] for square in squares)

    def squares_of(self, tiles: TileBits) -> list[Square]:
        """Return the squares of a set of tiles, in reading order."""
        squares = []
        while tiles:
            first = tiles & -tiles
            squares.append(self._squares[first.bit_length() - 1])
            tiles ^= first
        return squares

    def fewest_plays_left(self, laid: TileBits) -> int:
        """Return a number of plays with fewer than which the rest of the board cannot be laid."""
        left = self.every_tile & ~laid
        plays = 0
        # A tile that is in only one run needs a play along that run.
        for own, tiles in self._own_tiles:
            if own & left:
                plays += 1
                left &= ~tiles
        # Each of the others needs a play too, which at best lays all that is in line with it.
        while left:
            plays += 1
            left &= ~(self.in_line_with[left & -left] | left & -left)
        return plays

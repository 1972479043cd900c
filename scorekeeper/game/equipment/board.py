"""Squares, their names, and the premiums of a board."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.equipment.tiles import Tile

Square = tuple[int, int]  # Row and column, from 0 at the top left.
Direction = tuple[int, int]  # The rows and columns from one square of a word to the next.
Board = Mapping[Square, Tile]
LaidTiles = tuple[tuple[Square, Tile], ...]  # What one play adds to the board, in reading order.

ACROSS: Direction = (0, 1)
DOWN: Direction = (1, 0)

_POSITION = re.compile(r"([0-9]{1,3})([A-Za-z])|([A-Za-z])([0-9]{1,3})")


class Premium(NamedTuple):
    """What a square multiplies: the tile laid on it, or each word through that tile."""

    letter: int = 1
    word: int = 1

    @property
    def label(self) -> str:
        """The mark on the square, such as `2L` or `3W`. A plain square has none."""
        if self.word > 1:
            return f"{self.word}W"
        return f"{self.letter}L" if self.letter > 1 else ""


PREMIUMS = {
    ".": Premium(),
    "d": Premium(letter=2), "t": Premium(letter=3), "q": Premium(letter=4),
    "D": Premium(word=2), "T": Premium(word=3), "Q": Premium(word=4),
}  # fmt: skip


@dataclass(frozen=True)
class BoardLayout:
    """An empty board: one string of `PREMIUMS` keys for each row."""

    name: str
    rows: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def centre(self) -> Square:
        return self.size // 2, self.size // 2

    def holds(self, square: Square) -> bool:
        row, column = square
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows)

    def premium(self, square: Square) -> Premium:
        row, column = square
        return PREMIUMS[self.rows[row][column]]


def column_name(column: int) -> str:
    return chr(ord("A") + column)


@lru_cache(maxsize=1024)
def square_name(square: Square) -> str:
    row, column = square
    return f"{column_name(column)}{row + 1}"


def position_name(start: Square, direction: Direction) -> str:
    """Return where a word starts and its direction: `8H` for across, `H8` for down."""
    row, column = start
    return f"{row + 1}{column_name(column)}" if direction == ACROSS else square_name(start)


@lru_cache(maxsize=1024)
def read_position(text: str) -> tuple[Square, Direction]:
    """Return the first square and the direction of `8H` or `H8`. The square may be off the board."""
    match = _POSITION.fullmatch(text.strip())
    if not match:
        advice = "Write the row first for across (8H), the column first for down (H8)."
        raise MalformedError(f"Cannot read the square '{text}'. {advice}", field="at")
    row_first, column_second, column_first, row_second = match.groups()
    row = int(row_first or row_second) - 1
    column = ord((column_first or column_second).upper()) - ord("A")
    return (row, column), ACROSS if row_first else DOWN


def turned(pair: tuple[int, int]) -> tuple[int, int]:
    """Return a square or a direction as it is when across and down change places."""
    return pair[1], pair[0]


def moved(square: Square, direction: Direction, times: int = 1) -> Square:
    return square[0] + direction[0] * times, square[1] + direction[1] * times


def neighbours(square: Square) -> list[Square]:
    """Return the four squares that share a side with this one, on the board or not."""
    row, column = square
    return [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)]


def joined_to(start: Square, filled: Container[Square]) -> set[Square]:
    """Return the squares that can be reached from `start` by way of filled ones, with `start` itself."""
    joined, edge = {start}, {start}
    while edge:
        edge = {beside for square in edge for beside in neighbours(square) if beside in filled} - joined
        joined |= edge
    return joined


def run_through(board: Board, square: Square, direction: Direction) -> list[Square]:
    """Return the unbroken row or column of filled squares that `square` is part of."""
    (row, column), (down, across) = square, direction
    while (row - down, column - across) in board:
        row, column = row - down, column - across
    run = []
    while (row, column) in board:
        run.append((row, column))
        row, column = row + down, column + across
    return run

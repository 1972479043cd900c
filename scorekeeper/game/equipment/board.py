"""Squares, their names, and the premiums of a board."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.equipment.tiles import Tile

Square = tuple[int, int]  # Row and column, from 0 at the top left.
Direction = tuple[int, int]
Board = Mapping[Square, Tile]
LaidTiles = tuple[tuple[Square, Tile], ...]

ACROSS: Direction = (0, 1)
DOWN: Direction = (1, 0)

_POSITION = re.compile(r"([0-9]{1,3})([A-Za-z])|([A-Za-z])([0-9]{1,3})")


class Premium(NamedTuple):
    """What a square multiplies: the tile laid on it, or each word through that tile."""

    letter: int = 1
    word: int = 1

    @property
    def label(self) -> str:
        """2L, 3W and so on; empty for a plain square."""
        return f"{self.word}W" if self.word > 1 else f"{self.letter}L" if self.letter > 1 else ""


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
        return min(square) >= 0 and max(square) < self.size

    def premium(self, square: Square) -> Premium:
        return PREMIUMS[self.rows[square[0]][square[1]]]


def column_name(column: int) -> str:
    return chr(ord("A") + column)


def square_name(square: Square) -> str:
    return f"{column_name(square[1])}{square[0] + 1}"


def position_name(start: Square, step: Direction) -> str:
    """8H for a word across, H8 for a word down."""
    return f"{start[0] + 1}{column_name(start[1])}" if step == ACROSS else square_name(start)


def read_position(text: str) -> tuple[Square, Direction]:
    """The first square and the direction of `8H` or `H8`. The square may be off the board."""
    match = _POSITION.fullmatch(text.strip())
    if not match:
        raise MalformedError(
            f"Cannot read the square '{text}'. Write the row first for across (8H), the column first for down (H8).",
            field="at",
        )
    row, column = match[1] or match[4], match[2] or match[3]
    return (int(row) - 1, ord(column.upper()) - ord("A")), ACROSS if match[1] else DOWN


def moved(square: Square, step: Direction, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


def neighbours(square: Square) -> list[Square]:
    """The four squares that share a side with this one, on the board or not."""
    return [moved(square, step, times) for step in (ACROSS, DOWN) for times in (-1, 1)]


def run_through(board: Board, square: Square, step: Direction) -> list[Square]:
    """The unbroken row or column of filled squares that `square` is part of."""
    while (before := moved(square, step, -1)) in board:
        square = before
    run = []
    while square in board:
        run.append(square)
        square = moved(square, step)
    return run

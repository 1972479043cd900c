"""The squares on which the real board differs from the record."""

from typing import NamedTuple

from scorekeeper.game.equipment.board import Board, LaidTiles, Square
from scorekeeper.game.equipment.tiles import BLANK, Tile


class Difference(NamedTuple):
    """What the record has on a square, and what is seen there. None is an empty square."""

    square: Square
    recorded: Tile | None
    seen: Tile | None


def is_seen_as(recorded: Tile | None, seen: Tile | None) -> bool:
    """Return whether what is seen could be what is recorded. A blank shows neither its letter nor its value."""
    if recorded and seen and recorded.face == seen.face == BLANK:
        return seen.letter in (BLANK, recorded.letter)
    return recorded == seen


def differences(record: Board, seen: Board) -> list[Difference]:
    """Return each square that differs, in reading order."""
    compared = (Difference(square, record.get(square), seen.get(square)) for square in sorted({*record, *seen}))
    return [each for each in compared if not is_seen_as(each.recorded, each.seen)]


def new_tiles_of(record: Board, seen: Board) -> LaidTiles:
    """Return the seen tiles whose squares are empty in the record, in reading order."""
    return tuple((square, seen[square]) for square in sorted(seen) if square not in record)

"""What a photograph is read as."""

from dataclasses import dataclass

from scorekeeper.game.equipment.board import Board, Square

# A place in a picture that is the right way up: across and down from its top left, as shares of its width and height.
Spot = tuple[float, float]


@dataclass(frozen=True)
class SeenBoard:
    """The tiles that a photograph shows, with any new blank as `UNNAMED_BLANK`.

    `doubtful` holds the squares that a person should look at, and `sure` says that nobody need look twice.
    """

    board: Board
    doubtful: tuple[Square, ...]
    sure: bool

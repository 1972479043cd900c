"""What reading a game from a file gives: the game, and its recount."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.game.record import Record


class Misscored(NamedTuple):
    """A play recorded at other than its worth. `line` is the file's, and `seat` the game's."""

    line: int
    seat: int
    label: str
    recorded: int
    correct: int


@dataclass(frozen=True)
class Imported:
    """A game read from a file.

    `names` and both sets of scores run in the file's order, which in GCG need not be the order of the seats.
    `scores` count each play at its worth, and `written_scores` as it was recorded. `plays` includes withdrawn ones.
    In an unfinished game, `winner_changes` is about who leads. `warnings` hold every fault but the `misscored` plays.
    """

    record: Record
    form: Literal["gcg", "game-file"]
    names: tuple[str, ...]
    plays: int
    scores: tuple[int, ...]
    written_scores: tuple[int, ...]
    misscored: tuple[Misscored, ...]
    winner_changes: bool
    warnings: tuple[str, ...]

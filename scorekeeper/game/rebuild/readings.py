"""What a rebuild is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Play
from scorekeeper.game.equipment.board import Square, square_name

MAX_TURNS = 200
MAX_MISCOUNTS = 3
MAX_READINGS = 50


@dataclass(frozen=True)
class WrittenTurn:
    """A turn as the sheet has it. A score of 0 is a turn that left no tile, or a play that was worth nothing."""

    score: int
    word: str | None = None


@dataclass(frozen=True)
class RebuiltTurn:
    """What happened in a written turn. `score` is the right one, and includes the `challenge_points`.

    There is no `play` if the turn left no tile. Challenge points are negative where a challenger paid them.
    """

    play: Play | None
    score: int
    challenge_points: int = 0

    @property
    def squares(self) -> list[Square]:
        """The squares that the turn laid tiles on, in reading order."""
        return self.play.squares if self.play else []


@dataclass(frozen=True)
class Reading:
    """One game that makes the board, with a turn for each that was written."""

    turns: tuple[RebuiltTurn, ...]


@dataclass(frozen=True)
class Rebuilt:
    """The readings that need the fewest mistakes on the sheet, with the likeliest first.

    `complete` is false if the search had to leave some possibilities untried, so that there may be other readings.
    """

    readings: tuple[Reading, ...]
    complete: bool


@dataclass(frozen=True)
class OpenQuestion:
    """A turn that only a person can settle, and what it may have been, with the likeliest first."""

    turn: int
    plays: tuple[RebuiltTurn, ...]


class UnexplainedError(RuleError):
    """No game fits the board and the sheet.

    `turn` is the index of the first turn that cannot be explained, or None if the fault is in the board's `squares`.
    `after_turn_name` is the message as it would follow any name for that turn.
    """

    def __init__(self, message: str, turn: int | None = None, squares: Iterable[Square] = ()) -> None:
        field = "board" if turn is None else f"turns.{turn}"
        super().__init__("no-reading", message, squares=map(square_name, squares), field=field)
        self.turn = turn
        self.after_turn_name = f": {message}"

    @classmethod
    def about_turn(
        cls, turn: int, after_turn_name: str, squares: Iterable[Square] = (), hint: str = ""
    ) -> "UnexplainedError":
        """Return the refusal whose message begins with the turn's number, and ends with any `hint` about the board."""
        error = cls(f"Turn {turn + 1}{after_turn_name}{hint}", turn, squares)
        error.after_turn_name = after_turn_name
        return error


def open_question(readings: Sequence[Reading]) -> OpenQuestion | None:
    """Return the first turn on which the readings of one rebuild differ, or None if they agree throughout."""
    for index, turns in enumerate(zip(*(reading.turns for reading in readings), strict=True)):
        plays = tuple(dict.fromkeys(turns))
        if len(plays) > 1:
            return OpenQuestion(index, plays)
    return None

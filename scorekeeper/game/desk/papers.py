"""What has been typed at the desk. It is kept as text, right or wrong, so that a refusal loses nothing.

The fields' names are stored: add fields with defaults, and rename none.
"""

from dataclasses import dataclass, field, replace

from scorekeeper.game.setup import Setup, starting_with

SHEETS = 2
MAX_ROUNDS_ON_A_SHEET = 60


@dataclass(frozen=True)
class TypedTurn:
    """One player's line on a sheet. `extra` is for points that are not the play's own, such as a challenge's."""

    word: str = ""
    score: str = ""
    extra: str = ""
    total: str = ""

    @property
    def is_empty(self) -> bool:
        return self == TypedTurn()


TypedColumn = tuple[TypedTurn, ...]  # One player's turns, with no empty line at the end.
TypedSheet = tuple[TypedColumn, ...]  # A column for each player. A sheet that has not been typed has none.


@dataclass(frozen=True)
class TypedBoard:
    """The final board: the text in each square by the square's name, and any words that could not be laid yet."""

    squares: dict[str, str] = field(default_factory=dict)
    doubtful: tuple[str, ...] = ()  # The squares that a photograph left in doubt, until a person has looked.
    words: str = ""


@dataclass(frozen=True)
class TypedEnding:
    """One player's unplayed tiles, time over, and final score as the table agreed it."""

    rack: str = ""
    overtime: str = ""
    final: str = ""
    resigned: bool = False


@dataclass(frozen=True)
class DeskAnswers:
    """What the players have said where the papers leave a choice. Each goes by its turn's index in playing order."""

    squares: dict[int, tuple[str, ...]] = field(default_factory=dict)  # Which tiles were laid.
    guessed: tuple[int, ...] = ()  # The turns in `squares` that nobody remembered.
    challenged: dict[int, bool] = field(default_factory=dict)  # Whether a score has a challenge's points in it.


@dataclass(frozen=True)
class Papers:
    """A paper game. Columns and endings go by player, in the order of the names, whoever it was that went `first`."""

    first: int = 0
    sheets: tuple[TypedSheet, ...] = ((),) * SHEETS
    board: TypedBoard = field(default_factory=TypedBoard)
    endings: tuple[TypedEnding, ...] = ()  # Empty until the ending has been given.
    answers: DeskAnswers = field(default_factory=DeskAnswers)
    agreed: tuple[int, ...] = ()  # The final scores on record when the recount began, to fill in the ending with.
    from_zero: tuple[int, ...] = ()  # The sheets whose running totals leave out the handicaps.

    def with_sheet(self, number: int, sheet: TypedSheet, first: int) -> "Papers":
        """Return the papers with one sheet retyped. Answers go by turn, so they are dropped if a turn has moved."""
        sheet = tuple(map(_trimmed, sheet))
        sheets = (*self.sheets[:number], sheet if any(sheet) else (), *self.sheets[number + 1 :])
        changed = replace(self, sheets=sheets, first=first)
        return self if changed == self else changed.without_answers()

    def with_totals_from_zero(self, number: int, from_zero: bool) -> "Papers":
        """Return the papers with one sheet's totals starting from 0, or else from the handicaps."""
        if from_zero == (number in self.from_zero):
            return self
        return replace(self, from_zero=tuple(sorted({*self.from_zero} ^ {number}))).without_answers()

    def with_board(self, board: TypedBoard) -> "Papers":
        """Return the papers with another board. The answers are dropped if a square has changed."""
        changed = replace(self, board=board)
        return changed if board.squares == self.board.squares else changed.without_answers()

    def without_answers(self) -> "Papers":
        return replace(self, answers=DeskAnswers())

    def for_players(self, count: int) -> "Papers":
        """Return the papers with a column for each of so many players. Any who are new come last."""
        sheets = tuple((*sheet, *[()] * count)[:count] if sheet else () for sheet in self.sheets)
        if sheets == self.sheets and len(self.endings) in (0, count) and self.first < count:
            return self
        return Papers(min(self.first, count - 1), sheets, self.board, from_zero=self.from_zero)

    def players_by_seat(self, count: int) -> list[int]:
        """Return the index of the player in each seat of the game, starting with whoever went first."""
        return [(self.first + seat) % count for seat in range(count)]

    def seated(self, setup: Setup) -> Setup:
        """Return the set-up with its players in playing order."""
        return starting_with(setup, self.first)


def _trimmed(column: TypedColumn) -> TypedColumn:
    while column and column[-1].is_empty:
        column = column[:-1]
    return column

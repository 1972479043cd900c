"""The lines of a score sheet: one for each action in force, and one for each lost turn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.game.actions import Action, Challenge, Play, Points, Turn
from scorekeeper.game.engine.scoring import ScoredPlay


@dataclass(frozen=True)
class LostTurn:
    """A turn skipped for a failed challenge. Nobody records it."""


@dataclass(frozen=True)
class TooManyCopies:
    """A play or the final racks hold `extra` more tiles of one face than the set has. Only a play has `squares`."""

    face: str
    extra: int
    squares: tuple[str, ...] = ()


@dataclass(frozen=True)
class RackMiscount:
    """A seat holds `held` tiles by the count, but `entered` were entered: on `squares`, or else as its final rack."""

    seat: int
    held: int
    entered: int
    squares: tuple[str, ...] = ()


@dataclass(frozen=True)
class EarlyFinish:
    """The game was finished though play could go on. `racks` is what is also wrong with the final racks."""

    racks: TooManyCopies | RackMiscount | None


# A reason to question an action, which the scorekeeper can override by confirming it.
Doubt = TooManyCopies | RackMiscount | EarlyFinish


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """What one action did."""

    index: int  # The action's position among those in force. A lost turn has that of the action before it.
    seat: int | None  # Who got the points. None for an action that concerns the whole table.
    action: Action | LostTurn
    points: int = 0
    doubt: Doubt | None = None  # What the scorekeeper overrode by confirming the action.

    @property
    def uses_turn(self) -> bool:
        return isinstance(self.action, Turn | LostTurn)


@dataclass(frozen=True, kw_only=True)
class PlayLine(ScoreLine):
    """The line of a play."""

    seat: int
    action: Play | Points
    scored: ScoredPlay | None  # None if only the points were recorded.
    words: tuple[str, ...]  # Spelled as a word list holds them.
    claimed: int  # What the play scores unless it is withdrawn.
    withdrawn: bool = False


@dataclass(frozen=True, kw_only=True)
class ChallengeLine(ScoreLine):
    """The line of a challenge. Its `seat` is the challenger, unless the challenged player gains points."""

    seat: int
    action: Challenge
    player: int  # The seat whose play was challenged.
    words: tuple[str, ...]  # The words that were challenged.
    on_board: tuple[str, ...]  # The same words as the board spells them now, which a correction may have changed.
    costs_turn: bool
    kept: bool = False  # The word list gave its verdict on other words, before a correction changed them.

    @property
    def stands(self) -> bool:
        """Whether the challenged play stays on the board."""
        return self.action.verdict != "invalid"

    @property
    def by_word_list(self) -> bool:
        """Whether the verdict is the word list's, and not the table's."""
        return not (self.action.ruling or self.kept)


def awaits_verdict(line: ScoreLine) -> bool:
    """Return whether this is a challenge in a planned correction, which the word list judges only on saving."""
    return isinstance(line, ChallengeLine) and line.action.verdict is None


def with_totals(lines: Iterable[ScoreLine], handicaps: Iterable[int]) -> Iterator[tuple[ScoreLine, int]]:
    """Yield each line with its seat's running total, which starts from the seat's handicap."""
    totals: defaultdict[int | None, int] = defaultdict(int, enumerate(handicaps))
    for line in lines:
        totals[line.seat] += line.points
        yield line, totals[line.seat]

"""The lines of a score sheet: one for each action in force, and one for each lost turn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.game.actions import Action, Challenge, Play, Points, Turn
from scorekeeper.game.engine.scoring import ScoredPlay


@dataclass(frozen=True)
class LostTurn:
    """A turn skipped for a failed challenge. Nobody records it."""


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """What one action did. `points` went to `seat`, which is None for what concerns the whole table.

    `index` is the action's position among those in force; a lost turn has that of the action before it.
    `doubt` is the count that the scorekeeper overrode by confirming.
    """

    index: int
    seat: int | None
    action: Action | LostTurn
    points: int = 0
    doubt: str | None = None

    @property
    def uses_turn(self) -> bool:
        return isinstance(self.action, Turn | LostTurn)


@dataclass(frozen=True, kw_only=True)
class PlayLine(ScoreLine):
    """A play, with its arithmetic unless only its points were recorded.

    `words` are spelled as a word list holds them. `claimed` is what the play scores unless it is withdrawn.
    """

    seat: int
    action: Play | Points
    scored: ScoredPlay | None
    words: tuple[str, ...]
    claimed: int
    withdrawn: bool = False


@dataclass(frozen=True, kw_only=True)
class ChallengeLine(ScoreLine):
    """A challenge of `player`'s play on `words`. `seat` is the challenger, unless the player gains points.

    A correction can change the play afterwards. `on_board` has the challenged words as the board now spells them, and
    `kept` says that the word list gave its verdict on others.
    """

    seat: int
    action: Challenge
    player: int
    words: tuple[str, ...]
    on_board: tuple[str, ...]
    costs_turn: bool
    kept: bool = False

    @property
    def stands(self) -> bool:
        return self.action.verdict != "invalid"

    @property
    def by_word_list(self) -> bool:
        """Whether the verdict is the word list's, and not the table's."""
        return not (self.action.ruling or self.kept)


def with_totals(lines: Iterable[ScoreLine]) -> Iterator[tuple[ScoreLine, int]]:
    """Each line with its seat's running total."""
    totals: defaultdict[int | None, int] = defaultdict(int)
    for line in lines:
        totals[line.seat] += line.points
        yield line, totals[line.seat]

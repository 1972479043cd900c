"""Going through a sheet turn by turn, keeping each set of the board's tiles that could have been laid by then."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from scorekeeper.game.rebuild.matching import Explanation, TurnMatcher
from scorekeeper.game.rebuild.plays import PlayFinder
from scorekeeper.game.rebuild.readings import MAX_MISCOUNTS
from scorekeeper.game.rebuild.runs import TileBits

_DOUBT_A_PLAY_LEFT = 3.0  # Of two positions, the one that needs fewer plays to finish is likelier to be real.
_WIDER = 10  # A position with no mistake to spare leads to very few others, so many more of them can be kept.
_NARROWER = 5  # Each mistake more than another position has needed makes one so much less worth keeping.


@dataclass(eq=False, slots=True)
class Position:
    """The tiles laid after some turns, and each way of reaching them with the fewest mistakes."""

    laid: TileBits
    mistakes: int = 0
    miscounts: int = 0  # The fewest of any way.
    doubt: float = 0.0  # That of the likeliest way.
    ways: list[tuple["Position", Explanation]] = field(default_factory=list)


class Search:
    """One pass through the sheet, which allows so many `mistakes`.

    After each turn it keeps the likeliest positions: about `width` of those with the fewest mistakes, and fewer of the
    others. `complete` says that those were all. With `must_finish`, it gives up a position from which the turns
    that are left cannot lay every tile.
    """

    def __init__(
        self, finder: PlayFinder, turns: Sequence[TurnMatcher], mistakes: int, width: int, *, must_finish: bool = True
    ) -> None:
        self.complete = True
        self._finder = finder
        self._turns = turns
        self._mistakes = mistakes
        self._width = width
        self._must_finish = must_finish
        self._plays_needed: dict[TileBits, int] = {}

    def end(self) -> Position | None:
        """Return the whole board as the last turn leaves it, or None if no reading leads there."""
        *_, last = self.positions()
        return next((position for position in last if position.laid == self._finder.runs.every_tile), None)

    def positions(self) -> Iterator[list[Position]]:
        """Yield the positions before the first turn, and after each."""
        positions = [Position(0)]
        yield positions
        plays = [turn.may_be_a_play for turn in self._turns]
        for turn, plays_so_far in zip(self._turns, accumulate(plays), strict=True):
            positions = self._likeliest(self._after_turn(positions, turn, sum(plays) - plays_so_far))
            yield positions

    def _after_turn(self, positions: list[Position], turn: TurnMatcher, plays_left: int) -> list[Position]:
        reached: dict[TileBits, Position] = {}
        for before in positions:
            matches = turn.matches(self._finder.plays_after(before.laid), self._mistakes - before.mistakes)
            self._finder.effort.spend(2 + len(matches))
            for match in matches:
                laid = before.laid | match.tiles
                miscounts = before.miscounts + match.miscounts
                if miscounts > MAX_MISCOUNTS or (self._must_finish and self._fewest_plays_left(laid) > plays_left):
                    continue
                mistakes = before.mistakes + match.mistakes
                doubt = before.doubt + match.doubt
                after = reached.get(laid)
                if after is None or mistakes < after.mistakes:
                    reached[laid] = Position(laid, mistakes, miscounts, doubt, [(before, match)])
                elif mistakes == after.mistakes:
                    after.miscounts = min(after.miscounts, miscounts)
                    after.doubt = min(after.doubt, doubt)
                    after.ways.append((before, match))
        return list(reached.values())

    def _fewest_plays_left(self, laid: TileBits) -> int:
        plays = self._plays_needed.get(laid)
        if plays is None:
            self._finder.effort.spend(2 + len(self._finder.runs.runs) // 8)
            plays = self._plays_needed[laid] = self._finder.runs.fewest_plays_left(laid)
        return plays

    def _likeliest(self, positions: list[Position]) -> list[Position]:
        positions.sort(key=lambda each: each.doubt + _DOUBT_A_PLAY_LEFT * self._fewest_plays_left(each.laid))
        kept = []
        fewest = min((position.mistakes for position in positions), default=0)
        for mistakes in range(fewest, self._mistakes + 1):
            alike = [position for position in positions if position.mistakes == mistakes]
            width = self._width * (_WIDER if mistakes == self._mistakes else 1) // _NARROWER ** (mistakes - fewest)
            self.complete &= len(alike) <= width
            kept += alike[:width]
        return kept

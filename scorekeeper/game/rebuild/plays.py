"""The plays that could come next on the way to a final board. The engine says which are legal, and scores them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Play
from scorekeeper.game.checks.legality import check_geometry, check_rack_size
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.scoring import ScoredPlay, score_play
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Board, neighbours, position_name
from scorekeeper.game.rebuild.effort import Effort
from scorekeeper.game.rebuild.runs import BoardRuns, Run, TileBits
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import Setup

_STEPS_A_TILE_SCORED = 8


@dataclass(frozen=True, eq=False)
class Candidate:
    """A legal play, the tiles that it lays, and what it scores."""

    play: Play
    tiles: TileBits
    scored: ScoredPlay
    score: int

    @cached_property
    def words(self) -> list[list[str]]:
        """The letters of each word that it forms, with the main one first."""
        return [[each.tile.letter for each in word.tiles] for word in self.scored.words]


class PlayFinder:
    """Finds plays of a final board's tiles. It remembers them, since most are the same from one turn to the next."""

    def __init__(self, rules: Rules, board: Board, effort: Effort) -> None:
        self.rules = rules
        self.runs = runs = BoardRuns(board)
        self.effort = effort
        self._empty = GameState.start(Setup("", rules, seats=()))
        self._touching = {
            square: runs.bits_of(beside for beside in neighbours(square) if beside in board) for square in board
        }
        worthless = runs.bits_of(square for square, tile in board.items() if not rules.tiles.value(tile))
        self.has_worthless_word = any(self._touching[square] & worthless for square in runs.squares_of(worthless))
        # The plays along a run depend only on which tiles of it, and of the runs that cross it, have been laid.
        self._along: list[tuple[Run, TileBits, dict[TileBits, list[Candidate]]]] = [
            (run, self._in_line_with(run.tiles), {}) for run in runs.runs
        ]
        self._candidates: dict[tuple[TileBits, TileBits], Candidate | None] = {}

    def plays_after(self, laid: TileBits) -> list[Candidate]:
        """Return every legal play of the tiles that are not yet `laid`."""
        found = []
        for run, nearby, remembered in self._along:
            if run.tiles & ~laid and (laid & nearby or not laid):
                plays = remembered.get(laid & nearby)
                if plays is None:
                    plays = remembered[laid & nearby] = list(self._plays_along(run, laid))
                found += plays
        self.effort.spend(len(self._along) // 4 + len(found) // 4 + 1)
        return found

    def _plays_along(self, run: Run, laid: TileBits) -> Iterator[Candidate]:
        """Yield each play whose main word is a stretch of the run."""
        bits = [self.runs.bit[square] for square in run.squares]
        self.effort.spend(len(bits) ** 2 // 2)
        for first in range(len(bits) - 1):
            if first and bits[first - 1] & laid:
                continue
            word, touching = bits[first], self._touching[run.squares[first]]
            for last in range(first + 1, len(bits)):
                word |= bits[last]
                touching |= self._touching[run.squares[last]]
                goes_on = last + 1 < len(bits) and bits[last + 1] & laid
                if goes_on or not word & ~laid or (laid and not touching & laid):
                    continue
                if candidate := self._candidate(run, word, laid):
                    yield candidate

    def _candidate(self, run: Run, word: TileBits, laid: TileBits) -> Candidate | None:
        new = word & ~laid
        key = word, laid & (word | self._in_line_with(new) & ~run.tiles)
        if key not in self._candidates:
            self._candidates[key] = self._checked_and_scored(run, word, nearby=key[1])
        return self._candidates[key]

    def _in_line_with(self, tiles: TileBits) -> TileBits:
        found = 0
        while tiles:
            first = tiles & -tiles
            found |= self.runs.in_line_with[first]
            tiles ^= first
        return found

    def _checked_and_scored(self, run: Run, word: TileBits, nearby: TileBits) -> Candidate | None:
        """Return the play that completes `word` on a board of the `nearby` tiles, or None if the rules forbid it."""
        self.effort.spend(_STEPS_A_TILE_SCORED * (word | nearby).bit_count())
        final = self.runs.board
        squares = self.runs.squares_of(word)
        before = {square: final[square] for square in self.runs.squares_of(nearby)}
        new = tuple((square, final[square]) for square in squares if square not in before)
        typed = "".join(str(final[square]) for square in squares)
        play = Play(position_name(squares[0], run.direction), typed, laid=new)
        state = replace(self._empty, board=before)
        try:
            check_rack_size(state, play)
            check_geometry(state, play)
        except RuleError:
            return None
        scored = score_play(self.rules, before | dict(new), play)
        if len(new) == 1 and _is_named_the_other_way(scored):
            return None
        return Candidate(play, word & ~nearby, scored, scored.score)


def _is_named_the_other_way(scored: ScoredPlay) -> bool:
    """Return whether a single tile's main word is its other one: the longer, or the one across if they are as long."""
    return max(scored.words, key=lambda word: (len(word.tiles), word.step[1])) is not scored.main

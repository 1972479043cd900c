"""Rebuilding a game: searches that allow more and more mistakes on the sheet, until one finds a reading."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.pausing import Pause
from scorekeeper.game.checks.legality import GoodWords
from scorekeeper.game.equipment.board import Board, Square, square_name
from scorekeeper.game.rebuild.effort import Effort, OutOfStepsError
from scorekeeper.game.rebuild.matching import WRONG_WORD_MISTAKES, TurnMatcher
from scorekeeper.game.rebuild.plays import PlayFinder
from scorekeeper.game.rebuild.ranking import best_readings
from scorekeeper.game.rebuild.readings import MAX_MISCOUNTS, MAX_TURNS, Rebuilt, UnexplainedError, WrittenTurn
from scorekeeper.game.rebuild.refusals import check_board, why_unexplained
from scorekeeper.game.rebuild.search import Position, Search
from scorekeeper.game.rules import Rules

SEARCH_STEPS = 2_000_000
EXPLAINING_STEPS = 500_000  # For finding the turn at fault, when the search has found nothing.
_STEPS_WITH_A_READING = 600_000  # A search that has a reading looks for more only until it has taken so many.
_MAX_WRONG_WORDS = 2
_WIDTHS = (25, 125, 625, 3125)  # A narrow search is quick, and nearly always enough.


def rebuild(
    rules: Rules,
    board: Board,
    turns: Sequence[WrittenTurn],
    words: GoodWords | None = None,
    *,
    seats: int = 2,
    known: Mapping[int, frozenset[Square]] | None = None,
    racks: Sequence[int] | None = None,
    pause: Pause | None = None,
) -> Rebuilt:
    """Return the games that make a final board with the written turns, or raise `UnexplainedError`.

    `known` holds, by a turn's index, the squares that a person said it laid. `words`, and `racks`, which has each
    seat's count of unplayed tiles, only put the readings in order. `pause` is called about once a millisecond.
    """
    if len(turns) > MAX_TURNS:
        raise MalformedError(f"A sheet can have at most {MAX_TURNS} turns, not {len(turns)}.", field="turns")
    check_board(rules, board)
    effort = Effort(SEARCH_STEPS, pause)
    finder = PlayFinder(rules, board, effort)
    matchers = _matchers(finder, turns, known or {})
    end, complete = _search(finder, matchers)
    if end is None:
        effort.limit = effort.steps + EXPLAINING_STEPS
        raise why_unexplained(finder, matchers)
    effort.limit = inf  # Ranking has a bound of its own.
    return Rebuilt(best_readings(finder, end, words, seats, racks), complete)


def _search(finder: PlayFinder, turns: Sequence[TurnMatcher]) -> tuple[Position | None, bool]:
    """Return the end of the readings with the fewest mistakes, if there are any, and whether none can be missing."""
    wrong_words = min(_MAX_WRONG_WORDS, sum(turn.word_is_on_board for turn in turns))
    most_mistakes = MAX_MISCOUNTS + WRONG_WORD_MISTAKES * wrong_words
    best = None
    with suppress(OutOfStepsError):
        for width in _WIDTHS:
            complete = True
            for mistakes in range(most_mistakes + 1):
                search = Search(finder, turns, mistakes, width)
                end = search.end()
                complete &= search.complete
                if end:
                    best, most_mistakes = end, end.mistakes
                    finder.effort.limit = _STEPS_WITH_A_READING
                    break
            if complete:
                return best, True
    return best, False


def _matchers(
    finder: PlayFinder, turns: Sequence[WrittenTurn], known: Mapping[int, frozenset[Square]]
) -> list[TurnMatcher]:
    runs = finder.runs
    for index, squares in known.items():
        if empty := sorted(squares - runs.board.keys()):
            fault = f" is said to have laid a tile on {square_name(empty[0])}, which is empty."
            raise UnexplainedError.about_turn(index, fault, empty)
    tiles = {index: runs.bits_of(squares) for index, squares in known.items()}
    taken = runs.bits_of(frozenset().union(*known.values()))
    return [TurnMatcher(finder, turn, tiles.get(index), taken) for index, turn in enumerate(turns)]

"""Saying why a board and a sheet fit no game."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.core.phrases import counted
from scorekeeper.game.equipment.board import Board, joined_to, square_name
from scorekeeper.game.rebuild.effort import OutOfStepsError
from scorekeeper.game.rebuild.matching import TurnMatcher
from scorekeeper.game.rebuild.plays import PlayFinder
from scorekeeper.game.rebuild.readings import MAX_MISCOUNTS, UnexplainedError
from scorekeeper.game.rebuild.search import Position, Search
from scorekeeper.game.rules import Rules

_WIDTH = 20
_TURNS_THAT_PROVE_A_MISCOUNT = 3  # A miscount is believed if so many turns after it then fit.


def check_board(rules: Rules, board: Board) -> None:
    """Refuse a board that no plays could have made, whatever they scored."""
    if not board:
        return
    centre = rules.board.centre
    if centre not in board:
        message = f"The centre square, {square_name(centre)}, is empty, and the first play covers it. Check the board."
        raise UnexplainedError(message, squares=[centre])
    if apart := sorted(board.keys() - joined_to(centre, board)):
        message = f"The tile at {square_name(apart[0])} is not joined to those in the centre. Check the board there."
        raise UnexplainedError(message, squares=apart)
    if len(board) == 1:
        raise UnexplainedError("The board has only one tile, and the first play lays two or more.", squares=board)


def why_unexplained(finder: PlayFinder, turns: Sequence[TurnMatcher]) -> UnexplainedError:
    """Return the refusal of a sheet with no reading, which names the turn where it stops fitting the board."""
    exact, positions = _furthest(finder, turns, mistakes=0)
    explained = exact
    for mistakes in range(1, MAX_MISCOUNTS + 1):
        further, later_positions = _furthest(finder, turns, mistakes)
        if further <= explained + _TURNS_THAT_PROVE_A_MISCOUNT:
            break
        explained, positions = further, later_positions
    if explained < len(turns):
        advice = "Check its score, that no turn is missing or written twice, and the board's letters and blanks."
        fault = f"{_first_unexplained(turns[explained])}, allowing for {MAX_MISCOUNTS} miscounts. {advice}"
        return UnexplainedError.about_turn(explained, fault, hint=_blank_hint(finder.rules, finder.runs.board))
    fullest = max((position.laid for position in positions), key=int.bit_count)
    left = finder.runs.squares_of(finder.runs.every_tile & ~fullest)
    if not left:
        return UnexplainedError("The board can be read in too many ways. Add the words of some turns.")
    missing = f"{counted(len(left), 'tile')} over, from {square_name(left[0])}. Check that no turn is missing."
    if exact < len(turns):
        fault = f"{_first_unexplained(turns[exact])}, and the sheet leaves {missing}"
        return UnexplainedError.about_turn(exact, fault, left)
    return UnexplainedError(f"The sheet ends before turn {len(turns) + 1}, and leaves {missing}", squares=left)


def _first_unexplained(turn: TurnMatcher) -> str:
    """Return the words that follow the turn's name."""
    written = turn.written
    what = f"{written.word} for {written.score}" if written.word else f"for {written.score}"
    return f", {what}, is the first that cannot be explained"


def _blank_hint(rules: Rules, board: Board) -> str:
    """Return a sentence about a letter of which the board has too many, or "". One is probably an unmarked blank."""
    copies = Counter(tile.letter for tile in board.values() if tile.kind == "letter")
    for letter in copies - rules.tiles.counts:
        too_many = f"The board has {copies[letter]} of {letter} and the set has {rules.tiles.counts[letter]}"
        return f" {too_many}, so one may be a blank, which is written as a small letter."
    return ""


def _furthest(finder: PlayFinder, turns: Sequence[TurnMatcher], mistakes: int) -> tuple[int, list[Position]]:
    """Return how many turns can be explained with so many mistakes, and the positions after them."""
    furthest = 0, [Position(0)]
    with suppress(OutOfStepsError):
        for count, positions in enumerate(Search(finder, turns, mistakes, _WIDTH, must_finish=False).positions()):
            if positions:
                furthest = count, positions
    return furthest

"""Saying why a board and a sheet fit no game."""

from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.core.phrases import counted
from scorekeeper.game.equipment.board import Board, Square, neighbours, square_name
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
    if apart := sorted(board.keys() - _joined_to(centre, board)):
        message = f"The tile at {square_name(apart[0])} is not joined to those in the centre. Check the board there."
        raise UnexplainedError(message, squares=apart)
    if len(board) == 1:
        raise UnexplainedError("The board has only one tile, and the first play lays two or more.", squares=board)


def _joined_to(start: Square, board: Board) -> set[Square]:
    joined, edge = {start}, {start}
    while edge:
        edge = {beside for square in edge for beside in neighbours(square) if beside in board} - joined
        joined |= edge
    return joined


def why_unexplained(finder: PlayFinder, turns: Sequence[TurnMatcher]) -> UnexplainedError:
    """Return the refusal of a sheet with no reading, which names the turn where it stops fitting the board."""
    explained, positions = _furthest(finder, turns, mistakes=0)
    for mistakes in range(1, MAX_MISCOUNTS + 1):
        further, later_positions = _furthest(finder, turns, mistakes)
        if further <= explained + _TURNS_THAT_PROVE_A_MISCOUNT:
            break
        explained, positions = further, later_positions
    if explained < len(turns):
        written = turns[explained].written
        what = f"{written.word} for {written.score}" if written.word else f"for {written.score}"
        message = (
            f"Turn {explained + 1}, {what}, is the first that cannot be explained, allowing for {MAX_MISCOUNTS} "
            "miscounts. Check its score, that no turn is missing or written twice, and the board's letters and blanks."
        )
        return UnexplainedError(message, explained)
    fullest = max((position.laid for position in positions), key=int.bit_count)
    left = finder.runs.squares_of(finder.runs.every_tile & ~fullest)
    if not left:
        return UnexplainedError("The board can be read in too many ways. Add the words of some turns.")
    message = f"The turns leave {counted(len(left), 'tile')} unexplained, from {square_name(left[0])}."
    return UnexplainedError(f"{message} Check that no turn is missing from the sheet.", squares=left)


def _furthest(finder: PlayFinder, turns: Sequence[TurnMatcher], mistakes: int) -> tuple[int, list[Position]]:
    """Return how many turns can be explained with so many mistakes, and the positions after them."""
    furthest = 0, [Position(0)]
    with suppress(OutOfStepsError):
        for count, positions in enumerate(Search(finder, turns, mistakes, _WIDTH, must_finish=False).positions()):
            if positions:
                furthest = count, positions
    return furthest

"""Moving a word together with the later plays that hang on it.

A scorekeeper who types a word one square off goes on to type later plays against that word, so they are one square off
too. Which plays those are is guessed from the tiles that they touch, and shown before anything is saved.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Action, Play
from scorekeeper.game.checks.legality import check_geometry, new_tiles
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Board, Square, moved, neighbours, position_name, run_through, turned


class Shift(NamedTuple):
    """Where tiles move to: so many rows and columns on, after across and down have changed places if it `turns`."""

    rows: int
    columns: int
    turns: bool

    def of(self, square: Square) -> Square:
        row, column = turned(square) if self.turns else square
        return row + self.rows, column + self.columns


def follow_move(state: GameState, old: Play, new: Play, later: Iterable[Action]) -> list[Action]:
    """Return the later actions, with the plays that hang on `old` moved as it was moved to become `new`.

    `state` is the table before that word. An action that stays where it is comes back as the same object.
    """
    before = apply(state, old)
    after = apply(state, new)
    shift = _shift_between(old, new, after.board)
    if shift is None:
        return list(later)
    moving = set(old.squares)
    followed = []
    for action in later:
        placed = action
        if isinstance(action, Play):
            shifted = shifted_play(action, shift, after)
            if shifted and _follows(action, shifted, moving, before.board, after):
                placed = shifted
                moving.update(action.squares)
            else:
                moving.difference_update(action.squares)
        followed.append(placed)
        before = apply(before, action)
        after = apply(after, placed)
    return followed


def _shift_between(old: Play, new: Play, board: Board) -> Shift | None:
    """Return the shift that puts most old tiles on their letters in the new word. None unless the same word moved."""
    turns = len(old.laid) > 1 and new.direction != old.direction
    word = run_through(board, new.squares[0], new.direction) if len(old.laid) > 1 else new.squares
    votes: Counter[Shift] = Counter()
    for square, tile in old.laid:
        row, column = turned(square) if turns else square
        votes.update(Shift(at[0] - row, at[1] - column, turns) for at in word if board[at].letter == tile.letter)
    # Of shifts with equal votes, the shortest wins. It must place more than half of the tiles.
    best = max(votes, key=lambda shift: (votes[shift], -abs(shift.rows) - abs(shift.columns)), default=None)
    return best if best and 2 * votes[best] > len(old.laid) and best != Shift(0, 0, turns=False) else None


def shifted_play(play: Play, shift: Shift, state: GameState) -> Play | None:
    """Return the play in its new place, or None if that is off the board."""
    laid = tuple((shift.of(square), tile) for square, tile in play.laid)
    if not all(state.rules.board.holds(square) for square, _ in laid):
        return None
    at = position_name(laid[0][0], turned(play.direction) if shift.turns else play.direction)
    return written_out(replace(play, at=at, laid=laid), state.board)


def _follows(play: Play, shifted: Play, moving: set[Square], board: Board, after: GameState) -> bool:
    """Return whether a play moves with the tiles on the squares `moving`. `board` is the one that it was typed on."""
    touched = {beside for square in play.squares for beside in neighbours(square) if beside in board}
    if not touched & moving:
        return False
    if fits_board(shifted, after) != fits_board(play, after):
        return fits_board(shifted, after)
    # It fits both ways, or neither. It was placed by the tiles in its own word if it has any, else by those beside it.
    own_word = run_through({**board, **dict(play.laid)}, play.squares[0], play.direction)
    anchors = touched.intersection(own_word) or touched
    return len(anchors & moving) >= len(anchors - moving)


def fits_board(play: Play, state: GameState) -> bool:
    """Return whether a play's tiles make one unbroken word that joins this board."""
    try:
        check_geometry(state, play)
    except RuleError:
        return False
    return True


def retyped(play: Play, state: GameState) -> Play:
    """Return the play with an `at` and a `word` that lay its same tiles on a board which may have changed."""
    with suppress(RuleError):
        if new_tiles(state, play) == play.laid:
            return play
    return written_out(play, state.board)


def written_out(play: Play, board: Board) -> Play:
    """Return the play with the whole of its word on this board as its `word`, and that word's start as its `at`.

    An empty square between its tiles is written as `.`, so that the play can lay no other tile there.
    """
    tiles = {**board, **dict(play.laid)}
    first = run_through(tiles, play.squares[0], play.direction)[0]
    last = run_through(tiles, play.squares[-1], play.direction)[-1]
    length = sum(last) - sum(first) + 1  # Only the row or the column differs between the two.
    word = "".join(str(tiles.get(moved(first, play.direction, offset), ".")) for offset in range(length))
    return replace(play, at=position_name(first, play.direction), word=word)

"""Moving a word together with the later plays that hang on it.

A scorekeeper who types a word one square off goes on to type later plays against that word, so they are one square off
too. Which plays those are is guessed from the tiles that they touch, and shown before anything is saved.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Action, Play
from scorekeeper.game.checks.placement import check_geometry, new_tiles
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Board, Square, direction_of, moved, neighbours, position_name, run_through


class Shift(NamedTuple):
    """Where tiles move to: so many rows and columns on, after across and down have changed places if `turned`."""

    rows: int
    columns: int
    turned: bool

    def of(self, square: Square) -> Square:
        row, column = _turned(square) if self.turned else square
        return row + self.rows, column + self.columns


def _turned(pair: tuple[int, int]) -> tuple[int, int]:
    return pair[1], pair[0]


def follow_move(state: GameState, old: Play, new: Play, later: Sequence[Action]) -> list[Action]:
    """Return the later actions, with the plays that hang on `old` moved as it was moved to become `new`.

    `state` is the table before that word. An action that stays where it is comes back as the same object.
    """
    before = apply(state, old)
    after = apply(state, new)
    shift = _shift_between(old, new, after.board)
    if shift is None:
        return list(later)
    moving = {square for square, _ in old.laid}
    followed = []
    for action in later:
        placed = action
        if isinstance(action, Play):
            shifted = _shifted(action, shift, after)
            squares = {square for square, _ in action.laid}
            if shifted and _follows(action, shifted, moving, before.board, after):
                placed = shifted
                moving |= squares
            else:
                moving -= squares
        followed.append(placed)
        before = apply(before, action)
        after = apply(after, placed)
    return followed


def _shift_between(old: Play, new: Play, board: Board) -> Shift | None:
    """Return the shift that puts most of the old tiles on the same letters of the new word.

    It is None if the word has stayed where it was, or is another word altogether.
    """
    direction = direction_of(new.at)
    turned = len(old.laid) > 1 and direction != direction_of(old.at)
    new_squares = [square for square, _ in new.laid]
    word = run_through(board, new_squares[0], direction) if len(old.laid) > 1 else new_squares
    votes: Counter[Shift] = Counter()
    for square, tile in old.laid:
        row, column = _turned(square) if turned else square
        votes.update(Shift(at[0] - row, at[1] - column, turned) for at in word if board[at].letter == tile.letter)
    if not votes:
        return None
    # Of shifts with equal votes, the shortest wins. It must place more than half of the tiles.
    best = max(votes, key=lambda shift: (votes[shift], -abs(shift.rows) - abs(shift.columns)))
    return best if 2 * votes[best] > len(old.laid) and best != Shift(0, 0, turned=False) else None


def _shifted(play: Play, shift: Shift, state: GameState) -> Play | None:
    """Return the play in its new place, or None if that is off the board."""
    laid = tuple((shift.of(square), tile) for square, tile in play.laid)
    if not all(state.rules.board.holds(square) for square, _ in laid):
        return None
    direction = direction_of(play.at)
    at = position_name(laid[0][0], _turned(direction) if shift.turned else direction)
    return _written_out(replace(play, at=at, laid=laid), state.board)


def _follows(play: Play, shifted: Play, moving: set[Square], board: Board, after: GameState) -> bool:
    """Return whether a play moves with the tiles on the squares `moving`. `board` is the one that it was typed on."""
    laid = dict(play.laid)
    touched = {beside for square in laid for beside in neighbours(square) if beside in board}
    if not touched & moving:
        return False
    if _fits(shifted, after) != _fits(play, after):
        return _fits(shifted, after)
    # It fits both ways, or neither. It was placed by the tiles in its own word if it has any, else by those beside it.
    own_word = run_through({**board, **laid}, play.laid[0][0], direction_of(play.at))
    anchors = touched.intersection(own_word) or touched
    return len(anchors & moving) >= len(anchors - moving)


def _fits(play: Play, state: GameState) -> bool:
    try:
        check_geometry(state.rules.board, state.board, play.laid, direction_of(play.at))
    except RuleError:
        return False
    return True


def retyped(play: Play, state: GameState) -> Play:
    """Return the play with an `at` and a `word` that lay its same tiles on a board which may have changed."""
    try:
        unchanged = new_tiles(state.rules.board, state.board, play.at, play.word) == play.laid
    except RuleError:
        unchanged = False
    return play if unchanged else _written_out(play, state.board)


def with_only_its_tiles(play: Play) -> Play:
    """Return the play with `.` for each tile that it runs through, so that it can lay no other tile."""
    return _written_out(play, {})


def _written_out(play: Play, board: Board) -> Play:
    """Return the play with the whole of its word on this board as its `word`, and that word's start as its `at`."""
    laid = dict(play.laid)
    direction = direction_of(play.at)
    first, _ = play.laid[0]
    last, _ = play.laid[-1]
    while moved(first, direction, -1) in board:
        first = moved(first, direction, -1)
    while moved(last, direction) in board:
        last = moved(last, direction)
    length = sum(last) - sum(first) + 1  # Only the row or the column differs between the two.
    squares = [moved(first, direction, offset) for offset in range(length)]
    word = "".join(str(laid.get(square) or board.get(square) or ".") for square in squares)
    return replace(play, at=position_name(first, direction), word=word)

"""The turns that a photograph proposes: one play, several that were missed, or none."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.game.actions import Play
from scorekeeper.game.camera.differences import differences, new_tiles_of
from scorekeeper.game.corrections.moving import fits_board, written_out
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Board, LaidTiles, Square
from scorekeeper.game.rebuild import orders_of_play

# One recorded square that looks wrong is as likely a misreading as a slip. With this many, the record is checked first.
_WRONG_SQUARES_TO_CHECK = 2


@dataclass(frozen=True)
class Proposal:
    """What to put to the scorekeeper: `nothing` new, one `play`, several `missed` plays, or a `check` of the board.

    `tiles` are those of the play or plays. `unexplained` has the other squares that clearly differ from the record.
    """

    kind: Literal["nothing", "play", "missed", "check"]
    tiles: LaidTiles = ()
    unexplained: tuple[Square, ...] = ()


@dataclass(frozen=True)
class NextPlays:
    """The plays of some new tiles that could come first, and the fewest plays that lay them all."""

    choices: tuple[Play, ...] = ()
    plays_left: int = 0


def propose(
    state: GameState, seen: Board, doubtful: Collection[Square], with_one_play: Board, pause: Pause = no_pause
) -> Proposal:
    """Return what a photograph proposes.

    `seen` is all that it shows, though not clearly on the `doubtful` squares. `with_one_play` is the record with the
    likeliest one play, or with none.
    """
    record = state.board
    differing = differences(record, seen)
    clear = [each for each in differing if each.square not in doubtful]
    wrong = tuple(each.square for each in clear if each.recorded)
    if state.status != "playing":
        return Proposal("check" if differing else "nothing")
    if len(wrong) >= _WRONG_SQUARES_TO_CHECK:
        return Proposal("check")

    play = new_tiles_of(record, with_one_play)
    if any(not each.recorded and each.square not in with_one_play for each in clear):
        without_doubts = {square: tile for square, tile in seen.items() if square not in doubtful} | dict(play)
        for board in (seen, without_doubts):
            if plays_left := next_plays(state, board, pause).plays_left:
                return Proposal("missed" if plays_left > 1 else "play", new_tiles_of(record, board), wrong)
    unexplained = tuple(each.square for each in clear if each.recorded or each.square not in with_one_play)
    if play:
        return Proposal("play", play, unexplained)
    return Proposal("check" if unexplained else "nothing")


def next_plays(state: GameState, seen: Board, pause: Pause = no_pause) -> NextPlays:
    """Return the plays that could be next on the way to the seen board. There are none if its new tiles make none."""
    orders = orders_of_play(state.rules, state.board, seen, pause=pause) if state.status == "playing" else []
    # Only so many orders are given. But any play of theirs that is legal already could as well come first.
    plays = {play.laid: play for order in orders for play in order if fits_board(play, state)}
    choices = tuple(written_out(play, state.board) for play in plays.values())
    return NextPlays(choices, len(orders[0]) if orders else 0)

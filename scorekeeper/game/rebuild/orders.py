"""The orders in which some new tiles could have been played, when no scores are known."""

from collections.abc import Iterator
from contextlib import suppress

from scorekeeper.core.pausing import Pause
from scorekeeper.game.actions import Play
from scorekeeper.game.equipment.board import Board
from scorekeeper.game.rebuild.effort import Effort, OutOfStepsError
from scorekeeper.game.rebuild.plays import PlayFinder
from scorekeeper.game.rebuild.runs import TileBits
from scorekeeper.game.rules import Rules

_STEPS = 200_000


def orders_of_play(
    rules: Rules, board_before: Board, board_after: Board, limit: int = 24, *, pause: Pause | None = None
) -> list[tuple[Play, ...]]:
    """Return up to `limit` ways to lay the new tiles of `board_after` in as few legal plays as can lay them.

    Tiles that one play can lay give that one way. There is none if no tile is new, if no plays can lay them, or if the
    search reaches its bound before it finds one. Tiles that were there before are taken as `board_before` has them.
    """
    finder = PlayFinder(rules, {**board_after, **board_before}, Effort(_STEPS, pause))
    laid = finder.runs.bits_of(board_before)
    new_tiles = (finder.runs.every_tile & ~laid).bit_count()
    orders: list[tuple[Play, ...]] = []
    with suppress(OutOfStepsError):
        for plays in range(1, new_tiles + 1):
            for order in _orders(finder, laid, plays):
                orders.append(order)
                if len(orders) >= limit:
                    break
            if orders:
                break
    return orders


def _orders(finder: PlayFinder, laid: TileBits, plays: int) -> Iterator[tuple[Play, ...]]:
    """Yield each way to lay the rest of the board in exactly so many plays, with the longer plays first."""
    finder.effort.spend(5)
    if finder.runs.fewest_plays_left(laid) > plays:
        return
    if plays == 0:
        yield ()
        return
    for candidate in sorted(finder.plays_after(laid), key=lambda each: -len(each.play.laid)):
        for rest in _orders(finder, laid | candidate.tiles, plays - 1):
            yield candidate.play, *rest

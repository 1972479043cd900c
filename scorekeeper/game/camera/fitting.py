"""Fitting the recorded plays to the real board, with as few slips as will explain it.

The plays are taken in order. Each may have a wrong, a missing or an extra tile, lie somewhere else, or have been taken
off. Only the few best fits are kept from one play to the next, which bounds the work.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, lru_cache, partial
from itertools import islice
from operator import attrgetter

from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.game.actions import Play
from scorekeeper.game.camera.differences import is_seen_as
from scorekeeper.game.corrections.moving import fits_board, written_out
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import ACROSS, DOWN, Board, Direction, Square, moved, position_name
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import BLANK, Tile
from scorekeeper.game.rebuild import orders_of_play

# What each explanation counts for, in slips. A wrong, a missing or an extra tile is one.
_MOVED = 1.0
_EACH_SQUARE_MOVED = 0.01  # Of two places that fit a word, the nearer is likelier.
_TAKEN_OFF = 2.0
_UNRECORDED_PLAY = 1.5
_MOST_IN_ONE_PLAY = 5.0
_AS_LIKELY = 0.9  # A fit within this of the best is offered too.

_FITS_KEPT = 12
_MOST_LEFT_OVER = 40  # With more tiles than this unrecorded, their order is not searched for.
_MOST_SQUARES_SEARCHED = 100_000  # By all the plays in all the fits. A board that needs more has no fit.

_SlipCounter = Callable[[tuple[Square, ...]], tuple[float, bool]]  # `_slips` for one play.


@dataclass(frozen=True)
class Fit:
    """The recorded plays as the real board has them, with None for one that is not there, and the board they make."""

    plays: tuple[Play | None, ...]
    board: Board
    slips: float


def best_fits(start: GameState, plays: Sequence[Play], seen: Board, pause: Pause = no_pause) -> list[Fit]:
    """Return the likeliest fits of the plays that stand, best first. `start` is their game before its first turn.

    The seen tiles that a fit leaves over can always be laid as further plays. If there is no such fit, there is none.
    """
    intact = [all(is_seen_as(tile, seen.get(square)) for square, tile in play.laid) for play in plays]
    held = {square for play, whole in zip(plays, intact, strict=True) if whole for square in play.squares}
    free = set(seen) - held
    fits = [Fit((), {}, 0)]
    squares_searched = 0
    for play, whole in zip(plays, intact, strict=True):
        squares_searched += sum(len(free.difference(fit.board)) for fit in fits)
        if squares_searched > _MOST_SQUARES_SEARCHED:
            return []
        slips_on = cache(partial(_slips, play, seen))  # The fits have most of their stretches in common.
        longer: list[Fit] = []
        for fit in fits:
            with_play = _with_play(start, fit, play, seen, free, slips_on, pause, intact=whole)
            longer += islice(with_play, _FITS_KEPT)
            if not whole:
                still_there = sum(is_seen_as(tile, seen.get(square)) for square, tile in play.laid)
                longer.append(Fit((*fit.plays, None), fit.board, fit.slips + _TAKEN_OFF + still_there))
        fits = sorted(longer, key=attrgetter("slips"))[:_FITS_KEPT]

    complete: list[Fit] = []
    for fit in fits:
        if any(fit.slips > each.slips + _AS_LIKELY for each in complete):
            break
        if len(seen) - len(fit.board) > _MOST_LEFT_OVER:
            continue
        if len(fit.board) == len(seen):
            complete.append(fit)
        elif orders := orders_of_play(start.rules, fit.board, seen, limit=1, pause=pause):
            complete.append(replace(fit, slips=fit.slips + _UNRECORDED_PLAY * len(orders[0])))
    complete.sort(key=attrgetter("slips"))
    return [fit for fit in complete if fit.slips <= complete[0].slips + _AS_LIKELY]


def _with_play(
    start: GameState,
    fit: Fit,
    play: Play,
    seen: Board,
    free: set[Square],
    slips_on: _SlipCounter,
    pause: Pause,
    *,
    intact: bool,
) -> Iterator[Fit]:
    """Yield the fit with each legal play that the recorded one could have been, the likeliest first.

    A play that is `intact` keeps its tiles, and can only gain some. No play takes a tile of another that is intact.
    """
    state = replace(start, board=fit.board)
    own = set(play.squares) if intact else set()
    likely = []
    for squares, direction in _lines_of_tiles(state, (free | own) - set(fit.board)):
        pause()
        if own.issubset(squares):
            slips, has_moved = slips_on(squares)
            if slips <= _MOST_IN_ONE_PLAY:
                likely.append((slips, squares, direction, has_moved))
    for slips, squares, direction, has_moved in sorted(likely):
        laid = tuple(zip(squares, _named_tiles(play, squares, seen, has_moved=has_moved), strict=True))
        real = Play(position_name(squares[0], direction), "", play.announced, play.rack, laid=laid)
        if fits_board(real, state):
            real = play if laid == play.laid else written_out(real, fit.board)
            yield Fit((*fit.plays, real), {**fit.board, **dict(laid)}, fit.slips + slips)


def _lines_of_tiles(state: GameState, unplayed: set[Square]) -> Iterator[tuple[tuple[Square, ...], Direction]]:
    """Yield each stretch of the unplayed squares that a rack could fill, running through the tiles on the board."""
    most = state.rules.rack_size + state.rules.power_tiles
    for first in unplayed:
        yield (first,), ACROSS
        for direction in (ACROSS, DOWN):
            squares = [first]
            square = moved(first, direction)
            while len(squares) < most and (square in unplayed or square in state.board):
                if square in unplayed:
                    squares.append(square)
                    yield tuple(squares), direction
                square = moved(square, direction)


def _slips(play: Play, seen: Board, squares: tuple[Square, ...]) -> tuple[float, bool]:
    """Return how many slips make the tiles on these squares into the recorded play, and whether one is its place."""
    recorded = dict(play.laid)
    shared = [square for square in squares if square in recorded]
    agreeing = sum(is_seen_as(recorded[square], seen[square]) for square in shared)
    in_place = len(squares) + len(recorded) - len(shared) - agreeing if shared else float("inf")

    faces = tuple(tile.face for tile in recorded.values())
    unlike = _tiles_unlike(faces, tuple(seen[square].face for square in squares))
    if 2 * unlike > len(faces):
        return in_place, False
    distance = sum(abs(here - there) for here, there in zip(squares[0], play.laid[0][0], strict=True))
    elsewhere = _MOVED + unlike + _EACH_SQUARE_MOVED * (1 + distance)
    return min(in_place, elsewhere), elsewhere < in_place


@lru_cache(maxsize=4096)
def _tiles_unlike(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    """Return how many tiles of the longer of two plays are not in the other, in the same order."""
    alike = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return max(len(first), len(second)) - alike


def _named_tiles(play: Play, squares: tuple[Square, ...], seen: Board, *, has_moved: bool) -> list[Tile]:
    """Return the tiles seen on these squares. A blank stands for the letter recorded in its place, if there is one."""
    recorded = dict(play.laid)
    if has_moved and len(squares) == len(recorded):
        recorded = dict(zip(squares, recorded.values(), strict=True))
    elif has_moved:
        blanks = (tile for _, tile in play.laid if tile.face == BLANK)
        recorded = dict(zip((square for square in squares if seen[square].face == BLANK), blanks, strict=False))
    tiles = []
    for square in squares:
        was, tile = recorded.get(square), seen[square]
        if was and is_seen_as(was, tile):
            tile = was
        elif was and tile == UNNAMED_BLANK:
            tile = Tile(was.letter, "blank")
        tiles.append(tile)
    return tiles

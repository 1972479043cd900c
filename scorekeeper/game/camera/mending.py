"""The corrections that would make a game's record agree with the real board."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.game.actions import Action, Challenge, Correct, Pass, Play, Turn
from scorekeeper.game.camera.differences import new_tiles_of
from scorekeeper.game.camera.fitting import Fit, best_fits
from scorekeeper.game.corrections.checking import challenge_again
from scorekeeper.game.corrections.moving import Shift, fits_board, shifted_play
from scorekeeper.game.corrections.planning import MAX_STEPS, CorrectionPlan, CorrectionStep, plan_correction
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Board, LaidTiles, Square, neighbours
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.game.game import Game
from scorekeeper.game.previews import with_blanks_named

MAX_OFFERS = 3
# A plan lists what happens to every turn but its last step's. With this step last, it lists them all.
_NO_CHANGE = CorrectionStep(Correct(0, 0, ()))


class TakenOff(NamedTuple):
    """A recorded play that is not on the real board, and what a correction enters for that, if anything."""

    line: PlayLine
    entered: Action | None


@dataclass(frozen=True)
class Offer:
    """A correction to put to the scorekeeper, and the game as it would leave it."""

    steps: tuple[CorrectionStep, ...]
    plan: CorrectionPlan
    taken_off: tuple[TakenOff, ...]
    unnamed: tuple[Square, ...]  # The blanks whose letters must be asked for before the steps can be used.
    left_over: LaidTiles  # The seen tiles that belong to turns which have yet to be recorded.


def offer_corrections(game: Game, seen: Board, *, has_list: bool, pause: Pause = no_pause) -> list[Offer]:
    """Return the likeliest corrections, best first. There are none if the record only lacks new turns, or none fits."""
    standing = [line for line in game.lines if isinstance(line, PlayLine) and not line.withdrawn]
    plays = [line.action for line in standing if isinstance(line.action, Play)]
    offers: list[Offer] = []
    for fit in best_fits(GameState.start(game.setup), plays, seen, pause):
        for changes, taken_off in _ways_to_enter(game, fit):
            if not 0 < len(changes) < MAX_STEPS or len(offers) == MAX_OFFERS:
                continue
            steps = tuple(CorrectionStep(change, alone=True) for change in changes)
            unnamed = tuple(square for square, tile in fit.board.items() if tile == UNNAMED_BLANK)
            with suppress(RuleError):  # Such as a challenge after the game was won.
                plan = plan_correction(game, [*_scorable(game, steps), _NO_CHANGE], has_list=has_list, pause=pause)
                offers.append(Offer(steps, plan, tuple(taken_off), unnamed, new_tiles_of(fit.board, seen)))
    return offers


def _ways_to_enter(game: Game, fit: Fit) -> Iterator[tuple[list[Correct], list[TakenOff]]]:
    """Yield the changes that make a fit of the game, with the plays that they take off.

    If the last action of all is a play that has gone, it may also have been taken back, and cost no turn.
    """
    changes: list[Correct] = []
    taken_off: list[TakenOff] = []
    taken_back = None
    inserted = 0
    for line, real in _real_plays(game, fit):
        at = line.index + inserted
        if real is None:
            if line.index == len(game.actions) - 1:
                taken_back = [*changes, Correct(at, at + 1, ())], [*taken_off, TakenOff(line, None)]
            losing = _losing_the_turn(game, line)
            changes.append(replace(losing, start=losing.start + inserted, stop=losing.stop + inserted))
            taken_off.append(TakenOff(line, losing.replacement[0]))
            inserted += losing.start == losing.stop
        elif real != line.action:
            changes.append(Correct(at, at + 1, (real,)))
    yield changes, taken_off
    if taken_back:
        yield taken_back


def _real_plays(game: Game, fit: Fit) -> Iterator[tuple[PlayLine, Play | None]]:
    """Yield the line of each recorded play, with the play as the fit has it."""
    fitted = iter(fit.plays)
    start = GameState.start(game.setup)
    board: dict[Square, Tile] = {}
    shifts: dict[Square, Shift] = {}  # How the tile on each recorded square has moved.
    for line in game.lines:
        if not (isinstance(line, PlayLine) and isinstance(recorded := line.action, Play)):
            continue
        if line.withdrawn:
            yield line, _moved_along(recorded, shifts, replace(start, board=board))
            continue
        real = next(fitted)
        yield line, real
        if real:
            board |= dict(real.laid)
            (row, column), (new_row, new_column) = recorded.squares[0], real.squares[0]
            if (len(real.laid), real.direction) == (len(recorded.laid), recorded.direction):
                shifts |= dict.fromkeys(recorded.squares, Shift(new_row - row, new_column - column, turns=False))


def _moved_along(withdrawn: Play, shifts: dict[Square, Shift], state: GameState) -> Play:
    """Return a withdrawn play, of which the real board shows nothing, moved as the tiles that it touched have moved."""
    touched = [shifts[beside] for square in withdrawn.squares for beside in neighbours(square) if beside in shifts]
    if not touched or not (touched[0].rows or touched[0].columns):
        return withdrawn
    moved = shifted_play(withdrawn, touched[0], state)
    return moved if moved and fits_board(moved, state) else withdrawn


def _losing_the_turn(game: Game, play: PlayLine) -> Correct:
    """Return the change by which a play comes off and its turn is lost: a challenge, or a pass where there are none."""
    after = play.index + 1
    if game.setup.rules.challenge == "void":
        return Correct(play.index, after, (Pass(),))
    for line in game.action_lines[after:]:
        if isinstance(line, ChallengeLine):
            return Correct(line.index, line.index + 1, (replace(challenge_again(line), ruling="invalid"),))
        if isinstance(line.action, Turn):
            break
    others = [seat for seat in game.state_after(after).active if seat != play.seat]
    challenger = next((seat for seat in others if seat > play.seat), others[0])
    return Correct(after, after, (Challenge(challenger, ruling="invalid"),))


def _scorable(game: Game, steps: Sequence[CorrectionStep]) -> Iterator[CorrectionStep]:
    """Yield the steps with some letter for each blank that has none yet."""
    for step in steps:
        named = tuple(with_blanks_named(action, game.setup.rules.tiles) for action in step.change.replacement)
        yield replace(step, change=replace(step.change, replacement=named))

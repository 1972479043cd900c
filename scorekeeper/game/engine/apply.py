"""The one function through which every game is played and replayed. It refuses nothing: `checks` does."""

from scorekeeper.game.actions import (
    Action,
    Adjust,
    Challenge,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Resign,
    Star,
    TilesLeft,
)
from scorekeeper.game.checks.tile_counts import finish_doubt
from scorekeeper.game.engine.challenges import lay_points, lay_tiles, settle_challenge
from scorekeeper.game.engine.copying import replace, with_added, with_item
from scorekeeper.game.engine.lines import ScoreLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.engine.turn_order import end_turn, skip_turns


def apply(state: GameState, action: Action) -> GameState:
    """The table after `action`, whose facts (the tiles laid, the verdict) are already filled in."""
    after = _effect(state, action)
    if state.rules.finish_line:
        after = replace(after, reached=_reached(state, after))
    return replace(skip_turns(after), applied=state.applied + 1)


def _effect(state: GameState, action: Action) -> GameState:
    def noted(seat: int | None, points: int = 0, doubt: str | None = None) -> GameState:
        return state.with_line(ScoreLine(index=state.applied, seat=seat, action=action, points=points, doubt=doubt))

    match action:
        case Play():
            return lay_tiles(state, action)
        case Points():
            return lay_points(state, action)
        case Exchange() | Pass():
            passes = state.passes + 1 if isinstance(action, Pass) else 0
            return end_turn(replace(noted(state.turn), open_play=None, passes=passes, zeros=state.zeros + 1))
        case Challenge():
            return settle_challenge(state, action, state.open_play) if state.open_play else noted(action.by)
        case Finish():
            doubt = finish_doubt(state, action)
            finish = action if state.reached is None else Finish()
            return replace(noted(None, doubt=doubt.message if doubt else None), finish=finish, open_play=None)
        case Adjust():
            return noted(action.seat, action.points)
        case Overtime():
            return replace(noted(action.seat), overtime=with_item(state.overtime, action.seat, action.seconds))
        case TilesLeft():
            return replace(noted(None), pouch=action.pouch, racks=action.racks)
        case Star():
            after = replace(noted(action.seat, action.points or 0), stars=with_added(state.stars, action.seat, -1))
            return replace(after, extra_turns=state.extra_turns + 1, open_play=None) if action.extra_turn else after
        case Resign():
            resigned = (*state.resigned, action.seat) if len(state.active) > 1 else state.resigned
            return replace(noted(action.seat), resigned=resigned, passes=0)


def _reached(before: GameState, after: GameState) -> int | None:
    """The first to their target keeps it until the finish if they keep the points. An earlier classic ending stands."""
    seats = after.setup.seats
    there = [seat for seat in after.active if (goal := seats[seat].target) is not None and after.points[seat] >= goal]
    if before.finish or before.reached in there:
        return before.reached
    if after.finish or len(after.active) < 2 or (before.played_out and after.played_out):
        return None
    return there[0] if there else None

"""Who starts, whose turn comes next, and the turns that are skipped."""

from scorekeeper.game.engine.copying import replace, with_added
from scorekeeper.game.engine.lines import LostTurn, ScoreLine
from scorekeeper.game.engine.state import GameState


def end_turn(state: GameState) -> GameState:
    if state.extra_turns:
        return replace(state, extra_turns=state.extra_turns - 1)
    return replace(state, turn=(state.turn + 1) % len(state.points))


def skip_turns(state: GameState) -> GameState:
    """Pass over seats that have resigned or owe a turn, for as long as play goes on."""
    while (state.turn in state.resigned or state.owed[state.turn]) and state.status == "playing":
        if state.turn not in state.resigned:
            state = state.with_line(ScoreLine(index=state.applied, seat=state.turn, action=LostTurn()))
            state = replace(state, owed=with_added(state.owed, state.turn, -1), passes=0, zeros=state.zeros + 1)
        state = end_turn(replace(state, extra_turns=0))
    return state

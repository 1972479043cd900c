"""Who starts, whose turn comes next, and the turns that are skipped."""

from collections.abc import Sequence

from scorekeeper.game.copying import replace
from scorekeeper.game.errors import RuleError
from scorekeeper.game.lines import Line, LostTurn
from scorekeeper.game.state import State, added
from scorekeeper.game.tiles import BLANK, TileSet


def draw_leaders(tile_set: TileSet, draws: Sequence[Sequence[str]]) -> tuple[int, ...]:
    """The seats that lead the draw for who starts, given the faces that each drew, in order.

    One seat: it starts. Several: they tied for best, and only they draw again.
    """
    order = (BLANK, *tile_set.alphabet)
    for seat, faces in enumerate(draws):
        for face in faces:
            if face not in order:
                message = f"The {tile_set.title} set has no tile {face}. Type one letter, or ? for a blank."
                raise RuleError("unknown-tile", message, field=f"draws.{seat}")
    leaders, attempt = tuple(range(len(draws))), 0
    while len(leaders) > 1 and all(len(draws[seat]) > attempt for seat in leaders):
        best = min((draws[seat][attempt] for seat in leaders), key=order.index)
        leaders = tuple(seat for seat in leaders if draws[seat][attempt] == best)
        attempt += 1
    return leaders


def end_turn(state: State) -> State:
    if state.extra_turns:
        return replace(state, extra_turns=state.extra_turns - 1)
    return replace(state, turn=(state.turn + 1) % len(state.points))


def skip_turns(state: State) -> State:
    """Pass over seats that have resigned or owe a turn, for as long as play goes on."""
    while (state.turn in state.resigned or state.owed[state.turn]) and state.status == "playing":
        if state.turn not in state.resigned:
            state = state.with_line(Line(index=state.applied, seat=state.turn, action=LostTurn()))
            state = replace(state, owed=added(state.owed, state.turn, -1), passes=0, zeros=state.zeros + 1)
        state = end_turn(replace(state, extra_turns=0))
    return state

"""How a game would stand if no seat had started with a handicap."""

from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.setup import played_level


def without_handicaps(state: GameState) -> GameState:
    """Return the state with each seat's handicap taken off, so that its ending is counted and settled afresh.

    A Finish Line game that only a handicap brought to an end is unfinished, since nobody knows who would have won.
    """
    points = tuple(total - handicap for total, handicap in zip(state.points, state.setup.handicaps, strict=True))
    level = replace(state, setup=played_level(state.setup), points=points)
    if state.reached is None or not state.setup.handicaps[state.reached]:
        return level
    at_target = (
        seat for seat in (state.reached, *state.active) if points[seat] >= (state.setup.seats[seat].target or 0)
    )
    reached = next(at_target, None)
    return replace(level, reached=reached, finish=None if reached is None else state.finish)

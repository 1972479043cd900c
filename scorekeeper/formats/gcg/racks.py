"""The racks that a finished game shows, though nobody recorded them.

A seat that draws no more tiles holds exactly those that it goes on to play and those that it has left at the end.
Nothing is worked out before the game is finished, so a file never does a player's tile tracking for them.
"""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.game.actions import Exchange, Play
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import read_rack
from scorekeeper.game.game import Game
from scorekeeper.game.previews import known_racks

Faces = tuple[str, ...]


class HeldTiles(NamedTuple):
    """What a seat held at one moment: its `tiles` if they are known, and their `number` if the pouch was empty."""

    tiles: Faces | None = None
    number: int | None = None

    def keeps_some_after(self, laid: int) -> bool:
        """Whether the pouch was empty, and a play of so many tiles did not go out."""
        if self.number is None:
            return False
        return laid < (self.number if self.tiles is None else len(self.tiles))


def final_racks(game: Game) -> list[Faces | None]:
    """Return each seat's unplayed tiles, as they were counted or as the board leaves them. None is unknown."""
    outcome, state = game.outcome, game.state
    if outcome and outcome.racks_counted:
        counted = Counter(face for tally in outcome.tallies for face in tally.rack)
        if counted and counted <= state.unseen:
            return [tally.rack for tally in outcome.tallies]
    if outcome and state.out is not None and any(racks := known_racks(state)):
        return [read_rack(rack) for rack in racks]
    return [None] * len(game.setup.seats)


def holdings(game: Game) -> list[HeldTiles]:
    """Return what the seat of each line held just before it, by working backwards from the final racks."""
    states = list(accumulate(game.actions, apply, initial=GameState.start(game.setup)))
    racks = final_racks(game)
    found = []
    for line in reversed(game.lines):
        if line.seat is None:
            found.append(HeldTiles())
            continue
        before, rack = states[line.index], racks[line.seat]
        if isinstance(line.action, Exchange):
            rack = None
        elif isinstance(line, PlayLine) and isinstance(line.action, Play) and not line.withdrawn:
            laid = tuple(tile.face for _, tile in line.action.laid)
            rack = None if rack is None or before.pouch else laid + rack
        racks[line.seat] = rack
        found.append(HeldTiles(rack, None if before.pouch else before.racks[line.seat]))
    return found[::-1]

"""Recounting a game: its scores as the players announced them, beside its scores as the tiles make them."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scorekeeper.game.actions import Play
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.game import Game


class ScoreDifference(NamedTuple):
    line: PlayLine  # As it is computed.
    announced: int


@dataclass(frozen=True)
class Recount:
    """One game counted both ways, and the plays on which the two counts differ."""

    announced: Game
    computed: Game
    differences: tuple[ScoreDifference, ...]

    @property
    def winner_changes(self) -> bool:
        announced, computed = (game.winners or leaders(game.scores) for game in (self.announced, self.computed))
        return announced != computed


def recount(game: Game) -> Recount:
    computed = _counted_by(game, "computed")
    differences = [
        ScoreDifference(line, line.action.announced)
        for line in computed.lines
        if isinstance(line, PlayLine) and isinstance(line.action, Play)
        if line.action.announced is not None and line.action.announced != line.claimed
    ]
    return Recount(_counted_by(game, "announced"), computed, tuple(differences))


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def _counted_by(game: Game, counts: Literal["computed", "announced"]) -> Game:
    if game.setup.rules.counts == counts:
        return game
    return Game.load(replace(game.setup, rules=replace(game.setup.rules, counts=counts)), game.actions)

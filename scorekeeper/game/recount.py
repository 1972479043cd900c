"""Two versions of one game side by side: before and after a correction, or as announced and as computed."""

from dataclasses import dataclass, replace

from scorekeeper.game.actions import Play
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.game import Game


@dataclass(frozen=True)
class Recount:
    """A game by the scores that were called and by those that the tiles make, with the plays that differ."""

    announced: Game
    computed: Game
    differences: tuple[tuple[PlayLine, int], ...]  # A play as computed, and what was announced for it.

    @property
    def winner_changes(self) -> bool:
        return _leaders(self.announced) != _leaders(self.computed)


def _leaders(game: Game) -> tuple[int, ...]:
    return game.winners or leaders(game.scores)


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def recount(game: Game) -> Recount:
    def counting(counts: str) -> Game:
        if game.setup.rules.counts == counts:
            return game
        rules = game.setup.rules.with_options({"counts": counts})
        return Game.load(replace(game.setup, rules=rules), game.actions)

    computed = counting("computed")
    differences = [
        (line, line.action.announced)
        for line in computed.lines
        if isinstance(line, PlayLine) and isinstance(line.action, Play)
        if line.action.announced is not None and line.action.announced != line.claimed
    ]
    return Recount(counting("announced"), computed, tuple(differences))

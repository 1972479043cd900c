"""Two versions of one game side by side: before and after a correction, or as announced and as computed."""

from dataclasses import dataclass, replace

from scorekeeper.game.actions import Play
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import ChallengeLine, Line, PlayLine
from scorekeeper.game.narration import label
from scorekeeper.game.phrases import joined
from scorekeeper.game.setup import Setup
from scorekeeper.game.tiles import plain


def line_effect(setup: Setup, old: Line, new: Line) -> str | None:
    """What a correction does to one line, if anything: to its place, its score, who played it or a challenged word."""
    if isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine) and set(old.on_board) != set(new.on_board):
        was, now = (joined(map(plain, line.on_board)) or "a play" for line in (old, new))
        return f"The challenge of {was} becomes one of {now}, and keeps its verdict."
    changes = []
    if old.seat != new.seat and new.seat is not None:
        changes.append(f"goes to {setup.name(new.seat)}")
    old_word, new_word = (
        line.scored.main if isinstance(line, PlayLine) and line.scored else None for line in (old, new)
    )
    if old_word and new_word and old_word.text == new_word.text and old_word.at != new_word.at:
        changes.append(f"moves to {new_word.at}")
    elif label(old) != label(new):
        changes.append(f"becomes {label(new)}")
    if old.points != new.points:
        changes.append(f"scores {new.points}, not {old.points}")
    return f"{label(old)} {joined(changes)}." if changes else None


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

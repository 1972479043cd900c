"""Two versions of one game side by side: before and after a correction, or as announced and as computed."""

from dataclasses import dataclass, replace

from scorekeeper.game.actions import Correct, Play
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import ChallengeLine, Line, LostTurn, PlayLine
from scorekeeper.game.narration import label
from scorekeeper.game.phrases import joined
from scorekeeper.game.result_words import headline
from scorekeeper.game.tiles import plain


def correction_effects(before: Game, after: Game, correct: Correct) -> list[str]:
    """What a correction does to the later turns: their scores, who played them, and challenged words."""
    old = _lines_from(before, correct.stop)
    new = _lines_from(after, correct.start + len(correct.replacement))
    said = [effect for pair in zip(old, new, strict=True) if (effect := _effect(before, *pair))]
    if before.outcome and before.winners != after.winners:
        said.append(f"The result changes. {headline(after)}.")
    return said


def _lines_from(game: Game, index: int) -> list[Line]:
    return [line for line in game.lines if line.index >= index and not isinstance(line.action, LostTurn)]


def _effect(game: Game, old: Line, new: Line) -> str | None:
    if isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine) and old.words != new.words:
        was, now = (joined(map(plain, line.words)) or "a play" for line in (old, new))
        return f"The challenge of {was} becomes one of {now}, and keeps its verdict."
    changes = []
    if old.seat != new.seat and new.seat is not None:
        changes.append(f"goes to {game.setup.name(new.seat)}")
    if label(old) != label(new):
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

"""What an action would do, worked out by entering it in a copy. No word is judged, so it is no dictionary."""

from dataclasses import dataclass, replace

from scorekeeper.game.actions import Action, Entry, Finish, Play
from scorekeeper.game.checks import EVERY_WORD
from scorekeeper.game.errors import RuleError
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import Line
from scorekeeper.game.tiles import BLANK, Tile, TileSet


@dataclass(frozen=True)
class Preview:
    """The game after an action, the action's own line, and what must be confirmed first."""

    after: Game
    line: Line
    doubt: RuleError | None


def preview(game: Game, action: Action) -> Preview:
    """A challenge is taken to fail."""
    doubt = None
    try:
        after = game.enter(action, EVERY_WORD)
    except RuleError as error:
        if not error.confirmable:
            raise
        after, doubt = game.enter(confirmed(action), EVERY_WORD), error
    return Preview(after, next(line for line in after.lines if line.index == len(game.actions)), doubt)


def confirmed(entry: Entry) -> Entry:
    """The entry with every doubt about it overridden."""
    return replace(entry, confirmed=True) if isinstance(entry, Play | Finish) else entry


def with_blanks_named(action: Action, tiles: TileSet) -> Action:
    """A play that is being typed has `?` for a blank whose letter is not chosen yet. Any letter scores the same."""
    if not isinstance(action, Play):
        return action
    return replace(action, word=action.word.replace(BLANK, str(Tile(tiles.alphabet[0], "blank"))))

"""What an entry would do, worked out by entering it in a copy. No word is judged, so it is no dictionary."""

from dataclasses import dataclass, replace

from scorekeeper.game.actions import Action, Correct, Entry, Finish, Play
from scorekeeper.game.comparing import correction_effects
from scorekeeper.game.errors import RuleError
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import Line, PlayLine
from scorekeeper.game.scoring import ScoredPlay
from scorekeeper.game.tiles import BLANK, Tile


class _EveryWord:
    def __contains__(self, word: object) -> bool:
        return True


@dataclass(frozen=True)
class Preview:
    """The game after an entry, the entry's own line, what must be confirmed, and a correction's effects."""

    after: Game
    line: Line | None
    doubt: RuleError | None
    effects: list[str]

    @property
    def scored(self) -> ScoredPlay | None:
        return self.line.scored if isinstance(self.line, PlayLine) else None


def preview(game: Game, entry: Entry) -> Preview:
    """A challenge is taken to fail, and `?` in a play is a blank whose letter is not chosen yet."""
    entry, doubt = _with_blanks_named(entry, str(Tile(game.setup.rules.tiles.alphabet[0], "blank"))), None
    try:
        after = game.enter(entry, _EveryWord())
    except RuleError as error:
        if not error.confirmable:
            raise
        after, doubt = game.enter(confirmed(entry), _EveryWord()), error
    if isinstance(entry, Correct):
        line = _line_of(after, entry.start) if entry.replacement else None
        return Preview(after, line, doubt, correction_effects(game, after, entry))
    return Preview(after, _line_of(after, len(game.actions)) if isinstance(entry, Action) else None, doubt, [])


def confirmed(entry: Entry) -> Entry:
    """The entry with every doubt about it overridden."""
    if isinstance(entry, Correct):
        actions = tuple(replace(a, confirmed=True) if isinstance(a, Play | Finish) else a for a in entry.replacement)
        return replace(entry, confirmed=True, replacement=actions)
    return replace(entry, confirmed=True) if isinstance(entry, Play | Finish) else entry


def _line_of(game: Game, index: int) -> Line:
    return next(line for line in game.lines if line.index == index)


def _with_blanks_named(entry: Entry, blank: str) -> Entry:
    def named(play: Play) -> Play:
        return replace(play, word=play.word.replace(BLANK, blank))

    if isinstance(entry, Correct):
        return replace(entry, replacement=tuple(named(a) if isinstance(a, Play) else a for a in entry.replacement))
    return named(entry) if isinstance(entry, Play) else entry

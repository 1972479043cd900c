"""A game: its journal, the state that comes of replaying it, and the record that files and sheets are made from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause, with_pauses
from scorekeeper.game.actions import Action, Correct, Entry, Redo, Reopen, Rewrite, Sign, Undo
from scorekeeper.game.checks import legality, references, room, tile_counts
from scorekeeper.game.corrections.checking import admit_correction
from scorekeeper.game.corrections.verdicts import mark_kept_verdicts
from scorekeeper.game.engine.apply import apply, replay
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.handicaps import without_handicaps
from scorekeeper.game.engine.lines import ChallengeLine, LostTurn, ScoreLine
from scorekeeper.game.engine.outcome import Outcome, outcome_of
from scorekeeper.game.engine.state import GameState, GameStatus
from scorekeeper.game.journal import Journal
from scorekeeper.game.serialization import entry_from_json, entry_to_json
from scorekeeper.game.setup import Seat, Setup, preset_rules, set_up


@dataclass(frozen=True)
class Game:
    """A game at one moment. Entering an action gives a new game and leaves this one as it is."""

    journal: Journal
    state: GameState

    @classmethod
    def load(cls, setup: Setup, entries: Iterable[Entry] = (), pause: Pause = no_pause) -> "Game":
        """Return a game from stored entries. No rule is checked, so a game that was once accepted always opens."""
        return cls(Journal(), GameState.start(setup)).with_stored(entries, pause)

    def with_stored(self, entries: Iterable[Entry], pause: Pause = no_pause) -> "Game":
        journal = self.journal
        for entry in with_pauses(entries, pause):
            references.check_references(self.setup, len(journal.actions), entry, facts=True)
            journal = journal.with_entry(entry)
        return self._with_journal(journal, pause)

    def _with_journal(self, journal: Journal, pause: Pause) -> "Game":
        """Return the game of a longer journal. It is replayed from the start only if an action in force has changed."""
        if not any(isinstance(entry, Rewrite) for entry in journal.entries[self.seq :]):
            return Game(journal, reduce(apply, with_pauses(journal.actions[len(self.actions) :], pause), self.state))
        state = replay(self.setup, with_pauses(journal.actions, pause))
        return Game(journal, mark_kept_verdicts(state, journal, pause))

    def enter(
        self, action: Entry | Mapping[str, object], words: legality.GoodWords | None = None, pause: Pause = no_pause
    ) -> "Game":
        """Return the game after one more entry. `words` judges challenges; without it they need a ruling.

        A correction, an undo or a redo replays the game, and calls `pause` before each action.
        """
        # Going through JSON checks every field of an action made in Python, and drops any facts that it claims.
        entry = entry_from_json(entry_to_json(action) if isinstance(action, Entry) else dict(action))
        return self.enter_well_formed(entry, words, pause)

    def enter_well_formed(
        self, entry: Entry, words: legality.GoodWords | None = None, pause: Pause = no_pause
    ) -> "Game":
        """Do as `enter` does, for an entry that claims no facts and whose fields are known to be in their limits."""
        room.check_room_for(self.journal, entry)
        references.check_references(self.setup, len(self.actions), entry)
        after = self._with_journal(self.journal.with_entry(self._admitted(entry, words, pause)), pause)
        room.check_room_to_close(after.journal, after.state)
        return after

    def _admitted(self, entry: Entry, words: legality.GoodWords | None, pause: Pause) -> Entry:
        """Return the entry with its facts filled in, or refuse it."""
        if self.signed and not isinstance(entry, Reopen):
            raise RuleError("signed", "The game is signed. The director can reopen it.")
        match entry:
            case Reopen() if not self.signed:
                raise RuleError("not-signed", "The game is not signed, so it is already open.")
            case Sign() if self.status != "finished":
                raise RuleError("not-finished", "Finish the game before signing it.")
            case Undo() if not self.journal.done:
                raise RuleError("nothing-to-undo", "There is nothing to undo.")
            case Redo() if not self.journal.undone:
                raise RuleError("nothing-to-redo", "There is nothing to redo.")
            case Correct():
                return admit_correction(self.setup, self.actions, entry, words, pause)
        if not isinstance(entry, Action):
            return entry
        action = legality.admit(self.state, entry, words)
        if doubt := tile_counts.unconfirmed_doubt(self.state, action):
            raise doubt
        return action

    def state_after(self, count: int) -> GameState:
        """Return the state after the first `count` actions in force."""
        return replay(self.setup, self.actions[:count])

    def up_to(self, count: int) -> "Game":
        """Return the game with only its first `count` actions in force, to look back at."""
        past = Game.load(self.setup, self.actions[:count])
        # The shorter game has no corrections, so only this game's lines know which verdicts were kept through one.
        pairs = zip(past.lines, self.lines, strict=False)
        lines = tuple(now if isinstance(now, ChallengeLine) else then for then, now in pairs)
        return Game(past.journal, replace(past.state, lines=lines))

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def seq(self) -> int:
        """The number of entries."""
        return len(self.journal.entries)

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.journal.actions

    @property
    def signed(self) -> bool:
        return self.journal.signed

    @property
    def lines(self) -> tuple[ScoreLine, ...]:
        return self.state.lines

    @property
    def action_lines(self) -> list[ScoreLine]:
        """The line of each action in force, by its position. A lost turn is no action, so it is left out."""
        return [line for line in self.lines if not isinstance(line.action, LostTurn)]

    @property
    def status(self) -> GameStatus:
        return self.state.status

    @property
    def to_move(self) -> int | None:
        return self.state.to_move

    @property
    def pouch(self) -> int | None:
        return self.state.pouch if self.state.board_known else None

    @cached_property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.state)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.outcome.scores if self.outcome else self.state.points

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    @cached_property
    def without_handicaps(self) -> "Game":
        """The same turns counted from 0, for their scores and winners. It is only to be read, and not played on."""
        return Game(self.journal, without_handicaps(self.state))


def new_game(
    rules: str, seats: Sequence[str | Seat], options: Mapping[str, object] | None = None, word_list: str | None = None
) -> Game:
    """Start a game under the preset `rules`, with seats in playing order. `word_list` is only a name for the sheet."""
    seated = [Seat((seat,)) if isinstance(seat, str) else seat for seat in seats]
    return Game.load(set_up(rules, preset_rules(rules).with_options(options or {}), seated, word_list))


@dataclass(frozen=True)
class Stamp:
    """Who sent one entry, and when (ISO 8601, in UTC). `link` is a link's id, never its key."""

    request_id: str
    time: str
    role: str
    link: str | None = None


@dataclass(frozen=True)
class GameDetails:
    """When and where a game was played. `date` is the local day on which it began, as YYYY-MM-DD."""

    date: str | None = None
    event: str | None = None
    round: str | None = None
    table: str | None = None


@dataclass(frozen=True)
class GameRecord:
    """A game with its details. Once it has been stored it has an `id`, and a stamp for each entry of its journal."""

    game: Game
    details: GameDetails = GameDetails()
    id: str | None = None
    stamps: tuple[Stamp, ...] = ()
    word_list_checksum: str | None = None

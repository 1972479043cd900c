"""Loading a stored game by replaying its journal, with a cache of the games used last."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.once import OncePerVersion
from scorekeeper.core.priority import let_others_run
from scorekeeper.game import secrecy, serialization
from scorekeeper.game.game import Game, GameDetails, GameRecord, Stamp
from scorekeeper.store.db.database import quick_read, reading
from scorekeeper.store.schema import games as tables
from scorekeeper.store.words.lists import GameWords, WordList, list_by_id

CACHED_GAMES = 200

# The game's `revision` column holds the id of its last entry.
_LAST_ENTRY_ID = select(tables.game.c.revision).where(tables.game.c.id == bindparam("game_id"))
_GAME = select(tables.game).where(tables.game.c.id == bindparam("game_id"))
_ENTRIES = select(tables.entry).where(tables.entry.c.game_id == bindparam("game_id")).order_by(tables.entry.c.seq)
_ENTRIES_FROM = _ENTRIES.where(tables.entry.c.seq >= bindparam("seq"))


@dataclass(frozen=True)
class StoredGame:
    """A game as an entry left it. `scores` and `winners` are as stored, whatever this release makes of the journal."""

    id: str
    record: GameRecord
    last_entry_id: str  # Names this state, as `seq` cannot: a restore can reuse one. Random before the first entry.
    word_list: WordList | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    event_id: str | None

    @property
    def game(self) -> Game:
        return self.record.game

    @cached_property
    def without_racks(self) -> "StoredGame":
        """The game as a viewer may see it."""
        return replace(self, record=replace(self.record, game=secrecy.without_racks(self.game)))

    @property
    def result_differs(self) -> bool:
        """Whether the game has a stored result that is not what replaying its journal gives today."""
        return bool(self.winners) and (self.scores, self.winners) != (self.game.scores, self.game.winners)


# Another worker may have added to one of these, so whoever takes it must check its last entry.
game_cache = OncePerVersion[StoredGame](CACHED_GAMES)


def keep_game(stored: StoredGame) -> StoredGame:
    game_cache.keep(stored.id, stored.last_entry_id, stored)
    return stored


def game_row(rows: Sequence[Row[Any]]) -> Row[Any]:
    if not rows:
        raise NotFoundError("There is no such game.")
    return rows[0]


def last_entry_id_of(game_id: str) -> str:
    """Return a game's `last_entry_id` without loading the game, which is all that a poll needs."""
    return str(game_row(quick_read(_LAST_ENTRY_ID, game_id=game_id)).revision)


def get_game(game_id: str) -> StoredGame:
    """Return a game as it stands now. Inside a transaction, use `read_game`."""
    cached = game_cache.latest(game_id)
    if cached and cached.last_entry_id == last_entry_id_of(game_id):
        return cached
    with reading() as connection:
        return keep_game(read_game(connection, game_id))


def read_game(connection: Connection, game_id: str) -> StoredGame:
    """Return a game as this transaction sees it. It is not cached, since the transaction may yet fail."""
    row = game_row(connection.execute(_LAST_ENTRY_ID, {"game_id": game_id}).all())
    cached = game_cache.latest(game_id)
    if cached and cached.last_entry_id == row.revision:
        return cached
    return replay_game(connection, game_id, cached)


def replay_game(connection: Connection, game_id: str, earlier: StoredGame | None = None) -> StoredGame:
    """Return a game from its rows. If `earlier` is a past state of it, only the entries since then are replayed."""
    row = connection.execute(_GAME, {"game_id": game_id}).one()
    entries = connection.execute(_ENTRIES_FROM, {"game_id": game_id, "seq": earlier.game.seq if earlier else 0}).all()
    if earlier is None:
        record = GameRecord(Game.load(serialization.setup_from_json(row.setup)))
    elif entries and entries[0].id == earlier.last_entry_id:
        record = earlier.record
        entries = entries[1:]
    else:
        return replay_game(connection, game_id)
    word_list = earlier.word_list if earlier else list_by_id(connection, row.word_list_id)
    stored_entries = (serialization.entry_from_json(each.action, facts=True) for each in entries)
    game = record.game.with_stored(stored_entries, let_others_run)
    stamps = record.stamps + tuple(Stamp(each.request_id, each.time, each.role, each.link_id) for each in entries)
    record = GameRecord(game, GameDetails(**row.details), game_id, stamps, row.word_list_checksum)
    return StoredGame(game_id, record, row.revision, word_list, tuple(row.scores), tuple(row.winners), row.event_id)


@dataclass(frozen=True)
class WordNotes:
    """What a game's list says of the words that have been ruled on. Phonies are named only once the game is over."""

    definitions: dict[str, str] = field(default_factory=dict)
    phonies: frozenset[str] = frozenset()


def word_notes_of(stored: StoredGame) -> WordNotes:
    ruled_on = frozenset(secrecy.words_ruled_on(stored.game))
    if stored.word_list is None or not ruled_on:
        return WordNotes()
    with reading() as connection:
        good = GameWords(connection, stored.word_list, stored.game.setup.rules.tiles).look_up(ruled_on)
    definitions = {spelling: definition for spelling, definition in good.items() if definition}
    return WordNotes(definitions, ruled_on.difference(good) if stored.game.status == "finished" else frozenset())

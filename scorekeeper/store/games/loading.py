"""Reading a game."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from scorekeeper.core.errors import NotFoundError
from scorekeeper.game.game import Game
from scorekeeper.game.record import GameDetails, GameRecord, Stamp
from scorekeeper.game.secrecy import words_ruled_on
from scorekeeper.game.serialization import entry_from_json, setup_from_json
from scorekeeper.store.db.database import quick_read, reading
from scorekeeper.store.schema.games import entry as entry_table
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.store.words.lists import GameWords, WordList, list_by_id

CACHED_GAMES = 200

_REVISION = select(game_table.c.revision).where(game_table.c.id == bindparam("game_id"))
_GAME = select(game_table).where(game_table.c.id == bindparam("game_id"))
_ENTRIES = (
    select(entry_table)
    .where(entry_table.c.game_id == bindparam("game_id"), entry_table.c.seq >= bindparam("seq"))
    .order_by(entry_table.c.seq)
)
_LOCKED_REVISION = _REVISION.with_for_update()


@dataclass(frozen=True)
class StoredGame:
    """A game as of one `revision`: its last entry's id, which no restore can reuse as it can a `seq`.

    `scores` and `winners` are those stored with that entry, whatever this release makes of the journal.
    """

    id: str
    record: GameRecord
    revision: str
    word_list: WordList | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    event_id: str | None

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def result_differs(self) -> bool:
        """Whether a stored result is not what replaying the journal gives today."""
        return bool(self.winners) and (self.scores, self.winners) != (self.game.scores, self.game.winners)


class _Cache:
    """The games used last, each as of some revision. Whoever takes one out checks that revision."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, StoredGame] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, game_id: str) -> StoredGame | None:
        with self._lock:
            if game_id in self._games:
                self._games.move_to_end(game_id)
            return self._games.get(game_id)

    def keep(self, stored: StoredGame) -> StoredGame:
        with self._lock:
            self._games[stored.id] = stored
            if len(self._games) > CACHED_GAMES:
                self._games.popitem(last=False)
        return stored

    def clear(self) -> None:
        with self._lock:
            self._games.clear()


game_cache = _Cache()


def revision_in(rows: Sequence[Row[Any]]) -> str:
    if not rows:
        raise NotFoundError("There is no such game.")
    return str(rows[0].revision)


def replay_game(connection: Connection, game_id: str, earlier: StoredGame | None = None) -> StoredGame:
    """A game from its rows. If `earlier` is part of its past, as when another worker has added to it, from there on."""
    row = connection.execute(_GAME, {"game_id": game_id}).one()
    entries = connection.execute(_ENTRIES, {"game_id": game_id, "seq": earlier.game.seq if earlier else 0}).all()
    if earlier is None:
        game, word_list = Game.load(setup_from_json(row.setup)), list_by_id(connection, row.word_list_id)
        stamps: tuple[Stamp, ...] = ()
    elif entries and entries[0].id == earlier.revision:
        game, word_list, stamps, entries = earlier.game, earlier.word_list, earlier.record.stamps, entries[1:]
    else:
        return replay_game(connection, game_id)
    game = game.with_stored(entry_from_json(each.action, facts=True) for each in entries)
    stamps += tuple(Stamp(each.request_id, each.time, each.role, each.link_id) for each in entries)
    record = GameRecord(game, GameDetails(**row.details), game_id, stamps, row.word_list_checksum)
    return StoredGame(game_id, record, row.revision, word_list, tuple(row.scores), tuple(row.winners), row.event_id)


def read_game(connection: Connection, game_id: str, *, lock: bool = False) -> StoredGame:
    revision = revision_in(connection.execute(_LOCKED_REVISION if lock else _REVISION, {"game_id": game_id}).all())
    held = game_cache.get(game_id)
    return held if held and held.revision == revision else replay_game(connection, game_id, held)


def last_entry_id_of(game_id: str) -> str:
    return revision_in(quick_read(_REVISION, game_id=game_id))


def get_game(game_id: str) -> StoredGame:
    if (held := game_cache.get(game_id)) and held.revision == last_entry_id_of(game_id):
        return held
    with reading() as connection:
        return game_cache.keep(read_game(connection, game_id))


@dataclass(frozen=True)
class WordNotes:
    """What a game's list says of the words that it may speak of. There are phonies only once the game is finished."""

    definitions: dict[str, str]
    phonies: frozenset[str]


def word_notes_of(stored: StoredGame) -> WordNotes:
    ruled = frozenset(words_ruled_on(stored.game))
    if stored.word_list is None or not ruled:
        return WordNotes({}, frozenset())
    with reading() as connection:
        found = GameWords(connection, stored.word_list, stored.game.setup.rules.tiles).look_up(ruled)
    definitions = {spelling: definition for spelling, definition in found.items() if definition}
    return WordNotes(definitions, ruled.difference(found) if stored.game.status == "finished" else frozenset())

"""Reading a game, and appending to its journal."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from scorekeeper.game.action_json import from_json, to_json
from scorekeeper.game.actions import Entry, Reopen
from scorekeeper.game.journal import Game
from scorekeeper.game.record import Details, Record, Stamp
from scorekeeper.game.secrecy import words_played, words_ruled_on
from scorekeeper.game.setup_json import setup_from_json
from scorekeeper.game.tiles import plain
from scorekeeper.store.database import new_id, now, reading, writing
from scorekeeper.store.errors import ConflictError, ForbiddenError, NotFoundError
from scorekeeper.store.links import Link
from scorekeeper.store.schema.games import entry as entry_table
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.store.word_lists import OpenList, WordList, list_by_id

CACHED_GAMES = 200

_REVISION = select(game_table.c.revision).where(game_table.c.id == bindparam("game_id"))
_LOCKED_REVISION = _REVISION.with_for_update()
_APPEND = insert(entry_table)
_SUMMARISE = update(game_table).where(game_table.c.id == bindparam("game_id"))


@dataclass(frozen=True)
class StoredGame:
    """A game as of one `revision`: its last entry's id, which no restore can reuse as it can a `seq`.

    `scores` and `winners` are those stored with that entry, whatever this release makes of the journal.
    """

    id: str
    record: Record
    revision: str
    word_list: WordList | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def result_differs(self) -> bool:
        """Whether a stored result is not what replaying the journal gives today."""
        return bool(self.winners) and (self.scores, self.winners) != (self.game.scores, self.game.winners)


class _Cache:
    """The games used last, by revision. A revision's game never changes, so nothing here can go stale."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, StoredGame] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, revision: str) -> StoredGame | None:
        with self._lock:
            if revision in self._games:
                self._games.move_to_end(revision)
            return self._games.get(revision)

    def keep(self, stored: StoredGame, replacing: str = "") -> StoredGame:
        with self._lock:
            self._games.pop(replacing, None)
            self._games[stored.revision] = stored
            if len(self._games) > CACHED_GAMES:
                self._games.popitem(last=False)
        return stored

    def clear(self) -> None:
        with self._lock:
            self._games.clear()


cache = _Cache()


def _revision(connection: Connection, game_id: str, *, lock: bool = False) -> str:
    revision: str | None = connection.scalar(_LOCKED_REVISION if lock else _REVISION, {"game_id": game_id})
    if revision is None:
        raise NotFoundError("There is no such game.")
    return revision


def replay(connection: Connection, game_id: str) -> StoredGame:
    """A game from its rows, past the cache."""
    row = connection.execute(select(game_table).where(game_table.c.id == game_id)).one()
    entries = connection.execute(
        select(entry_table).where(entry_table.c.game_id == game_id).order_by(entry_table.c.seq)
    ).all()
    game = Game.load(setup_from_json(row.setup), (from_json(each.action, facts=True) for each in entries))
    stamps = tuple(Stamp(each.request_id, each.time, each.role, each.link_id) for each in entries)
    record = Record(game, Details(**row.details), game_id, stamps, row.word_list_checksum)
    word_list = list_by_id(connection, row.word_list_id)
    return StoredGame(game_id, record, row.revision, word_list, tuple(row.scores), tuple(row.winners))


def read_game(connection: Connection, game_id: str, *, lock: bool = False) -> StoredGame:
    return cache.get(_revision(connection, game_id, lock=lock)) or replay(connection, game_id)


def revision_of(game_id: str) -> str:
    with reading() as connection:
        return _revision(connection, game_id)


def get_game(game_id: str) -> StoredGame:
    with reading() as connection:
        return cache.keep(read_game(connection, game_id))


def summary_row(game: Game, revision: str) -> dict[str, Any]:
    """What lists and searches read, so that they replay nothing."""
    return {
        "revision": revision,
        "status": game.status,
        "to_move": game.to_move,
        "scores": game.scores,
        "winners": game.winners,
        "signed": game.signed,
        "words": " " + plain(" ".join(words_played(game))) + " ",
    }


def entry_row(game_id: str, seq: int, entry: Entry, stamp: Stamp) -> dict[str, Any]:
    sender = {"request_id": stamp.request_id, "time": stamp.time, "role": stamp.role, "link_id": stamp.link}
    return {"id": new_id(), "game_id": game_id, "seq": seq, "action": to_json(entry, facts=True), **sender}


def enter(game_id: str, request_id: str, base_seq: int, action: Entry, by: Link) -> tuple[StoredGame, bool]:
    """Append one entry, and give the game and whether the entry is new. The same request again changes nothing."""
    with writing() as connection:
        before = read_game(connection, game_id, lock=True)
        if isinstance(action, Reopen) and by.role != "director":
            raise ForbiddenError("Only the director can reopen a signed game.")
        if _already_stored(before, request_id, action):
            return before, False
        if base_seq != before.game.seq:
            raise stale()
        words = OpenList(connection, before.word_list, before.game.setup.rules.tiles) if before.word_list else None
        game = before.game.enter(action, words)
        stamp = Stamp(request_id, now(), by.role, by.id)
        row = entry_row(game_id, game.seq, game.journal.entries[-1], stamp)
        record = replace(before.record, game=game, stamps=(*before.record.stamps, stamp))
        after = StoredGame(game_id, record, row["id"], before.word_list, game.scores, game.winners)
        summary = summary_row(game, after.revision)
        if before.result_differs and by.role != "director":
            after = replace(after, scores=before.scores, winners=before.winners)
            summary |= {"status": "finished", "to_move": None, "scores": after.scores, "winners": after.winners}
        connection.execute(_APPEND, row)
        connection.execute(_SUMMARISE, {"game_id": game_id, **summary})
    return cache.keep(after, replacing=before.revision), True


def stale() -> ConflictError:
    return ConflictError("stale", "The game has changed since this was entered. Check it, then send it again.")


def _already_stored(stored: StoredGame, request_id: str, action: Entry) -> bool:
    for stamp, entry in zip(stored.record.stamps, stored.game.journal.entries, strict=True):
        if stamp.request_id == request_id:
            if to_json(entry) != to_json(action):
                raise ConflictError("request-reused", "Something else was already recorded by this request.")
            return True
    return False


@dataclass(frozen=True)
class Glossary:
    """What a game's list says of the words that it may speak of. There are phonies only once the game is finished."""

    definitions: dict[str, str]
    phonies: frozenset[str]


def glossary_of(stored: StoredGame) -> Glossary:
    ruled = frozenset(words_ruled_on(stored.game))
    if stored.word_list is None or not ruled:
        return Glossary({}, frozenset())
    with reading() as connection:
        found = OpenList(connection, stored.word_list, stored.game.setup.rules.tiles).look_up(ruled)
    definitions = {spelling: definition for spelling, definition in found.items() if definition}
    return Glossary(definitions, ruled.difference(found) if stored.game.status == "finished" else frozenset())

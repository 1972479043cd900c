"""Appending to a game's journal, with everything that is stored in the same transaction."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, update

from scorekeeper.core.errors import ConflictError, ForbiddenError
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.actions import Correct, Entry, Reopen, Rewrite
from scorekeeper.game.checks.legality import GoodWords
from scorekeeper.game.clock import with_overtime
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game, GameRecord, Stamp
from scorekeeper.game.secrecy import words_played
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import recorded_games
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.db.repeats import find_repeat_among
from scorekeeper.store.games import clocks, loading
from scorekeeper.store.schema import games as tables
from scorekeeper.store.tournament import game_results
from scorekeeper.store.words.lists import GameWords

_INSERT_ENTRY = insert(tables.entry)
_UPDATE_GAME = update(tables.game).where(tables.game.c.id == bindparam("game_id"))


class Appended(NamedTuple):
    """The game after an entry. `is_new` is false if the same request had stored the entry already."""

    stored: loading.StoredGame
    is_new: bool


def append_entry(
    game_id: str, request_id: str, base_seq: int, entry: Entry, by: Link, *, age: float | None = 0
) -> Appended:
    """Append one entry to a game that is at `base_seq`. The same request again changes nothing.

    It turns or stops the game's clock as of `age` seconds ago, or with None as of the clock's last change.
    """
    _check_may_enter(entry, by)
    replayed = _replay_ahead(game_id, request_id, base_seq, entry)
    with writing() as connection:
        before = loading.read_game(connection, game_id)
        if find_repeat_among(before.record.stamps, request_id, is_same=partial(_sent, before.record, entry)):
            return Appended(before, is_new=False)
        check_base_seq(before, base_seq)
        if before.event_id and by.role == "table":
            game_results.check_not_stopped(connection, game_id)
        game = replayed.get(before.last_entry_id) or _enter(connection, before, entry)
        game = _with_clock(connection, before, game, entry, age)
        after = _store_entry(connection, before, game, request_id, by)
    return Appended(loading.keep_game(after), is_new=True)


def append_in(
    connection: Connection, game_id: str, entries: Iterable[Entry], by: Link, words: GoodWords
) -> loading.StoredGame:
    """Append entries in the caller's transaction, to a game that is over at the table. Its clock charges nothing."""
    stored = loading.read_game(connection, game_id)
    for entry in entries:
        _check_may_enter(entry, by)
        game = stored.game.enter(entry, words)
        clocks.follow_turn(connection, game_id, game, None)
        stored = _store_entry(connection, stored, game, new_id(), by)
    return stored


def _replay_ahead(game_id: str, request_id: str, base_seq: int, entry: Entry) -> dict[str, Game]:
    """Replay the game now if the write would have to, since every other table waits for a write.

    For a correction, an undo or a redo, return the game after it, by the `last_entry_id` that it was tried on.
    """
    is_rewrite = isinstance(entry, Rewrite)
    if is_rewrite or loading.game_cache.latest(game_id) is None:
        stored = loading.get_game(game_id)
        if is_rewrite and stored.game.seq == base_seq and not find_repeat_among(stored.record.stamps, request_id):
            with reading() as connection:
                return {stored.last_entry_id: _enter(connection, stored, entry)}
    return {}


def _check_may_enter(entry: Entry, by: Link) -> None:
    if isinstance(entry, Reopen) and by.role != "director":
        raise ForbiddenError("Only the director can reopen a signed game.")


def _store_entry(
    connection: Connection, before: loading.StoredGame, game: Game, request_id: str, by: Link
) -> loading.StoredGame:
    """Write the entry that `game` has and `before` lacks, with the game's summary and the result that follows it."""
    stamp = Stamp(request_id, now(), by.role, by.id)
    row = entry_row(before.id, game.seq, game.journal.entries[-1], stamp)
    record = replace(before.record, game=game, stamps=(*before.record.stamps, stamp))
    after = replace(before, record=record, last_entry_id=row["id"], scores=game.scores, winners=game.winners)
    summary = summary_columns(game, after.last_entry_id)
    if before.result_differs and by.role != "director":
        # A result stored by an earlier release stands until the director changes the game.
        after = replace(after, scores=before.scores, winners=before.winners)
        summary |= {"status": "finished", "to_move": None, "scores": after.scores, "winners": after.winners}
    connection.execute(_INSERT_ENTRY, row)
    connection.execute(_UPDATE_GAME, {"game_id": before.id, **summary})
    if before.winners or after.winners:
        follow_game = game_results.follow_game if after.event_id else recorded_games.follow_game
        follow_game(connection, after)
    return after


def check_base_seq(stored: loading.StoredGame, base_seq: int) -> None:
    if base_seq != stored.game.seq:
        raise ConflictError("stale", "The game has changed since this was entered. Check it, then send it again.")


def _sent(record: GameRecord, entry: Entry, stamp: Stamp) -> bool:
    """Return whether `entry` is what the request with this stamp sent. Overtime may have been stored with it."""
    stored = record.game.journal.entries[record.stamps.index(stamp)]
    charged = stored.replacement[:1] if isinstance(stored, Correct) and stored.charges_overtime else ()
    return entry_to_json(entry) in map(entry_to_json, (stored, *charged))


def _enter(connection: Connection, stored: loading.StoredGame, entry: Entry) -> Game:
    words = GameWords(connection, stored.word_list, stored.game.setup.rules.tiles) if stored.word_list else None
    return stored.game.enter(entry, words, let_others_run)


def _with_clock(
    connection: Connection, before: loading.StoredGame, game: Game, entry: Entry, age: float | None
) -> Game:
    """Hand the clock on after an entry, and return the game. An entry that finishes it also charges the overtime."""
    clock = clocks.follow_turn(connection, before.id, game, age)
    if clock and game.outcome and not before.game.outcome:
        charged = with_overtime(before.game, entry, clock.seconds_over)
        return game if charged is entry else _enter(connection, before, charged)
    return game


def summary_columns(game: Game, last_entry_id: str) -> dict[str, Any]:
    """Return the columns of a game's row that lists and searches read, so that they need replay nothing."""
    return {
        "revision": last_entry_id,
        "status": game.status,
        "to_move": game.to_move,
        "scores": game.scores,
        "winners": game.winners,
        "signed": game.signed,
        "words": " " + plain_word(" ".join(words_played(game))) + " ",
    }


def entry_row(game_id: str, seq: int, entry: Entry, stamp: Stamp) -> dict[str, Any]:
    sender = {"request_id": stamp.request_id, "time": stamp.time, "role": stamp.role, "link_id": stamp.link}
    return {"id": new_id(), "game_id": game_id, "seq": seq, "action": entry_to_json(entry, facts=True), **sender}

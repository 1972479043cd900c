"""Appending to a game's journal, with all that is stored in the same transaction."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, insert, update

from scorekeeper.core.errors import ConflictError, ForbiddenError
from scorekeeper.game.actions import Correct, Entry, Reopen
from scorekeeper.game.clock import with_overtime
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game
from scorekeeper.game.record import Stamp
from scorekeeper.game.secrecy import words_played
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import recorded_games as club_games
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.games import clocks
from scorekeeper.store.games.loading import StoredGame, game_cache, read_game
from scorekeeper.store.schema.games import entry as entry_table
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.store.tournament import game_results as event_games
from scorekeeper.store.words.lists import GameWords

_APPEND = insert(entry_table)
_SUMMARISE = update(game_table).where(game_table.c.id == bindparam("game_id"))


def summary_row(game: Game, revision: str) -> dict[str, Any]:
    """What lists and searches read, so that they replay nothing."""
    return {
        "revision": revision,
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


def append_entry(
    game_id: str, request_id: str, base_seq: int, action: Entry, by: Link, *, age: float | None = 0
) -> tuple[StoredGame, bool]:
    """Append one entry, and give the game and whether the entry is new. The same request again changes nothing.

    `age` says how many seconds ago the entry was made, which is when it turns or stops the game's clock. With None,
    the clock stops where it was last turned, paused or set.
    """
    with writing() as connection:
        before = read_game(connection, game_id, lock=True)
        if isinstance(action, Reopen) and by.role != "director":
            raise ForbiddenError("Only the director can reopen a signed game.")
        if _already_stored(before, request_id, action):
            return before, False
        if base_seq != before.game.seq:
            raise stale()
        words = GameWords(connection, before.word_list, before.game.setup.rules.tiles) if before.word_list else None
        game = before.game.enter(action, words)
        clock = clocks.follow_turn(connection, game_id, game, age)
        if clock and game.outcome and not before.game.outcome:
            game = before.game.enter(with_overtime(before.game, action, clock.seconds_over), words)
        stamp = Stamp(request_id, now(), by.role, by.id)
        row = entry_row(game_id, game.seq, game.journal.entries[-1], stamp)
        record = replace(before.record, game=game, stamps=(*before.record.stamps, stamp))
        after = replace(before, record=record, revision=row["id"], scores=game.scores, winners=game.winners)
        summary = summary_row(game, after.revision)
        if before.result_differs and by.role != "director":
            after = replace(after, scores=before.scores, winners=before.winners)
            summary |= {"status": "finished", "to_move": None, "scores": after.scores, "winners": after.winners}
        connection.execute(_APPEND, row)
        connection.execute(_SUMMARISE, {"game_id": game_id, **summary})
        if before.winners or after.winners:
            follow_result(connection, after)
    return game_cache.keep(after), True


def follow_result(connection: Connection, stored: StoredGame) -> None:
    """A game has a result, or has just lost one: tell its event, or the club."""
    (event_games if stored.event_id else club_games).follow_game(connection, stored)


def stale() -> ConflictError:
    return ConflictError("stale", "The game has changed since this was entered. Check it, then send it again.")


def _already_stored(stored: StoredGame, request_id: str, action: Entry) -> bool:
    for stamp, entry in zip(stored.record.stamps, stored.game.journal.entries, strict=True):
        if stamp.request_id == request_id:
            charged = entry.replacement[:1] if isinstance(entry, Correct) and entry.charges_overtime else ()
            if entry_to_json(action) not in map(entry_to_json, (entry, *charged)):
                raise ConflictError("request-reused", "Something else was already recorded by this request.")
            return True
    return False

"""Storing a recount's game as an ordinary game that counts for nothing by itself."""

from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.core.errors import ConflictError
from scorekeeper.game.actions import Correct, Reopen
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.desk.findings import Findings, examine
from scorekeeper.game.game import Game, GameRecord, Stamp
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.desk.recounts import StoredRecount, read_recount, write_columns
from scorekeeper.store.games import creating, entries, loading
from scorekeeper.store.tournament.events import read_event
from scorekeeper.store.words.lists import WordList, list_named
from scorekeeper.wording.desk import REASON_FOR_THE_LOG


def save_recount(solved: StoredRecount, game: Game, by: Link) -> None:
    """Store the game that was rebuilt from a recount. If it has a game from an earlier saving, that is corrected."""
    with writing() as connection:
        stored = read_recount(connection, solved.id)
        if (stored.setup, stored.papers) != (solved.setup, solved.papers):
            raise ConflictError("stale", "Someone has changed this recount meanwhile. Check it, then save it again.")
        if stored.is_saved:
            return
        if stored.game_id:
            seq = _correct(connection, stored.game_id, game, by)
            write_columns(connection, stored.id, game_seq=seq)
            return
        stamps = tuple(Stamp(new_id(), now(), by.role, by.id) for _ in range(game.seq))
        record = GameRecord(game, stored.details, stamps=stamps)
        game_id = creating.add_game(connection, record, word_list_of(connection, stored), None, imported=True)
        write_columns(connection, stored.id, game_id=game_id, game_seq=game.seq)


def _correct(connection: Connection, game_id: str, game: Game, by: Link) -> int:
    """Give a stored game the actions of `game`, and return its `seq` afterwards."""
    stored = loading.read_game(connection, game_id)
    if stored.game.actions == game.actions:
        return stored.game.seq
    reopening = [Reopen(REASON_FOR_THE_LOG)] if stored.game.signed else []
    correction = Correct(0, len(stored.game.actions), game.actions, confirmed=True)
    return entries.append_in(connection, game_id, [*reopening, correction], by, EVERY_WORD).game.seq


def saved_record(stored: StoredRecount) -> GameRecord:
    """Return a saved recount's game as it was saved, whatever has been entered in it since."""
    record = loading.get_game(stored.game_id or "").record
    game = Game.load(record.game.setup, record.game.journal.entries[: stored.game_seq])
    return replace(record, game=game, stamps=record.stamps[: stored.game_seq])


def saved_findings(stored: StoredRecount) -> Findings:
    return examine(stored.setup, stored.papers, saved_record(stored).game)


def word_list_of(connection: Connection, stored: StoredRecount) -> WordList | None:
    """Return the list that the game was played to: its own, its event's, or the present one of that name."""
    if stored.subject.points_game_id:
        return loading.read_game(connection, stored.subject.points_game_id).word_list
    if stored.subject.event_id:
        return read_event(connection, stored.subject.event_id).word_list
    return list_named(connection, stored.setup.word_list) if stored.setup.word_list else None

"""Keeping a match's result in line with the game that is recorded at its table."""

from sqlalchemy import Connection, select

from scorekeeper.store.games.loading import StoredGame
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.changes import Sender, apply_changes
from scorekeeper.store.tournament.events import read_event
from scorekeeper.tournament.commands import dispatch, results


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Update the result of the game's match, if it has one. Call this in the transaction that stores an entry."""
    table = connection.execute(select(event_game).where(event_game.c.game_id == stored.id)).first()
    if table is None:
        return
    stored_event = read_event(connection, table.event_id)
    match = next((each.match for each in stored_event.event.fixtures() if each.match.game == stored.id), None)
    if match is None:  # The director has taken the game away from its table.
        return
    command: results.LinkGame | results.RecordGame = results.LinkGame(match.id, stored.id)
    if stored.winners:
        command = results.record_game_command(match, table.first, stored.game, stored.scores, stored.winners)
    if dispatch.apply_command(stored_event.event, command).fixture(match.id).match.recorded != match.recorded:
        stamp = stored.record.stamps[-1]
        apply_changes(connection, stored_event, [command], Sender(stamp.role, stamp.link))

"""Keeping a match and the game that is recorded at its table in line with each other."""

from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Sign
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.changes import Sender, apply_changes
from scorekeeper.store.tournament.events import read_event
from scorekeeper.tournament.closing import why_closed
from scorekeeper.tournament.commands import dispatch, results

_CLUB_USE = select(game.c.club_use).where(game.c.id == bindparam("game_id"))


def check_not_stopped(connection: Connection, game_id: str) -> None:
    """Refuse a table's entry in a game whose match has been forfeited. It does not load the event, so it is quick."""
    if connection.scalar(_CLUB_USE, {"game_id": game_id}) == "set-aside":
        message = "This game has been stopped: the director has recorded a forfeit. If that is wrong, tell them."
        raise RuleError("game-stopped", message)


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Update the result of the game's match, if it has one. Call this in the transaction that stores an entry.

    Once the result is closed to the table, the table can still sign its game, and any other change is refused.
    """
    table = connection.execute(select(event_game).where(event_game.c.game_id == stored.id)).first()
    if table is None:
        return
    stored_event = read_event(connection, table.event_id)
    fixture = next(stored_event.event.fixtures(lambda match: match.game == stored.id), None)
    if fixture is None:  # The director has taken the game away from its table.
        return
    match = fixture.match
    stamp = stored.record.stamps[-1]
    closed = why_closed(stored_event.event, fixture) if stamp.role == "table" else None
    if closed and match.recorded:
        if isinstance(stored.game.journal.entries[-1], Sign):
            return
        advice = "To dispute the result, choose “Its table”, or tell the director."
        raise RuleError("result-closed", f"Only the director can change this game now, because {closed}. {advice}")
    command: results.LinkGame | results.RecordGame = results.LinkGame(match.id, stored.id)
    if stored.winners:
        command = results.record_game_command(match, table.first, stored.game, stored.scores, stored.winners)
        if closed:  # Its slip came first and outranks the scores, but these would still move starts and prizes.
            command = replace(command, starter=None, high_words=(), bingos=None)
    if dispatch.apply_command(stored_event.event, command).fixture(match.id).match.recorded != match.recorded:
        apply_changes(connection, stored_event, [command], Sender(stamp.role, stamp.link))

"""An event's result follows the game that is recorded at its table."""

from sqlalchemy import Connection, select

from scorekeeper.store.db.database import new_id
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.changes import Sender, append
from scorekeeper.store.tournament.events import read_event
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.results import LinkGame, record_game_command


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Bring the result into line with the game, in its entry's transaction."""
    seated = connection.execute(select(event_game).where(event_game.c.game_id == stored.id)).first()
    if seated is None:
        return
    held = read_event(connection, seated.event_id)
    match = next((each.match for each in held.event.fixtures() if each.match.game == stored.id), None)
    if match is None:  # The director has taken the game away from its table.
        return
    command = (
        record_game_command(match, seated.first, stored.game, stored.scores, stored.winners)
        if stored.winners
        else LinkGame(match.id, stored.id)
    )
    if apply_command(held.event, command).fixture(match.id).match.recorded != match.recorded:
        stamp = stored.record.stamps[-1]
        append(connection, held, [command], Sender(new_id(), stamp.role, stamp.link))

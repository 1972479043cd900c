"""An event's recorded games."""

from sqlalchemy import Connection

from scorekeeper.store.games import StoredGame


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Bring the result into line with the game, in its entry's transaction."""

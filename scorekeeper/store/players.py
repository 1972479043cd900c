"""The people behind the names that are typed."""

from sqlalchemy import Connection, insert, select

from scorekeeper.game.names import name_key
from scorekeeper.game.setup import Setup
from scorekeeper.store.database import new_id, reading
from scorekeeper.store.schema.games import game, player, seat


def player_named(connection: Connection, name: str) -> str:
    """The id of the player with this name. A name that nobody has becomes a guest."""
    found: str | None = connection.scalar(select(player.c.id).where(player.c.name_key == name_key(name)))
    if found is None:
        found = new_id()
        connection.execute(insert(player).values(id=found, name=name, name_key=name_key(name), guest=True))
    return found


def seat_players(connection: Connection, game_id: str, setup: Setup) -> None:
    rows = [
        {"game_id": game_id, "seat": number, "member": member, "player_id": player_named(connection, name)}
        for number, seated in enumerate(setup.seats)
        for member, name in enumerate(seated.names)
    ]
    connection.execute(insert(seat), rows)


def recent_names(most: int = 12) -> list[str]:
    """The players of the latest games, latest first."""
    latest = select(game.c.id, game.c.created_at).order_by(game.c.date.desc(), game.c.created_at.desc()).limit(40)
    games = latest.subquery()
    names = select(player.c.name).join(seat).join(games, games.c.id == seat.c.game_id)
    with reading() as connection:
        return list(dict.fromkeys(connection.scalars(names.order_by(games.c.created_at.desc(), seat.c.seat))))[:most]

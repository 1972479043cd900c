"""The people behind the names that are typed."""

from sqlalchemy import Connection, Row, func, insert, select, update

from scorekeeper.club.people import Person, PlayerDirectory, Profile
from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.names import name_key
from scorekeeper.game.setup import Setup
from scorekeeper.store.db.database import new_id, reading
from scorekeeper.store.schema.games import former_name, game, player, seat

_CLUB_LOCK = int.from_bytes(b"club")
# How the names in the sample game and the sample event end. Playing does not put them on the club's list.
_SAMPLE = " (sample)"


def lock_club(connection: Connection) -> None:
    """Wait for every other write to the club's people, nights and typed results. It comes before a casual game's lock.

    A name that is about to be added has no row to lock. SQLite has only one writer in any case.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_CLUB_LOCK)))


def read_directory(connection: Connection) -> PlayerDirectory:
    cards = connection.execute(select(*(player.c[name] for name in Profile._fields)))
    former = select(former_name.c.player_id, former_name.c.name).order_by(former_name.c.name_key)
    return PlayerDirectory(map(Profile._make, cards.all()), connection.execute(former).all())


def get_directory() -> PlayerDirectory:
    with reading() as connection:
        return read_directory(connection)


def person_in(roll: PlayerDirectory, player_id: str) -> Person:
    if player_id not in roll:
        raise NotFoundError("There is no such player.")
    return roll[player_id]


def _card(connection: Connection, key: str) -> Row[str, bool] | None:
    cards = select(player.c.id, player.c.listed)
    found = connection.execute(cards.where(player.c.name_key == key)).first()
    return found or connection.execute(cards.join(former_name).where(former_name.c.name_key == key)).first()


def profile_named(connection: Connection, name: str, *, listed: bool = True) -> str:
    """The id of the record with this name, even if it is merged: a game stored under it leaves with it again."""
    found, listed = _card(connection, key := name_key(name)), listed and not name.endswith(_SAMPLE)
    if found is None or (listed and not found.listed):
        lock_club(connection)
        found = _card(connection, key)
    if found is None:
        values = {"id": (card_id := new_id()), "name": " ".join(name.split()), "name_key": key}
        connection.execute(insert(player).values(**values, guest=True, listed=listed))
        return card_id
    if listed and not found.listed:
        connection.execute(update(player).where(player.c.id == found.id).values(listed=True))
    return str(found.id)


def person_id(connection: Connection, card_id: str) -> str:
    """The id that stands for a record's person: its own, unless it is merged."""
    while kept := connection.scalar(select(player.c.merged_into).where(player.c.id == card_id)):
        card_id = kept
    return card_id


def player_named(connection: Connection, name: str, *, listed: bool = True) -> str:
    """The id of the person who has, or had, this name.

    A name that nobody has becomes a guest. One from an imported file is not `listed` until they play in the club.
    """
    return person_id(connection, profile_named(connection, name, listed=listed))


def seat_players(connection: Connection, game_id: str, setup: Setup, *, listed: bool = True) -> None:
    rows = [
        {
            "game_id": game_id,
            "seat": number,
            "member": member,
            "player_id": profile_named(connection, name, listed=listed),
        }
        for number, seated in enumerate(setup.seats)
        for member, name in enumerate(seated.names)
    ]
    connection.execute(insert(seat), rows)


def seated_profiles(connection: Connection, game_id: str) -> list[str]:
    """The records in a game's seats, in order."""
    seated = select(seat.c.player_id).where(seat.c.game_id == game_id).order_by(seat.c.seat, seat.c.member)
    return list(connection.scalars(seated))


def recent_names(most: int = 12) -> list[str]:
    """The club's own players of the latest games, latest first."""
    latest = select(game.c.id, game.c.created_at).order_by(game.c.date.desc(), game.c.created_at.desc()).limit(40)
    games = latest.subquery()
    seated = select(seat.c.player_id).join(games, games.c.id == seat.c.game_id)
    with reading() as connection:
        roll = read_directory(connection)
        people = [roll[each] for each in connection.scalars(seated.order_by(games.c.created_at.desc(), seat.c.seat))]
    return list(dict.fromkeys(each.name for each in people if each.listed and each.status != "retired"))[:most]

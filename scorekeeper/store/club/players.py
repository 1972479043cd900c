"""Linking typed names to stored profiles, and reading the directory of everyone."""

from collections.abc import Iterable

from sqlalchemy import Connection, insert, select, update

from scorekeeper.club.people import SAMPLE_PLAYERS, PlayerDirectory, Profile
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.game.setup import Setup
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import new_id, reading
from scorekeeper.store.schema.games import former_name, game, player, seat


def read_directory(connection: Connection) -> PlayerDirectory:
    profiles = connection.execute(select(*(player.c[name] for name in Profile._fields)))
    former_names = select(former_name.c.player_id, former_name.c.name).order_by(former_name.c.name_key)
    return PlayerDirectory(map(Profile._make, profiles.all()), connection.execute(former_names).all())


def get_directory() -> PlayerDirectory:
    with reading() as connection:
        return read_directory(connection)


def read_profile_ids(connection: Connection) -> dict[str, str]:
    """Return the id of the profile that has, or had, each name, by the name's key."""
    former = select(former_name.c.name_key, former_name.c.player_id)
    present = select(player.c.name_key, player.c.id)
    return {key: profile_id for query in (former, present) for key, profile_id in connection.execute(query).all()}


def add_profiles(connection: Connection, profiles: Iterable[Profile]) -> None:
    """Store new profiles, whose names nobody has."""
    rows = ((*profile, name_key(profile.name)) for profile in profiles)
    insert_rows(connection, player.name, (*Profile._fields, "name_key"), rows)


def profile_named(connection: Connection, name: str, *, listed: bool = True) -> str:
    """Return the id of the profile that has, or had, this name. A name that nobody has becomes a guest.

    It may be a merged profile, so that a game stored under it leaves with it if the merge is taken back.
    `listed` puts the profile on the club's list. Pass False for a name from an imported file.
    """
    key = name_key(name)
    listed = listed and name not in SAMPLE_PLAYERS
    by_name = select(player.c.id, player.c.listed).where(player.c.name_key == key)
    by_former_name = select(player.c.id, player.c.listed).join(former_name).where(former_name.c.name_key == key)
    found = connection.execute(by_name).first() or connection.execute(by_former_name).first()
    if found is None:
        guest = Profile(new_id(), clean_name(name), listed=listed)
        add_profiles(connection, [guest])
        return guest.id
    if listed and not found.listed:
        connection.execute(update(player).where(player.c.id == found.id).values(listed=True))
    return str(found.id)


def person_id(connection: Connection, profile_id: str) -> str:
    """Return the id of a profile's person: its own id, unless it is merged into another."""
    while kept := connection.scalar(select(player.c.merged_into).where(player.c.id == profile_id)):
        profile_id = kept
    return profile_id


def seat_players(connection: Connection, game_id: str, setup: Setup, *, listed: bool = True) -> None:
    """Link each name in a new game's seats to its profile."""
    rows = []
    for number, seated in enumerate(setup.seats):
        for member, name in enumerate(seated.names):
            profile_id = profile_named(connection, name, listed=listed)
            rows.append({"game_id": game_id, "seat": number, "member": member, "player_id": profile_id})
    connection.execute(insert(seat), rows)


def seated_profiles(connection: Connection, game_id: str) -> list[str]:
    seated = select(seat.c.player_id).where(seat.c.game_id == game_id).order_by(seat.c.seat, seat.c.member)
    return list(connection.scalars(seated))


def recent_names(most: int = 12) -> list[str]:
    """Return the names of the members and guests in the latest games, latest first."""
    latest = select(game.c.id, game.c.created_at).order_by(game.c.date.desc(), game.c.created_at.desc()).limit(40)
    games = latest.subquery()
    seated = select(seat.c.player_id).join(games, games.c.id == seat.c.game_id)
    with reading() as connection:
        directory = read_directory(connection)
        profiles = connection.scalars(seated.order_by(games.c.created_at.desc(), seat.c.seat))
        people = dict.fromkeys(directory[profile_id] for profile_id in profiles)
    return [person.name for person in people if person.listed and person.status != "retired"][:most]

"""The groups in which members are seated and ranked apart. A group is only a name that its people share."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, bindparam, select, update

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.names import name_key
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.db.database import writing
from scorekeeper.store.schema.games import player


def group_spelling(connection: Connection, typed: str, apart_from: str = "") -> str:
    """Return the name of the group that differs from this one only in case or spacing, or else the name as typed."""
    name = codec.from_json(fields.Label, typed, "group")
    in_use = connection.scalars(select(player.c.group_name).where(player.c.group_name != apart_from).distinct()).all()
    return next((group for group in in_use if name_key(group) == name_key(name)), name)


def write_group(connection: Connection, people: Iterable[Person], group: str) -> int:
    """Put people in a group, or for "" in none, and return how many that moved.

    A merged profile keeps its own group where it can, to have it again if the merge is taken back.
    """
    moving = [person for person in people if person.group != group]
    profile_ids = [profile_id for person in moving for profile_id in ([person.id] if group else person.ids)]
    connection.execute(update(player).where(player.c.id.in_(profile_ids)).values(group_name=group))
    return len(moving)


def write_groups(connection: Connection, directory: PlayerDirectory, typed: Mapping[Person, str]) -> int:
    """Put each of many people in the group typed for them, and return how many that moved."""
    spellings = {name_key(group): group for group in directory.groups}
    moves = []
    for person, name in typed.items():
        group = spellings.setdefault(name_key(name), codec.from_json(fields.Label, name, "group"))
        if person.group != group:
            moves.append({"profile": person.id, "group_name": group})
    if moves:
        connection.execute(update(player).where(player.c.id == bindparam("profile")), moves)
    return len(moves)


def put_in_group(player_ids: Collection[str], typed: str) -> str:
    """Put people in a group, or for "" in none, and return the group's name."""
    with writing() as connection:
        directory = read_directory(connection)
        group = group_spelling(connection, typed)
        write_group(connection, {directory[player_id] for player_id in player_ids}, group)
        return group


def rename_group(group: str, typed: str) -> str:
    """Rename a group, and return its new name. Another group's name joins the two, and "" dissolves this one."""
    with writing() as connection:
        directory = read_directory(connection)
        if group not in directory.groups:
            raise NotFoundError("There is no longer a group of that name.")
        new_name = group_spelling(connection, typed, apart_from=group)
        if not new_name:
            write_group(connection, [person for person in directory.everyone if person.group == group], "")
        connection.execute(update(player).where(player.c.group_name == group).values(group_name=new_name))
        return new_name

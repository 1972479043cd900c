"""The list of members and guests: adding, renaming, retiring, merging, and taking a merge back."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, func, insert, select, update

from scorekeeper.club.people import MemberRow, MemberStatus, Person, member_rows
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.store.club.player_uses import read_uses
from scorekeeper.store.club.players import profile_named, read_directory
from scorekeeper.store.club.ratings.giving import forget_ratings
from scorekeeper.store.club.ratings.options import outdate_ratings
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.club import attendance, player_game
from scorekeeper.store.schema.games import former_name, game, player, seat
from scorekeeper.wording.dates import day

MAX_AT_ONCE = 2_000


def member_list() -> list[MemberRow]:
    played = select(player_game.c.player, func.count(), func.max(player_game.c.date)).group_by(player_game.c.player)
    games: Counter[Person] = Counter()
    last_played: dict[Person, str] = {}
    with reading() as connection:
        directory = read_directory(connection)
        for profile_id, count, date in connection.execute(played):
            person = directory[profile_id]
            games[person] += count
            last_played[person] = max(date, last_played.get(person, ""))
    return member_rows(directory.listed, games, last_played)


def add_members(names: Sequence[str]) -> int:
    """Make members of the strangers and guests among these names, and return how many there were."""
    if len(names) > MAX_AT_ONCE:
        raise MalformedError(f"That is more than {MAX_AT_ONCE:,} names. Add them in parts.")
    names = [codec.from_json(fields.Name, name, "name") for name in names]
    with writing() as connection:
        directory = read_directory(connection)
        joining = [name for name in names if (known := directory.find(name)) is None or known.status == "guest"]
        profiles = {profile_named(connection, name) for name in joining}
        connection.execute(update(player).where(player.c.id.in_(profiles)).values(guest=False, listed=True))
    return len(profiles)


def edit_player(player_id: str, name: str, status: MemberStatus) -> None:
    """Rename someone, and make them a member, a guest or retired. The name that they had still finds them."""
    name = codec.from_json(fields.Name, name, "name")
    with writing() as connection:
        directory = read_directory(connection)
        person = directory[player_id]
        directory.check_rename(person, name)
        old_key, new_key = name_key(person.name), name_key(name)
        if new_key != old_key:
            connection.execute(delete(former_name).where(former_name.c.name_key == new_key))
            connection.execute(insert(former_name).values(player_id=person.id, name=person.name, name_key=old_key))
        own_profile = update(player).where(player.c.id == person.id)
        connection.execute(own_profile.values(name=name, name_key=new_key, retired=status == "retired", listed=True))
        # Someone is a guest only if every one of their profiles is.
        if status == "guest":
            connection.execute(update(player).where(player.c.id.in_(person.ids)).values(guest=True))
        elif status == "member" and person.status != "member":
            connection.execute(own_profile.values(guest=False))


def forget_name(player_id: str, name: str) -> None:
    """Free a former name for someone else."""
    with writing() as connection:
        if name in read_directory(connection)[player_id].former_names:
            connection.execute(delete(former_name).where(former_name.c.name_key == name_key(name)))


def merge_players(player_id: str, kept_id: str) -> Person:
    """Make two people one, under the name of the one who is kept. Return that one, as they were before."""
    with writing() as connection:
        directory = read_directory(connection)
        person, kept = directory[player_id], directory[kept_id]
        if person is kept:
            return kept
        if date := _day_they_met(connection, person, kept):
            reason = f"{person.name} and {kept.name} played each other on {day(date)}, so they seem to be two people."
            advice = "If they are not, first correct that result, or mark the game as friendly."
            raise RuleError("two-people", f"{reason} {advice}", field="kept")
        connection.execute(update(player).where(player.c.id == person.id).values(merged_into=kept.id))
        outdate_ratings(connection)
        return kept


def _day_they_met(connection: Connection, one: Person, other: Person) -> str | None:
    """Return a day on which two people met, in a result that counts or in an unfinished game that will."""
    played = player_game.c
    own_results = select(played.result_id).where(played.player.in_(one.ids))
    finished = select(played.date).where(played.player.in_(other.ids), played.result_id.in_(own_results))
    both_seated = [game.c.id.in_(select(seat.c.game_id).where(seat.c.player_id.in_(each.ids))) for each in (one, other)]
    will_count = (game.c.club_use == "counts") & game.c.event_id.is_(None)
    unfinished = select(game.c.date).where(game.c.status.in_(("playing", "ending")), will_count, *both_seated)
    return connection.scalars(finished.limit(1)).first() or connection.scalars(unfinished.limit(1)).first()


def take_merge_back(profile_id: str) -> Person:
    """Make a merged profile a person again, with every game under its name, and return that person."""
    with writing() as connection:
        connection.execute(update(player).where(player.c.id == profile_id).values(merged_into=None))
        outdate_ratings(connection)
        return read_directory(connection)[profile_id]


def delete_unused(connection: Connection, profile_ids: Collection[str]) -> int:
    """Delete those of these profiles that have no `PlayerUse`, and return how many there were.

    Their former names, their ratings and their ticks on club nights go with them.
    """
    unused = sorted(set(profile_ids) - read_uses(connection, profile_ids).keys())
    deleted = 0
    for start in range(0, len(unused), MAX_AT_ONCE):  # A statement takes only so many values.
        some = unused[start : start + MAX_AT_ONCE]
        forget_ratings(connection, some)
        connection.execute(delete(former_name).where(former_name.c.player_id.in_(some)))
        connection.execute(delete(attendance).where(attendance.c.player_id.in_(some)))
        deleted += connection.execute(delete(player).where(player.c.id.in_(some))).rowcount
    return deleted

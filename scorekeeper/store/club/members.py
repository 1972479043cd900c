"""The list of members and guests: adding, renaming, retiring, merging, taking a merge back, and deleting."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from scorekeeper.club.members.lists import MAX_AT_ONCE, check_list_length
from scorekeeper.club.members.rows import MemberRow, member_rows
from scorekeeper.club.people import MemberStatus, Person, PlayerUse, Profile
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import BusyError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.store.club.groups import group_spelling, write_group
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.outdating import outdate_figures, outdate_ratings
from scorekeeper.store.club.player_uses import read_uses
from scorekeeper.store.club.players import add_profiles, read_directory, read_profile_ids
from scorekeeper.store.club.ratings.giving import forget_ratings, read_given_ratings
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.schema.club import attendance, player_game
from scorekeeper.store.schema.games import former_name, game, player, seat
from scorekeeper.wording.club.members import WHY_NOT_DELETED
from scorekeeper.wording.dates import day

_A_GAME_BETWEEN = (
    select(player_game.c.date)
    .where(player_game.c.player.in_(bindparam("one")), player_game.c.rival.in_(bindparam("other")))
    .limit(1)
)


def member_list() -> list[MemberRow]:
    played = select(player_game.c.player, func.count(), func.max(player_game.c.date)).group_by(player_game.c.player)
    games: Counter[Person] = Counter()
    last_played: dict[Person, str] = {}
    with reading() as connection:
        directory = read_directory(connection)
        for profile_id, count, date in connection.execute(played.where(shown_games(connection))):
            person = directory[profile_id]
            games[person] += count
            last_played[person] = max(date, last_played.get(person, ""))
        rows = member_rows(directory.listed, games, last_played)
        return [row._replace(same_as=None) if _are_opponents(connection, row) else row for row in rows]


def _are_opponents(connection: Connection, row: MemberRow) -> bool:
    """Say whether someone has played the person whom their name is like, in a game of two."""
    if row.same_as is None or not row.games:
        return False
    between = _A_GAME_BETWEEN.where(shown_games(connection))
    return connection.scalar(between, {"one": row.person.ids, "other": row.same_as.ids}) is not None


def add_members(names: Sequence[str]) -> int:
    """Make members of the strangers and guests among these names, and return how many there were."""
    check_list_length(len(names))
    names = [codec.from_json(fields.Name, name, "name") for name in names]
    with writing() as connection:
        directory = read_directory(connection)
        strangers = {name_key(name): name for name in reversed(names) if directory.find(name) is None}
        guests = {name_key(name) for name in names if (known := directory.find(name)) and known.status == "guest"}
        add_profiles(connection, [Profile(new_id(), name, guest=False) for name in strangers.values()])
        profile_ids = read_profile_ids(connection)
        joining = {profile_ids[key] for key in guests}
        connection.execute(update(player).where(player.c.id.in_(joining)).values(guest=False, listed=True))
    return len(strangers) + len(joining)


def edit_player(player_id: str, name: str, status: MemberStatus, group: str | None = None) -> None:
    """Rename someone, and make them a member, a guest or retired. The name that they had still finds them.

    A `group` of "" takes them out of theirs, and None leaves them where they are.
    """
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
        if group is not None:
            write_group(connection, [person], group_spelling(connection, group))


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
        _outdate_days_of(connection, person)
        return kept


def _day_they_met(connection: Connection, one: Person, other: Person) -> str | None:
    """Return a day on which two people met, in a result that counts or in an unfinished game that will."""
    played, theirs = player_game.c, player_game.alias().c
    in_same_game = (theirs.date == played.date) & (theirs.result_id == played.result_id)
    with_other = select(theirs.player).where(theirs.player.in_(other.ids), in_same_game).exists()
    finished = select(played.date).where(played.player.in_(one.ids), with_other, shown_games(connection))
    both_seated = [game.c.id.in_(select(seat.c.game_id).where(seat.c.player_id.in_(each.ids))) for each in (one, other)]
    will_count = (game.c.club_use == "counts") & game.c.event_id.is_(None)
    unfinished = select(game.c.date).where(game.c.status.in_(("playing", "ending")), will_count, *both_seated)
    return connection.scalars(finished.limit(1)).first() or connection.scalars(unfinished.limit(1)).first()


def take_merge_back(profile_id: str) -> Person:
    """Make a merged profile a person again, with every game under its name, and return that person."""
    with writing() as connection:
        connection.execute(update(player).where(player.c.id == profile_id).values(merged_into=None))
        person = read_directory(connection)[profile_id]
        _outdate_days_of(connection, person)
        return person


def _outdate_days_of(connection: Connection, person: Person) -> None:
    """Note that someone's games and given ratings have changed hands. The years before them stay as they were."""
    days = select(func.min(player_game.c.date), func.max(player_game.c.date))
    first_day, last_day = connection.execute(days.where(player_game.c.player.in_(person.ids))).one()
    if first_day:
        outdate_figures(connection, first_day, last_day)
    if given := read_given_ratings(connection, person):
        outdate_ratings(connection, min(each.date for each in given))


def uses_of(people: Sequence[Person]) -> dict[Person, PlayerUse]:
    """Return what keeps each of these people from being deleted, where anything does."""
    with reading() as connection:
        return _read_uses_of(connection, people)


def _read_uses_of(connection: Connection, people: Sequence[Person]) -> dict[Person, PlayerUse]:
    uses = read_uses(connection, [person.id for person in people])
    return {person: uses[person.id] for person in people if person.id in uses}


def delete_people(player_ids: Collection[str]) -> None:
    """Delete all of these people, or none if one of them cannot be."""
    with writing() as connection:
        directory = read_directory(connection)
        people = [directory[player_id] for player_id in player_ids]
        for person, use in _read_uses_of(connection, people).items():
            raise RuleError("in-use", f"{person.name} {WHY_NOT_DELETED[use]}, so nobody was deleted.")
        if delete_unused(connection, player_ids) < len(set(people)):
            raise BusyError("An import that names one of them is under way, so nobody was deleted. Try again soon.")


def delete_unused(connection: Connection, profile_ids: Collection[str]) -> int:
    """Delete those of these profiles that have no `PlayerUse`, and return how many there were.

    Their former names, their ratings and their ticks on club nights go with them. One that the hidden import still
    names is spared.
    """
    named = select(player.c.id).where(select(player_game).where(player_game.c.player == player.c.id).exists())
    unused = sorted(set(profile_ids).difference(read_uses(connection, profile_ids), connection.scalars(named)))
    deleted = 0
    for start in range(0, len(unused), MAX_AT_ONCE):  # A statement takes only so many values.
        some = unused[start : start + MAX_AT_ONCE]
        forget_ratings(connection, some)
        connection.execute(delete(former_name).where(former_name.c.player_id.in_(some)))
        connection.execute(delete(attendance).where(attendance.c.player_id.in_(some)))
        deleted += connection.execute(delete(player).where(player.c.id.in_(some))).rowcount
    return deleted

"""Saving a list of members, with its opening ratings and its groups. The same list again changes nothing."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from scorekeeper.club.member_lists import KnownPeople, ListLine, ListSaved, check_list_length
from scorekeeper.club.people import Person
from scorekeeper.club.ratings import OPENING, GivenRating
from scorekeeper.core import codec, fields
from scorekeeper.core.names import name_key
from scorekeeper.store.club import groups
from scorekeeper.store.club.player_uses import on_the_ladder
from scorekeeper.store.club.players import profile_named, read_directory
from scorekeeper.store.club.ratings.giving import write_opening_rating
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.db.database import writing
from scorekeeper.store.schema.club import given_rating
from scorekeeper.store.schema.games import player

REASON = "From a list of members"


def known_people() -> KnownPeople:
    with reading_ratings() as connection:
        return _read_known(connection)


def _read_known(connection: Connection) -> KnownPeople:
    directory = read_directory(connection)
    rows = connection.execute(select(given_rating).where(given_rating.c.date == OPENING).order_by("given_at"))
    # As in the ratings themselves, the latest holds, but one given under the name that a merge kept comes first.
    given = sorted(map(GivenRating._make, rows), key=lambda each: each.player == directory[each.player].id)
    openings = {directory[each.player].id: each for each in given}
    have_played = {directory[profile_id].id for profile_id in on_the_ladder(connection)}
    return KnownPeople(directory, read_ratings(connection), openings, have_played)


def save_list(lines: Sequence[ListLine]) -> ListSaved:
    """Save all of these lines or none. Of several for one person, the first holds."""
    check_list_length(len(lines))
    names = [codec.from_json(fields.Name, listed.name, "name") for listed in lines]
    with writing() as connection:
        known = _read_known(connection)
        first_lines: dict[Person | str, tuple[str, ListLine]] = {}
        for name, listed in zip(names, lines, strict=True):
            first_lines.setdefault(known.directory.find(name) or name_key(name), (name, listed))
        added = rated = 0
        ids_by_group = defaultdict(list)
        for name, listed in first_lines.values():
            person = known.directory.find(name)
            person_id = person.id if person else profile_named(connection, name)
            added += _join(connection, person_id, person, listed)
            if rating := known.new_opening(listed, person):
                write_opening_rating(connection, person_id, rating, listed.games, REASON)
                rated += 1
            if listed.group:
                ids_by_group[listed.group].append(person_id)
        with_newcomers = read_directory(connection)
        grouped = 0
        for typed, ids in ids_by_group.items():
            people = [with_newcomers[person_id] for person_id in ids]
            grouped += groups.write_group(connection, people, groups.group_spelling(connection, typed))
    return ListSaved(added, len(first_lines) - added, rated, grouped)


def _join(connection: Connection, person_id: str, person: Person | None, listed: ListLine) -> bool:
    """Put a stranger on the club's list, or make a member of a guest. Return whether either was needed."""
    if person and person.listed and (person.status, listed.status) != ("guest", "member"):
        return False
    standing = {"guest": listed.status == "guest", "retired": listed.status == "retired", "listed": True}
    connection.execute(update(player).where(player.c.id == person_id).values(standing))
    return True

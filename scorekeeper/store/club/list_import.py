"""Saving a list of members, with its opening ratings and its groups. The same list again changes nothing."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, update

from scorekeeper.club.members.lists import KnownPeople, ListLine, ListSaved, check_list_length
from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import OPENING, GivenRating, those_that_hold
from scorekeeper.core import codec, fields
from scorekeeper.core.names import name_key
from scorekeeper.store.club import groups
from scorekeeper.store.club.player_uses import on_the_ladder
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.giving import write_opening_rating
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.db.database import new_id, writing
from scorekeeper.store.schema.club import given_rating
from scorekeeper.store.schema.games import player

REASON = "From a list of members"


def known_people() -> KnownPeople:
    with reading_ratings() as connection:
        return _read_known(connection)


def _read_known(connection: Connection) -> KnownPeople:
    directory = read_directory(connection)
    rows = connection.execute(select(given_rating).where(given_rating.c.date == OPENING).order_by("given_at"))
    openings = those_that_hold(map(GivenRating._make, rows), directory)[OPENING]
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
        strangers = [(name, listed) for name, listed in first_lines.values() if not known.directory.find(name)]
        _add_strangers(connection, strangers)
        with_newcomers = read_directory(connection)
        added, rated = len(strangers), 0
        people_by_group = defaultdict(list)
        for name, listed in first_lines.values():
            before, person = known.directory.find(name), with_newcomers.find(name)
            assert person
            added += _join(connection, person, listed)
            if rating := known.new_opening(listed, before):
                write_opening_rating(connection, person.id, rating, listed.games, REASON)
                rated += 1
            if listed.group:
                people_by_group[listed.group].append(person)
        grouped = 0
        for typed, people in people_by_group.items():
            grouped += groups.write_group(connection, people, groups.group_spelling(connection, typed))
    return ListSaved(added, len(first_lines) - added, rated, grouped)


def _standing(listed: ListLine) -> dict[str, bool]:
    return {"guest": listed.status == "guest", "retired": listed.status == "retired", "listed": True}


def _add_strangers(connection: Connection, strangers: Sequence[tuple[str, ListLine]]) -> None:
    rows = [{"id": new_id(), "name": name, "name_key": name_key(name), **_standing(each)} for name, each in strangers]
    if rows:
        connection.execute(insert(player), rows)


def _join(connection: Connection, person: Person, listed: ListLine) -> bool:
    """Make a member of a guest, or list someone whom only imported games name. Return whether either was needed."""
    if person.listed and (person.status, listed.status) != ("guest", "member"):
        return False
    connection.execute(update(player).where(player.c.id == person.id).values(_standing(listed)))
    return True

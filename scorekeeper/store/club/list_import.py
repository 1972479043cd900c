"""Saving a list of members, with its opening ratings and its groups. The same list again changes nothing."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, update

from scorekeeper.club.members.lists import KnownPeople, ListLine, ListSaved, check_list_length
from scorekeeper.club.people import Person, Profile
from scorekeeper.club.ratings.systems import OPENING, GivenRating, those_that_hold
from scorekeeper.core import codec, fields
from scorekeeper.core.names import name_key
from scorekeeper.store.club import groups
from scorekeeper.store.club.player_uses import on_the_ladder
from scorekeeper.store.club.players import add_profiles, read_directory
from scorekeeper.store.club.ratings.giving import GIVEN_RATINGS, write_given_ratings
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.schema.club import given_rating
from scorekeeper.store.schema.games import player

REASON = "From a list of members"


def known_people() -> KnownPeople:
    with reading_ratings() as connection:
        return _read_known(connection)


def _read_known(connection: Connection) -> KnownPeople:
    directory = read_directory(connection)
    rows = connection.execute(GIVEN_RATINGS.where(given_rating.c.date == OPENING).order_by("given_at"))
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
        people: dict[Person, ListLine] = {}
        strangers, joining, openings, time = [], [], [], now()
        for who, (name, listed) in first_lines.items():
            before = who if isinstance(who, Person) else None
            guest, retired = listed.status == "guest", listed.status == "retired"
            if before is None:
                strangers.append(Profile(new_id(), name, guest, retired))
            elif _joins(before, listed):
                joining.append({"profile": before.id, "guest": guest, "retired": retired, "listed": True})
            person = before or Person(strangers[-1], (), {})
            people[person] = listed
            if rating := known.new_opening(listed, before):
                openings.append(GivenRating(new_id(), person.id, OPENING, rating, listed.games, REASON, time))
        add_profiles(connection, strangers)
        if joining:
            connection.execute(update(player).where(player.c.id == bindparam("profile")), joining)
        write_given_ratings(connection, openings)
        typed_groups = {person: listed.group for person, listed in people.items() if listed.group}
        grouped = groups.write_groups(connection, known.directory, typed_groups)
    added = len(strangers) + len(joining)
    return ListSaved(added, len(people) - added, len(openings), grouped)


def _joins(person: Person, listed: ListLine) -> bool:
    """Say whether a line makes a member of a guest, or lists someone whom only imported games name."""
    return not person.listed or (person.status, listed.status) == ("guest", "member")

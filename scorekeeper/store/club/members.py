"""The list of members and guests: adding, renaming, retiring, merging and parting again."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from scorekeeper.club.people import MemberStatus, Person
from scorekeeper.club.similar_names import NameMatcher
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.store.club.players import lock_club, person_in, profile_named, read_directory
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.club import player_game
from scorekeeper.store.schema.games import former_name, game, player, seat
from scorekeeper.wording.dates import day

MAX_AT_ONCE = 2_000
# How many pairs of names are compared, to find a person who is on the list twice.
MAX_COMPARISONS = 10_000


class Listed(NamedTuple):
    """A person with their ladder games. A guest, or a member yet to play, may be a misspelling of someone `like`."""

    person: Person
    games: int
    last_played: str
    like: Person | None


def checked_name(name: str, field: str = "name") -> str:
    return " ".join(fields.text(fields.MAX_NAME, empty=False)(name, field).split())


def member_list() -> list[Listed]:
    played = select(player_game.c.player, func.count(), func.max(player_game.c.date)).group_by(player_game.c.player)
    games: Counter[Person] = Counter()
    latest: dict[Person, str] = {}
    with reading() as connection:
        roll = read_directory(connection)
        for card_id, count, date in connection.execute(played):
            games[roll[card_id]] += count
            latest[roll[card_id]] = max(date, latest.get(roll[card_id], ""))
    people, like = roll.listed, {}
    doubtful = [each for each in people if each.status == "guest" or (each.status == "member" and not games[each])]
    doubtful.sort(key=lambda each: (each.status == "guest", latest.get(each, "")), reverse=True)
    speller = NameMatcher(people)
    for person in doubtful[: MAX_COMPARISONS // max(len(people), 1)]:
        near = (each for each in speller.near(person.name) if each is not person)
        # A member is never offered a guest's spelling.
        most = games[person] if person.status == "guest" else inf
        like[person] = next((each for each in near if each.status != "guest" or games[each] > most), None)
    return [Listed(person, games[person], latest.get(person, ""), like.get(person)) for person in people]


def add_members(names: Sequence[str]) -> int:
    """Make these people members. Gives how many were not."""
    if len(names) > MAX_AT_ONCE:
        raise MalformedError(f"That is more than {MAX_AT_ONCE:,} names. Add them in parts.")
    names = [checked_name(name) for name in names]
    with writing() as connection:
        lock_club(connection)
        before = read_directory(connection)
        joining = [name for name in names if (known := before.find(name)) is None or known.status == "guest"]
        cards = [profile_named(connection, name) for name in joining]
        connection.execute(update(player).where(player.c.id.in_(cards)).values(guest=False, listed=True))
    return len(set(cards))


def edit_player(player_id: str, name: str, status: MemberStatus) -> None:
    """Rename someone, and make them a member, a guest or retired. The name that they had still finds them."""
    name = checked_name(name)
    with writing() as connection:
        lock_club(connection)
        roll = read_directory(connection)
        person, holder = person_in(roll, player_id), roll.find(name)
        if holder and holder is not person:
            message = f"That name is taken by {holder.name}. If they are one person, merge them."
            raise RuleError("name-taken", message, field="name")
        if any(name_key(card.name) == name_key(name) for card in person.merged):
            message = "That is the name of a record merged into this one. Take the merge back, and merge the other way."
            raise RuleError("name-taken", message, field="name")
        if name_key(name) != name_key(person.name):
            connection.execute(delete(former_name).where(former_name.c.name_key == name_key(name)))
            old = {"name": person.name, "name_key": name_key(person.name)}
            connection.execute(insert(former_name).values(player_id=person.id, **old))
        values = {"name": name, "name_key": name_key(name), "retired": status == "retired", "listed": True}
        connection.execute(update(player).where(player.c.id == person.id).values(values))
        if status not in ("retired", person.status):
            changed = person.ids if status == "guest" else [person.id]
            connection.execute(update(player).where(player.c.id.in_(changed)).values(guest=status == "guest"))


def forget_name(player_id: str, name: str) -> None:
    """Free a former name for someone else."""
    with writing() as connection:
        lock_club(connection)
        if name in person_in(read_directory(connection), player_id).former_names:
            connection.execute(delete(former_name).where(former_name.c.name_key == name_key(name)))


def _day_they_met(connection: Connection, one: Person, other: Person) -> str | None:
    """In a result that counts, or in a game that will."""
    counted = select(player_game.c.result_id).where(player_game.c.player.in_(one.ids))
    results = select(player_game.c.date).where(
        player_game.c.player.in_(other.ids), player_game.c.result_id.in_(counted)
    )
    begun = select(game.c.date).where(
        game.c.status.in_(("playing", "ending")),
        game.c.club_use == "counts",
        game.c.event_id.is_(None),
        *(game.c.id.in_(select(seat.c.game_id).where(seat.c.player_id.in_(each.ids))) for each in (one, other)),
    )
    found: str | None = connection.scalar(results.limit(1)) or connection.scalar(begun.limit(1))
    return found


def merge_players(player_id: str, kept_id: str) -> Person:
    """Make two records one person, under the name of the one that is kept. Gives that person as they were."""
    with writing() as connection:
        lock_club(connection)
        roll = read_directory(connection)
        person, kept = person_in(roll, player_id), person_in(roll, kept_id)
        if person is not kept:
            if date := _day_they_met(connection, person, kept):
                message = (
                    f"{person.name} and {kept.name} played each other on {day(date)}, so they seem to be two people. "
                    "If they are not, first correct that result, or mark the game as friendly."
                )
                raise RuleError("two-people", message, field="kept")
            connection.execute(update(player).where(player.c.id == person.id).values(merged_into=kept.id))
        return kept


def take_merge_back(card_id: str) -> Person:
    """Part a record from the person it was merged into, with every game under its name. Gives who it now is."""
    with writing() as connection:
        lock_club(connection)
        connection.execute(update(player).where(player.c.id == card_id).values(merged_into=None))
        return person_in(read_directory(connection), card_id)

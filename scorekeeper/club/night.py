"""A club night: who is here, and who sits at which table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.ratings.systems import ClubRatings
from scorekeeper.club.results import NamedScore
from scorekeeper.core.errors import RuleError

Presence = Literal["here", "resting", "leaving"]  # Someone who is `leaving` has gone as soon as they are at no table.

# What becomes of a table that is still playing at the close: its game ends with the scores as they stand, it is left
# to be finished or handed in later, or it does not count.
SETTLEMENTS = ("end", "later", "drop")


def named_handicaps(people: Sequence[Person], ratings: ClubRatings) -> list[NamedScore]:
    """Return those of a table who start with points, and how many."""
    starts = zip(people, ratings.handicaps(people), strict=True)
    return [NamedScore(person.name, points) for person, points in starts if points]


class Sitting(NamedTuple):
    """Some people at a numbered table for one game. It is `done` once it has a result, which frees its number."""

    id: str
    number: int
    people: tuple[Person, ...]
    done: bool = False
    game_id: str | None = None  # This and the rest are set only if the game is scored on a tablet.
    last_entry_id: str = ""
    scores: tuple[NamedScore, ...] = ()
    handicaps: tuple[NamedScore, ...] = ()  # The points that each seat started with.

    def handicaps_by(self, ratings: ClubRatings) -> list[NamedScore]:
        """Return who starts with points. A game on a tablet keeps its own, whatever the ratings now say."""
        if self.game_id:
            return [each for each in self.handicaps if each.score]
        return named_handicaps(self.people, ratings)


class Night(NamedTuple):
    """One evening. `presence` has everyone who came, and `tables` every sitting, finished or not."""

    date: str
    closed: bool
    presence: dict[Person, Presence]
    tables: tuple[Sitting, ...]
    directory: PlayerDirectory

    @property
    def playing(self) -> list[Sitting]:
        """The tables that have no result yet, by number."""
        return sorted((table for table in self.tables if not table.done), key=lambda table: table.number)

    @property
    def seated(self) -> dict[Person, Sitting]:
        return {person: table for table in self.playing for person in table.people}

    def unseated(self, presence: Presence) -> list[Person]:
        seated = self.seated
        return [person for person, own in self.presence.items() if own == presence and person not in seated]

    @property
    def free(self) -> list[Person]:
        """Those who are waiting for a game."""
        return self.unseated("here")

    @property
    def in_the_room(self) -> list[Person]:
        gone = set(self.unseated("leaving"))
        return [person for person in self.presence if person not in gone]

    @property
    def next_number(self) -> int:
        """The lowest table number that is not in use."""
        taken = {table.number for table in self.playing}
        return min(set(range(1, len(taken) + 2)) - taken)

    def table(self, table_id: str | None) -> Sitting | None:
        return next((table for table in self.tables if table.id == table_id), None)

    def playing_table(self, table_id: str) -> Sitting:
        table = self.table(table_id)
        if table is None or table.done:
            raise RuleError("table-done", "That table has finished, or has been cleared.")
        return table

    def table_of(self, people: Collection[Person | None]) -> Sitting | None:
        """Return the table at which just these people are playing without a tablet."""
        return next((table for table in self.playing if not table.game_id and set(table.people) == set(people)), None)

    def expected(self, came_lately: set[str]) -> list[Person]:
        """Return those worth a tick box: whoever came tonight, members, and guests with a profile in `came_lately`."""
        guests = [person for person in self.directory.everyone if person.status == "guest"]
        came = {guest for guest in guests if not came_lately.isdisjoint(guest.ids)}.union(self.presence)
        return [person for person in self.directory.everyone if person.status == "member" or person in came]

    def check_table(self, people: Sequence[Person], staying: Collection[Person] = ()) -> None:
        """Refuse to seat people together unless each is free, or is one of those `staying` at that very table."""
        if not 2 <= len(people) <= 4 or len(set(people)) < len(people):
            raise RuleError("bad-setup", "A table takes two, three or four different people.")
        newcomers = [person for person in people if person not in staying]
        for person in newcomers:
            if table := self.seated.get(person):
                raise RuleError("not-free", f"{person.name} is already at table {table.number}.")
            if self.presence.get(person) == "leaving":
                raise RuleError("not-free", f"{person.name} has gone home.")

    def can_resume(self, table: Sitting) -> bool:
        """Say whether a table that lost its result plays on. Without a tablet, not if the evening has moved on."""
        elsewhere = {person for other in self.playing if other is not table for person in other.people}
        return bool(table.game_id) or (not self.closed and elsewhere.isdisjoint(table.people))

    def check_settled(self, settlements: Mapping[str, str]) -> None:
        """Refuse to close unless each table that is playing has one of the SETTLEMENTS under its id."""
        for table in self.playing:
            if settlements.get(table.id) not in SETTLEMENTS:
                raise RuleError("unsettled", f"Choose what becomes of table {table.number}.")


class SilentTablet(NamedTuple):
    """A device that may hold turns which it has not sent, stored as an array in this order."""

    name: str
    heard_at: str
    table: int | None  # The number of the unfinished table that its link last scored.

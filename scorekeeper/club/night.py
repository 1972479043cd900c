"""A club night: who is here, who is at which table, and what the evening came to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.club.ladder import LadderRow, Season
from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.records import ClubRecord
from scorekeeper.club.results import ClubResult

# Someone who is `leaving` has gone as soon as they are at no table.
Presence = Literal["here", "resting", "leaving"]
PRESENCES: tuple[Presence, ...] = ("here", "resting", "leaving")


@dataclass(frozen=True)
class Sitting:
    """One sitting. With a game on a tablet, `standing` has each seat's name and score. It is `done` with a result."""

    id: str
    number: int
    people: tuple[Person, ...]
    game_id: str | None = None
    revision: str = ""
    standing: tuple[tuple[str, int], ...] = ()
    done: bool = False


@dataclass(frozen=True)
class Night:
    date: str
    closed: bool
    presence: dict[Person, Presence]
    tables: tuple[Sitting, ...]
    roll: PlayerDirectory

    @property
    def playing(self) -> list[Sitting]:
        return sorted((table for table in self.tables if not table.done), key=lambda table: table.number)

    @property
    def seated(self) -> dict[Person, Sitting]:
        return {person: table for table in self.playing for person in table.people}

    def unseated(self, presence: Presence) -> list[Person]:
        seated = self.seated
        return [person for person, own in self.presence.items() if own == presence and person not in seated]

    @property
    def free(self) -> list[Person]:
        return self.unseated("here")

    @property
    def in_the_room(self) -> list[Person]:
        gone = self.unseated("leaving")
        return [person for person in self.presence if person not in gone]

    @property
    def next_number(self) -> int:
        taken = {table.number for table in self.playing}
        return min(set(range(1, len(taken) + 2)) - taken)

    def table(self, table_id: str | None) -> Sitting | None:
        return next((table for table in self.tables if table.id == table_id), None)

    def table_of(self, people: set[Person]) -> Sitting | None:
        """Where just these people are playing without a tablet."""
        return next((each for each in self.playing if not each.game_id and set(each.people) == people), None)


class SilentTablet(NamedTuple):
    """A device that may hold turns which it has not sent. `table` is the unfinished one that its link last scored."""

    name: str
    heard_at: str
    table: int | None


@dataclass(frozen=True)
class NightReport:
    """One day's play. `night` is None for a day on which results came in with no night begun."""

    date: str
    night: Night | None
    roll: PlayerDirectory
    people: list[Person]
    results: list[ClubResult]
    standings: list[LadderRow]
    highlights: list[ClubRecord]
    silent: list[SilentTablet]
    season: Season
    ladder: list[LadderRow]

    @property
    def played(self) -> list[ClubResult]:
        return [result for result in self.results if result.state != "taken-back"]

    @property
    def onlookers(self) -> list[Person]:
        """Those who came, and have no game that counts."""
        ranked = {rung.person for rung in self.standings}
        return [person for person in self.people if person not in ranked]

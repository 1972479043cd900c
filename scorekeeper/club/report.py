"""The report of a club night, or of a day that had results but no night."""

from typing import NamedTuple

from scorekeeper.club.ladder import Ladder, LadderRow, ranked_apart
from scorekeeper.club.night import Night, SilentTablet
from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.ratings.systems import RatedNight
from scorekeeper.club.records import ClubRecords
from scorekeeper.club.results import ClubResult


class NightReport(NamedTuple):
    date: str
    night: Night | None  # None for a day on which results came in with no night begun.
    directory: PlayerDirectory
    results: list[ClubResult]
    standings: list[LadderRow]  # From this day's games alone.
    highlights: ClubRecords
    silent: list[SilentTablet]
    ladder: Ladder  # The season's, at the end of this day.
    rated: dict[str, RatedNight]  # What this day did to each rating, by the person's id.

    @property
    def groups(self) -> dict[str, list[LadderRow]]:
        return ranked_apart(self.standings)

    @property
    def played(self) -> list[ClubResult]:
        return [result for result in self.results if result.state != "taken-back"]

    @property
    def people(self) -> list[Person]:
        came = {self.directory[score.player] for result in self.played for score in result.scores}
        came.update(self.night.presence if self.night else ())
        return [person for person in self.directory.everyone if person in came]

    @property
    def onlookers(self) -> list[Person]:
        """Those who came, and have no game that counts."""
        ranked = {row.person for row in self.standings}
        return [person for person in self.people if person not in ranked]

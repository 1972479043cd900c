"""What a printout is about: one division, as of one round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.sheets.layout.listing import WALL_SIZES, Listing, ListingPart
from scorekeeper.sheets.layout.table import Cell
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.reports.scorecards import rulings_in_force
from scorekeeper.tournament.reports.teams import has_team_standings
from scorekeeper.tournament.rounds import Round, Ruling
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.dates import day

_SAYS_DIVISION = re.compile(r"\b(div|division|group|section)(\b|\d)", re.IGNORECASE)
_STATUS_NOTES = {"active": "", "withdrawn": "withdrawn", "entered": "not checked in"}


@dataclass(frozen=True)
class Subject:
    """A division as of the published round `number`, which is 0 before the first. `foot` goes under every page."""

    event: Event
    division: Division
    number: int
    foot: tuple[str, ...] = ()

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.division.published[: self.number]

    @property
    def plan(self) -> tuple[RoundPlan, ...]:
        return self.division.plan[: self.number]

    @property
    def rulings(self) -> list[Ruling]:
        return [each for each in rulings_in_force(self.division) if each.round <= self.number]

    @property
    def has_teams(self) -> bool:
        return has_team_standings(self.division)

    @property
    def label(self) -> str:
        return division_label(self.division)

    @property
    def stage(self) -> str:
        """`before round 1`, `during round 3` while it has results out, or `after round 3`."""
        if not self.number:
            return "before round 1"
        return f"{'during' if self.rounds[-1].missing else 'after'} round {self.number}"

    def roster_number(self, entrant: int) -> str:
        return str(self.division.numbers[entrant])

    def listing(
        self, title: str, parts: Sequence[ListingPart], key: Sequence[str] = (), sizes: Sequence[float] = WALL_SIZES
    ) -> Listing:
        """Return the parts under this division's heading. `key` explains their marks, under every page."""
        settings = self.event.settings
        occasion = (day(settings.date),) if settings.date else ()
        return Listing(f"{self.label}: {title}", parts, settings.name, occasion, self.foot, sizes, " ".join(key))


def division_label(division: Division) -> str:
    """Return `Division A`, or only the name if that says as much."""
    return division.name if _SAYS_DIVISION.search(division.name) else f"Division {division.name}"


def name_cell(entrant: Entrant) -> Cell:
    """Return a player's name, with a note if they are not taking part."""
    return Cell(entrant.name, _STATUS_NOTES[entrant.status])

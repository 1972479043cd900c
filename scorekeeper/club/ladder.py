"""The ladder: a season's games ranked by total wins, by percentage, or by each player's best nights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import ClubRatings
from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import ExactDay, Integer, Name, String, between, one_of
from scorekeeper.core.ranking import TWELFTHS, Criterion, WinLoss, criterion_by, ranked

METHODS = ("wins", "percentage", "best-nights")
MAX_COUNT = 1_000  # The highest that a season's `minimum` and `nights` may be.
_Count = Annotated[Integer, between(1, MAX_COUNT)]


@dataclass(frozen=True)
class Season:
    """A span of days, and a way to rank its games. Both days count, and an empty one sets no bound."""

    id: str = ""
    name: Name = ""
    first_day: ExactDay = ""
    last_day: ExactDay = ""
    method: Annotated[String, one_of(METHODS)] = "wins"
    minimum: _Count = 10  # The games needed to be ranked by percentage.
    nights: _Count = 10  # How many of each player's nights count, when ranking by best nights.

    def checked(self) -> "Season":
        """Return the season with its name tidied, or refuse it if it is not fit to store."""
        season = from_json(Season, vars(self), "season")
        if season.first_day > season.last_day:
            raise MalformedError("The last day comes before the first.", field="last_day")
        return season


ALL_TIME = Season()  # Every game there has been, by total wins. It is not stored, so it has no id.


class LadderRow(NamedTuple):
    rank: int | None  # None for someone who is short of the minimum.
    person: Person
    record: WinLoss  # Of the games that count.
    nights: int  # All that were played, whether they count or not.


class LadderTotal(NamedTuple):
    """A `LadderRow` that has yet to be ranked."""

    person: Person
    record: WinLoss
    nights: int


class Ladder(NamedTuple):
    season: Season
    rows: list[LadderRow]  # Of the whole club, whatever its groups.
    ratings: ClubRatings  # As they were at the season's end, or are now.

    @property
    def groups(self) -> dict[str, list[LadderRow]]:
        return ranked_apart(self.rows)


def percentage(record: WinLoss) -> float:
    return 100 * record.won / (TWELFTHS * record.games) if record.games else 0


def rank_ladder(totals: Iterable[LadderTotal], season: Season) -> list[LadderRow]:
    """Return a row for each total, best first. Those who are level share a rank, and keep their order."""
    minimum = 0
    criteria: list[Criterion[LadderTotal]] = []
    if season.method == "percentage":
        minimum = season.minimum
        criteria += [
            criterion_by("minimum", lambda total: total.record.games >= minimum),
            criterion_by("percentage", lambda total: Fraction(total.record.won, total.record.games)),
        ]
    criteria.append(criterion_by("record", lambda total: total.record.order))
    return [
        LadderRow(placed.rank if placed.item.record.games >= minimum else None, *placed.item)
        for placed in ranked(totals, criteria)
    ]


def ranked_apart(rows: Sequence[LadderRow]) -> dict[str, list[LadderRow]]:
    """Return each group's rows, ranked among themselves. Those in no group come last, under an empty name."""
    names = sorted({row.person.group for row in rows}, key=lambda name: (not name, name.casefold()))
    groups: dict[str, list[LadderRow]] = {name: [] for name in names}
    new_ranks: dict[tuple[str, int], int] = {}  # By group and the rank in the whole club, which several may share.
    for row in rows:
        group = groups[row.person.group]
        rank = row.rank and new_ranks.setdefault((row.person.group, row.rank), len(group) + 1)
        group.append(row._replace(rank=rank))
    return groups


def season_on(day: str, seasons: Sequence[Season]) -> Season | None:
    """Return the season that a day falls in. Of several, it is the one that began last."""
    running = [season for season in seasons if season.first_day <= day <= season.last_day]
    return max(running, key=lambda season: season.first_day, default=None)


def current_season(today: str, seasons: Sequence[Season]) -> Season:
    """Return today's season, or else the last to have begun, or else all time."""
    begun = [season for season in seasons if season.first_day <= today]
    return season_on(today, begun) or max(begun, key=lambda season: season.first_day, default=ALL_TIME)

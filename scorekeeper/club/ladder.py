"""The ladder: a season's games ranked by total wins, by percentage, or by each player's best nights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from typing import Annotated, Any, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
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


def percentage(record: WinLoss) -> float:
    return 100 * record.won / (TWELFTHS * record.games) if record.games else 0


def rank_ladder(totals: Iterable[Sequence[Any]], directory: PlayerDirectory, season: Season) -> list[LadderRow]:
    """Return a row for everyone who played, best first. Those who are level share a rank, in the order of their names.

    `totals` are rows as the database adds them up: a person's id, nights, games, and in twelfths the wins and the
    margin. To rank by best nights, each must be for one night.
    """
    orders = defaultdict(list)
    nights: defaultdict[str, int] = defaultdict(int)
    for person_id, night_count, games, won, margin in totals:
        # This is `WinLoss.order`, without the cost of making a WinLoss for each night of many years.
        orders[person_id].append((won, won - games * TWELFTHS, margin))
        nights[person_id] += night_count
    played = [person for person in directory.everyone if person.id in orders]
    records = {person: _counted_record(orders[person.id], season) for person in played}

    minimum = 0
    criteria: list[Criterion[Person]] = []
    if season.method == "percentage":
        minimum = season.minimum
        criteria += [
            criterion_by("minimum", lambda person: records[person].games >= minimum),
            criterion_by("percentage", lambda person: Fraction(records[person].won, records[person].games)),
        ]
    criteria.append(criterion_by("record", lambda person: records[person].order))

    rows = []
    for placed in ranked(played, criteria):
        record = records[placed.item]
        rank = placed.rank if record.games >= minimum else None
        rows.append(LadderRow(rank, placed.item, record, nights[placed.item.id]))
    return rows


def _counted_record(orders: list[tuple[int, int, int]], season: Season) -> WinLoss:
    """Add up the nights that count, each given as a `WinLoss.order`."""
    counted = nlargest(season.nights, orders) if season.method == "best-nights" else orders
    won, minus_lost, margin = map(sum, zip(*counted, strict=True))
    return WinLoss(games=(won - minus_lost) // TWELFTHS, won=won, lost=-minus_lost, margin=margin)


def season_on(day: str, seasons: Sequence[Season]) -> Season | None:
    """Return the season that a day falls in. Of several, it is the one that began last."""
    running = [season for season in seasons if season.first_day <= day <= season.last_day]
    return max(running, key=lambda season: season.first_day, default=None)


def current_season(today: str, seasons: Sequence[Season]) -> Season:
    """Return today's season, or else the last to have begun, or else all time."""
    begun = [season for season in seasons if season.first_day <= today]
    return season_on(today, begun) or max(begun, key=lambda season: season.first_day, default=ALL_TIME)

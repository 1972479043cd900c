"""The ladder: nights added up by total wins, by percentage, or by each player's best nights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import read_day
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.phrases import counted
from scorekeeper.core.ranking import TWELFTHS, Criterion, WinLoss, criterion_by, ranked

METHODS = {"wins": "Total wins", "percentage": "Percentage", "best-nights": "Best nights"}
MAX_COUNT = 1_000

# A person's id, then their nights, games, wins and spread over some days, the last two in twelfths.
PlayerTotals = tuple[str, int, int, int, int]


@dataclass(frozen=True)
class Season:
    """Both days count, and an empty one sets no bound. `minimum` and `nights` serve one method each."""

    id: str = ""
    name: str = "All time"
    first_day: str = ""
    last_day: str = ""
    method: str = "wins"
    minimum: int = 10
    nights: int = 10

    def check(self) -> None:
        fields.text(fields.MAX_NAME, empty=False)(self.name, "name")
        fields.choice(METHODS)(self.method, "method")
        for name in ("minimum", "nights"):
            fields.number(1, MAX_COUNT)(getattr(self, name), name)
        if read_day(self.first_day, "first_day") > read_day(self.last_day, "last_day"):
            raise MalformedError("The last day comes before the first.", field="last_day")

    @property
    def by_night(self) -> bool:
        return self.method == "best-nights"

    @property
    def rule(self) -> str:
        """How it is ranked, in a sentence."""
        return {
            "wins": "Ranked by most wins, then fewest losses, then spread.",
            "percentage": f"Ranked by percentage of wins, among those with at least {counted(self.minimum, 'game')}.",
            "best-nights": f"Ranked by wins on each player's best {counted(self.nights, 'night').removeprefix('1 ')}.",
        }[self.method]


@dataclass(frozen=True)
class LadderRow:
    """`record` is what counts, out of all `nights` played. Someone short of the minimum has no rank."""

    rank: int | None
    person: Person
    record: WinLoss
    nights: int


def percentage(record: WinLoss) -> float:
    return 100 * record.won / (TWELFTHS * record.games) if record.games else 0


def shown_wins(wins: float) -> str:
    """`3`, `3.5` or `3.67`. Tables of four give thirds, beside which `3½` is hard to compare."""
    return f"{wins:.2f}".rstrip("0").rstrip(".")


def signed_spread(spread: float) -> str:
    """`+35`, `-12.5` or `0`."""
    return f"{spread:+.1f}".removesuffix(".0") if spread else "0"


def rank_ladder(tallies: Iterable[PlayerTotals], roll: PlayerDirectory, season: Season) -> list[LadderRow]:
    """Everyone who played, best first. Those who are level share a rank, in the order of their names.

    To rank by best nights, each tally must be one night's.
    """
    parts, nights = defaultdict(list), defaultdict[str, int](int)
    for player, days, games, won, margin in tallies:
        # A Record's `order`, without the cost of making one for each night of many years.
        parts[player].append((won, won - games * TWELFTHS, margin))
        nights[player] += days
    records = {person: _counting(parts[person.id], season) for person in roll.everyone if person.id in parts}
    criteria: list[Criterion[Person]] = [criterion_by("record", lambda person: records[person].order)]
    minimum = 0
    if season.method == "percentage":
        minimum = season.minimum
        criteria[:0] = [
            criterion_by("minimum", lambda person: records[person].games >= minimum),
            criterion_by("percentage", lambda person: Fraction(records[person].won, records[person].games)),
        ]
    return [
        LadderRow(each.rank if record.games >= minimum else None, each.item, record, nights[each.item.id])
        for each in ranked(records, criteria)
        for record in [records[each.item]]
    ]


def _counting(parts: list[tuple[int, int, int]], season: Season) -> WinLoss:
    chosen = nlargest(season.nights, parts) if season.by_night else parts
    won, less_lost, margin = map(sum, zip(*chosen, strict=True))
    return WinLoss((won - less_lost) // TWELFTHS, won, -less_lost, margin)


def season_on(day: str, seasons: Sequence[Season]) -> Season | None:
    """The season that a day falls in. Of several, the one that began last."""
    running = [season for season in seasons if season.first_day <= day <= season.last_day]
    return max(running, key=lambda season: season.first_day, default=None)

"""One player's figures. Averages, best games and head-to-head come from games of two alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.club.people import Person, Roll
from scorekeeper.club.records import Feat, Lookup, best_games, best_plays, longest_run
from scorekeeper.club.results import BEST, Outing, Result
from scorekeeper.core.ranking import WHOLE, Record

LATEST = 10
MAX_PERIODS = 36


class Form(NamedTuple):
    """A record over some games, with the points scored in them."""

    record: Record
    points: int

    @property
    def average(self) -> float:
        return self.points / self.record.games

    @property
    def average_against(self) -> float:
        return self.average - self.record.spread / self.record.games


@dataclass(frozen=True)
class Career:
    """`over_time` is for `usual_table`, by day (2026-03-04), month (2026-03) or year: the finest that fits a chart."""

    person: Person
    record: Record
    nights: int
    longest_run: int
    by_table: dict[int, Form]
    usual_table: int
    over_time: dict[str, Form]
    head_to_head: list[tuple[Person, Form]]
    best_games: list[Feat]
    best_plays: list[Feat]
    best_bingos: list[Feat]
    bingos: int
    games_with_tiles: int
    latest: list[Result]


def _form(outings: Sequence[Outing]) -> Form:
    games, won = len(outings), sum(each.won for each in outings)
    record = Record(games, won, games * WHOLE - won, sum(each.margin for each in outings))
    return Form(record, sum(each.score for each in outings))


def _over_time(outings: Sequence[Outing]) -> dict[str, Form]:
    days = {each.date for each in outings}
    length = next((length for length in (10, 7) if len({day[:length] for day in days}) <= MAX_PERIODS), 4)
    periods = defaultdict(list)
    for outing in outings:
        periods[outing.date[:length]].append(outing)
    return {period: _form(games) for period, games in periods.items()}


def career(person: Person, outings: Sequence[Outing], roll: Roll, lookup: Lookup) -> Career:
    """From the person's own outings, oldest first."""
    tables = {seats: games for seats in (2, 3, 4) if (games := [each for each in outings if each.seats == seats])}
    usual = max(tables, key=lambda seats: len(tables[seats]), default=2)
    rivals = defaultdict(list)
    for outing in outings:
        if outing.rival:
            rivals[roll[outing.rival]].append(outing)
    most_met = sorted(rivals, key=lambda rival: (-len(rivals[rival]), rival.name.casefold()))
    bingos = [each.bingos for each in outings if each.bingos is not None]
    latest = [each.result_id for each in reversed(outings[-LATEST:])]
    results = lookup(latest)
    return Career(
        person,
        record=_form(outings).record,
        nights=len({each.date for each in outings}),
        longest_run=longest_run(outings),
        by_table={seats: _form(games) for seats, games in tables.items()},
        usual_table=usual,
        over_time=_over_time(tables.get(usual, [])),
        head_to_head=[(rival, _form(rivals[rival])) for rival in most_met],
        best_games=best_games(tables.get(2, []), lambda each: each.score, roll, lookup, BEST),
        best_plays=best_plays(outings, roll, lookup, BEST),
        best_bingos=best_plays(outings, roll, lookup, BEST, bingos=True),
        bingos=sum(bingos),
        games_with_tiles=len(bingos),
        latest=[results[result_id] for result_id in latest],
    )

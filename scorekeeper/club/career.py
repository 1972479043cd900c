"""One player's figures. Averages, best games and head-to-head come from games of two alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.records import Achievement, ResultLookup, best_games, best_plays, longest_run
from scorekeeper.club.results import BEST, ClubResult, PlayerGame
from scorekeeper.core.ranking import TWELFTHS, WinLoss

LATEST = 10
MAX_PERIODS = 36


class Performance(NamedTuple):
    """A record over some games, with the points scored in them."""

    record: WinLoss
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
    record: WinLoss
    nights: int
    longest_run: int
    by_table: dict[int, Performance]
    usual_table: int
    over_time: dict[str, Performance]
    head_to_head: list[tuple[Person, Performance]]
    best_games: list[Achievement]
    best_plays: list[Achievement]
    best_bingos: list[Achievement]
    bingos: int
    games_with_tiles: int
    latest: list[ClubResult]


def _form(player_games: Sequence[PlayerGame]) -> Performance:
    games, won = len(player_games), sum(each.won for each in player_games)
    record = WinLoss(games, won, games * TWELFTHS - won, sum(each.margin for each in player_games))
    return Performance(record, sum(each.score for each in player_games))


def _over_time(player_games: Sequence[PlayerGame]) -> dict[str, Performance]:
    days = {each.date for each in player_games}
    length = next((length for length in (10, 7) if len({day[:length] for day in days}) <= MAX_PERIODS), 4)
    periods = defaultdict(list)
    for outing in player_games:
        periods[outing.date[:length]].append(outing)
    return {period: _form(games) for period, games in periods.items()}


def career(person: Person, player_games: Sequence[PlayerGame], roll: PlayerDirectory, lookup: ResultLookup) -> Career:
    """From the person's own outings, oldest first."""
    tables = {seats: games for seats in (2, 3, 4) if (games := [each for each in player_games if each.seats == seats])}
    usual = max(tables, key=lambda seats: len(tables[seats]), default=2)
    rivals = defaultdict(list)
    for outing in player_games:
        if outing.rival:
            rivals[roll[outing.rival]].append(outing)
    most_met = sorted(rivals, key=lambda rival: (-len(rivals[rival]), rival.name.casefold()))
    bingos = [each.bingos for each in player_games if each.bingos is not None]
    latest = [each.result_id for each in reversed(player_games[-LATEST:])]
    results = lookup(latest)
    return Career(
        person,
        record=_form(player_games).record,
        nights=len({each.date for each in player_games}),
        longest_run=longest_run(player_games),
        by_table={seats: _form(games) for seats, games in tables.items()},
        usual_table=usual,
        over_time=_over_time(tables.get(usual, [])),
        head_to_head=[(rival, _form(rivals[rival])) for rival in most_met],
        best_games=best_games(tables.get(2, []), lambda each: each.score, roll, lookup, BEST),
        best_plays=best_plays(player_games, roll, lookup, BEST),
        best_bingos=best_plays(player_games, roll, lookup, BEST, bingos=True),
        bingos=sum(bingos),
        games_with_tiles=len(bingos),
        latest=[results[result_id] for result_id in latest],
    )

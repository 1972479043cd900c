"""One player's figures. Best games and head-to-head come from games of two alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.records import Achievement, ResultLookup, best_games, best_plays, longest_run
from scorekeeper.club.results import BEST, ClubResult, PlayerGame
from scorekeeper.core.ranking import TWELFTHS, WinLoss

LATEST_GAMES = 10
# How many points a chart has room for.
MAX_PERIODS = 36


class Performance(NamedTuple):
    """A win-loss record over some games, with the points scored in them."""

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
    """What a player's page shows."""

    person: Person
    record: WinLoss
    nights: int
    longest_run: int
    by_table_size: dict[int, Performance]
    usual_table_size: int
    over_time: dict[str, Performance]  # At the usual size of table, by day (2026-03-04), month (2026-03) or year.
    head_to_head: dict[Person, Performance]  # The opponent met most often comes first.
    best_games: list[Achievement]
    best_plays: list[Achievement]
    best_bingos: list[Achievement]
    bingos: int
    games_with_tiles: int  # Bingos are known only in these.
    latest: list[ClubResult]


def career(person: Person, games: Sequence[PlayerGame], directory: PlayerDirectory, lookup: ResultLookup) -> Career:
    """Work out a person's figures from their own games, given oldest first."""
    by_size = defaultdict(list)
    by_rival = defaultdict(list)
    for game in games:
        by_size[game.seats].append(game)
        if game.rival:
            by_rival[directory[game.rival]].append(game)
    sizes = sorted(by_size)
    usual_size = max(sizes, key=lambda size: len(by_size[size]), default=2)
    rivals = sorted(by_rival, key=lambda rival: (-len(by_rival[rival]), rival.name.casefold()))
    bingos = [game.bingos for game in games if game.bingos is not None]
    latest_ids = [game.result_id for game in reversed(games[-LATEST_GAMES:])]
    latest = lookup(latest_ids)
    return Career(
        person,
        record=_performance(games).record,
        nights=len({game.date for game in games}),
        longest_run=longest_run(games),
        by_table_size={size: _performance(by_size[size]) for size in sizes},
        usual_table_size=usual_size,
        over_time=_over_time(by_size[usual_size]),
        head_to_head={rival: _performance(by_rival[rival]) for rival in rivals},
        best_games=best_games(by_size[2], lambda game: game.score, directory, lookup, BEST),
        best_plays=best_plays(games, directory, lookup, BEST),
        best_bingos=best_plays(games, directory, lookup, BEST, bingos=True),
        bingos=sum(bingos),
        games_with_tiles=len(bingos),
        latest=[latest[result_id] for result_id in latest_ids],
    )


def _performance(games: Sequence[PlayerGame]) -> Performance:
    won = sum(game.won for game in games)
    record = WinLoss(len(games), won, lost=len(games) * TWELFTHS - won, margin=sum(game.margin for game in games))
    return Performance(record, points=sum(game.score for game in games))


def _over_time(games: Sequence[PlayerGame]) -> dict[str, Performance]:
    """Group games by day, month or year: the finest of these that fits a chart."""
    days = {game.date for game in games}
    for length in map(len, ("YYYY-MM-DD", "YYYY-MM", "YYYY")):
        if len({day[:length] for day in days}) <= MAX_PERIODS:
            break
    periods = defaultdict(list)
    for game in games:
        periods[game.date[:length]].append(game)
    return {period: _performance(played) for period, played in periods.items()}

"""The club's records and each player's figures: the best that was done in one game, and over many.

Games of three and four stay out of the records for two players, and out of a player's best games and head-to-head.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import BEST, ClubResult, NamedScore, PlayerGame
from scorekeeper.core.ranking import TWELFTHS, WinLoss

T = TypeVar("T")

MAX_HOLDERS = 10  # However many are level, a record names no more than this.
LATEST_GAMES = 10
MAX_PERIODS = 36  # How many points a chart has room for.
_SCORE = attrgetter("score")

RecordKind = Literal[
    "high-game", "widest-win", "high-loss", "high-of-three", "high-of-four", "high-play", "bingos-in-game",
    "winning-run", "most-games", "most-nights", "most-bingos",
]  # fmt: skip


class Achievement(NamedTuple):
    """A figure and who reached it. That of a game has its result and opponents, and that of a play its word."""

    value: int
    person: Person
    result: ClubResult | None = None
    opponents: tuple[NamedScore, ...] = ()
    word: str = ""


ClubRecords = dict[RecordKind, list[Achievement]]  # The leading achievements of each kind, highest first.


@dataclass(frozen=True)
class RecordBook:
    """Finds records among games, which are given oldest first: equal achievements keep that order."""

    directory: PlayerDirectory
    results_of: Callable[[Sequence[PlayerGame]], list[ClubResult]]  # Loads only the few results that a page shows.

    def game_records(self, games: Sequence[PlayerGame], places: int = 3) -> ClubRecords:
        twos = [game for game in games if game.seats == 2]
        wins = [game for game in twos if game.won == TWELFTHS]
        candidates: ClubRecords = {
            "high-game": self.best_games(twos),
            "widest-win": self.best_games(wins, value=lambda game: game.margin // TWELFTHS),
            "high-loss": self.best_games(game for game in twos if game.won == 0),
            "high-of-three": self.best_games(game for game in games if game.seats == 3),
            "high-of-four": self.best_games(game for game in games if game.seats == 4),
            "high-play": self.best_plays(games),
            "bingos-in-game": self.best_games((game for game in games if game.bingos), value=attrgetter("bingos")),
        }
        return _leading(candidates, places)

    def career_records(self, games: Iterable[PlayerGame]) -> ClubRecords:
        candidates: ClubRecords = defaultdict(list)
        for person, own in _grouped(games, lambda game: self.directory[game.player]).items():
            candidates["winning-run"].append(Achievement(_longest_run(own), person))
            candidates["most-games"].append(Achievement(len(own), person))
            candidates["most-nights"].append(Achievement(len({game.date for game in own}), person))
            candidates["most-bingos"].append(Achievement(sum(game.bingos or 0 for game in own), person))
        return _leading(candidates, places=3)

    def best_games(self, games: Iterable[PlayerGame], value: Callable[[PlayerGame], int] = _SCORE) -> list[Achievement]:
        best = nlargest(MAX_HOLDERS, games, key=value)
        achievements = []
        for game, result in zip(best, self.results_of(best), strict=True):
            person = self.directory[game.player]
            others = [each for each in result.by_place if self.directory[each.player] is not person]
            opponents = tuple(NamedScore(self.directory[each.player].name, each.score) for each in others)
            achievements.append(Achievement(value(game), person, result, opponents))
        return achievements

    def best_plays(self, games: Iterable[PlayerGame], *, bingos: bool = False) -> list[Achievement]:
        highest = attrgetter("high_bingo" if bingos else "high_play")
        # They can only be in the games whose own highest is among the highest.
        best = nlargest(MAX_HOLDERS, filter(highest, games), key=highest)
        achievements = []
        for game, result in zip(best, self.results_of(best), strict=True):
            person = self.directory[game.player]
            plays = [play for score in result.scores if score.player == game.player for play in score.plays]
            wanted = [play for play in plays if play.bingo or not bingos]
            achievements += [Achievement(play.points, person, result, word=play.word) for play in wanted]
        return nlargest(MAX_HOLDERS, achievements, key=attrgetter("value"))


class Performance(NamedTuple):
    record: WinLoss
    points: int  # Scored in all of its games.

    @property
    def average(self) -> float:
        return self.points / self.record.games

    @property
    def average_against(self) -> float:
        return self.average - self.record.spread / self.record.games


class Career:
    """One person's figures, from their own games, given oldest first."""

    def __init__(self, person: Person, games: Sequence[PlayerGame], book: RecordBook) -> None:
        self.person = person
        self.record = _performance(games).record
        self.nights = len({game.date for game in games})
        self.longest_run = _longest_run(games)
        self.bingos = sum(game.bingos or 0 for game in games)
        self.games_with_tiles = sum(game.bingos is not None for game in games)  # Bingos are known only in these.

        by_size = _grouped(games, lambda game: game.seats)
        self.by_table_size = {size: _performance(by_size[size]) for size in sorted(by_size)}
        self.usual_table_size = max(self.by_table_size, key=lambda size: len(by_size[size]), default=2)
        self.over_time = _over_time(by_size[self.usual_table_size])

        by_rival = _grouped(by_size[2], lambda game: book.directory[str(game.rival)])
        rivals = sorted(by_rival, key=lambda rival: (-len(by_rival[rival]), rival.name.casefold()))
        self.head_to_head = {rival: _performance(by_rival[rival]) for rival in rivals}

        self.best_games = book.best_games(by_size[2])[:BEST]
        self.best_plays = book.best_plays(games)[:BEST]
        self.best_bingos = book.best_plays(games, bingos=True)[:BEST]
        self.latest = book.results_of(games[-LATEST_GAMES:])[::-1]


def _leading(candidates: ClubRecords, places: int) -> ClubRecords:
    """Keep the first `places` of each kind, and any level with the last of them. A figure must be above 0."""
    records = {}
    for kind, achievements in candidates.items():
        best = nlargest(MAX_HOLDERS, (each for each in achievements if each.value > 0), key=attrgetter("value"))
        if best:
            needed = min(each.value for each in best[:places])
            records[kind] = [each for each in best if each.value >= needed]
    return records


def _grouped(games: Iterable[PlayerGame], key: Callable[[PlayerGame], T]) -> defaultdict[T, list[PlayerGame]]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return groups


def _longest_run(games: Iterable[PlayerGame]) -> int:
    longest = run = 0
    for game in games:
        run = run + 1 if game.won == TWELFTHS else 0
        longest = max(longest, run)
    return longest


def _performance(games: Sequence[PlayerGame]) -> Performance:
    won = sum(game.won for game in games)
    record = WinLoss(len(games), won, lost=len(games) * TWELFTHS - won, margin=sum(game.margin for game in games))
    return Performance(record, points=sum(game.score for game in games))


def _over_time(games: Sequence[PlayerGame]) -> dict[str, Performance]:
    """Group games by day (2026-03-04), month (2026-03) or year: the finest of these that fits a chart."""
    days = {game.date for game in games}
    for length in map(len, ("YYYY-MM-DD", "YYYY-MM", "YYYY")):
        if len({day[:length] for day in days}) <= MAX_PERIODS:
            break
    periods = _grouped(games, lambda game: game.date[:length])
    return {period: _performance(played) for period, played in periods.items()}

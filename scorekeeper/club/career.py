"""One player's figures. Games of three and four stay out of their best games and their head-to-head."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.records import Achievement
from scorekeeper.club.results import ClubResult
from scorekeeper.core.ranking import TWELFTHS, WinLoss

K = TypeVar("K", bound=Hashable)

LATEST_GAMES = 10
MAX_PERIODS = 36  # How many points a chart has room for.


class Performance(NamedTuple):
    """Some of a player's games, added up. `won` and the margins are in twelfths."""

    games: int
    won: int
    margin: int
    handicap_margin: int
    points: int  # Scored in all of them, without any handicap.
    bingos: int
    games_with_bingos: int  # Those in which the number of bingos is known.

    @property
    def record(self) -> WinLoss:
        return WinLoss(self.games, self.won, self.games * TWELFTHS - self.won, self.margin)

    @property
    def average(self) -> float:
        return self.points / self.games

    @property
    def average_against(self) -> float:
        return self.average - (self.margin - self.handicap_margin) / TWELFTHS / self.games


NO_GAMES = Performance(0, 0, 0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Career:
    """One person's figures over a season."""

    person: Person
    by_table_size: dict[int, Performance]
    nights: int
    longest_run: int
    over_time: dict[str, Performance]  # By period, at the table size that they play most.
    head_to_head: dict[Person, Performance]
    best_games: list[Achievement]
    best_plays: list[Achievement]
    best_bingos: list[Achievement]
    latest: list[ClubResult]

    @property
    def total(self) -> Performance:
        return _sum(self.by_table_size.values())

    @property
    def record(self) -> WinLoss:
        return self.total.record

    @property
    def usual_table_size(self) -> int:
        return usual_table_size(self.by_table_size)


def usual_table_size(by_table_size: Mapping[int, Performance]) -> int:
    return max(by_table_size, key=lambda size: by_table_size[size].games, default=2)


def period_length(days: Collection[str], most: int = MAX_PERIODS) -> int:
    """Return how much of a date names a chart's periods: a day, a month or a year, the finest that fits."""
    for form in ("YYYY-MM-DD", "YYYY-MM"):
        if len({day[: len(form)] for day in days}) <= most:
            return len(form)
    return len("YYYY")


def over_time(by_day: Sequence[tuple[str, Performance]]) -> dict[str, Performance]:
    length = period_length([day for day, _ in by_day])
    return added_up((day[:length], performance) for day, performance in sorted(by_day))


def head_to_head(by_rival: Iterable[tuple[str, Performance]], directory: PlayerDirectory) -> dict[Person, Performance]:
    """Return the games against each person, from those against each profile. Whoever was met most comes first."""
    rivals = added_up((directory[profile_id], performance) for profile_id, performance in by_rival)
    return dict(sorted(rivals.items(), key=lambda pair: (-pair[1].games, pair[0].name.casefold())))


def added_up(parts: Iterable[tuple[K, Performance]]) -> dict[K, Performance]:
    """Return the sum of the parts that have each key."""
    by_key: dict[K, list[Performance]] = {}
    for key, part in parts:
        by_key.setdefault(key, []).append(part)
    return {key: _sum(own) for key, own in by_key.items()}


def _sum(parts: Iterable[Performance]) -> Performance:
    return Performance(*map(sum, zip(NO_GAMES, *parts, strict=True)))

"""The arithmetic of wins, losses, spread and shared ranks, for events and for tables of two to four alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Every share of a win or a point at a table of up to four is a whole number of twelfths, so sums stay exact.
TWELFTHS = 12


@dataclass(frozen=True, slots=True)
class WinLoss:
    """A player's record. `won`, `lost` and `margin` are in twelfths; `wins`, `losses` and `spread` are for showing."""

    games: int = 0
    won: int = 0
    lost: int = 0
    margin: int = 0

    @property
    def wins(self) -> float:
        return _from_twelfths(self.won)

    @property
    def losses(self) -> float:
        return _from_twelfths(self.lost)

    @property
    def spread(self) -> float:
        return _from_twelfths(self.margin)

    @property
    def order(self) -> tuple[int, int, int]:
        """A key to sort by, higher being better: more wins, then fewer losses, then higher spread."""
        return self.won, -self.lost, self.margin

    def __add__(self, other: "WinLoss") -> "WinLoss":
        games = self.games + other.games
        return WinLoss(games, self.won + other.won, self.lost + other.lost, self.margin + other.margin)


def _from_twelfths(twelfths: int) -> float:
    """Return a whole number as an int, so that it is written as 3 and not as 3.0."""
    return twelfths / TWELFTHS if twelfths % TWELFTHS else twelfths // TWELFTHS


def total_record(records: Iterable[WinLoss]) -> WinLoss:
    games = won = lost = margin = 0
    for record in records:
        games += record.games
        won += record.won
        lost += record.lost
        margin += record.margin
    return WinLoss(games, won, lost, margin)


def table_records(scores: Sequence[int], places: Sequence[int]) -> list[WinLoss]:
    """Return each player's share of a win, by `places` (lower is better), and margin over the others' average."""
    others = len(scores) - 1
    if not 1 <= others <= 3:
        raise ValueError("A table has two to four players.")
    total = sum(scores)
    return [
        WinLoss(1, won, TWELFTHS - won, margin=(score * len(scores) - total) * TWELFTHS // others)
        for score, won in zip(scores, _shares_won(tuple(places)), strict=True)
    ]


@lru_cache(maxsize=512)
def _shares_won(places: tuple[int, ...]) -> list[int]:
    """Return each player's share of a win, in twelfths: those beaten, and half of those level, out of the others."""
    halves = [2 * sum(other > place for other in places) + places.count(place) - 1 for place in places]
    return [each * TWELFTHS // 2 // (len(places) - 1) for each in halves]


class Criterion(NamedTuple, Generic[T]):
    """One way to tell players apart. `values` gives a value, higher being better, for each of those still level."""

    name: str
    values: Callable[[Sequence[T]], Sequence[Any]]


def criterion_by(name: str, value: Callable[[T], Any]) -> Criterion[T]:
    return Criterion(name, lambda level: [value(each) for each in level])


class Placed(NamedTuple, Generic[T]):
    """An item's rank, and the name of the last criterion that it took to settle it: None if the rank is shared."""

    item: T
    rank: int
    decided_by: str | None


def ranked(items: Iterable[T], criteria: Sequence[Criterion[T]]) -> list[Placed[T]]:
    """Return the items, best first. Those level on everything share a rank (1, 2, 2, 4) and keep their order."""
    placed: list[Placed[T]] = []

    def place(level: list[T], criteria_used: int) -> None:
        rank = len(placed) + 1
        if criteria_used and len(level) == 1:
            placed.append(Placed(level[0], rank, criteria[criteria_used - 1].name))
        elif criteria_used == len(criteria):
            placed.extend(Placed(item, rank, None) for item in level)
        else:
            valued = zip(criteria[criteria_used].values(level), level, strict=True)
            best_first = sorted(valued, key=lambda pair: pair[0], reverse=True)
            for _, group in groupby(best_first, key=lambda pair: pair[0]):
                place([item for _, item in group], criteria_used + 1)

    place(list(items), 0)
    return placed

"""The arithmetic of wins, losses, spread and shared ranks, for events and for tables of two to four alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Every share of a win or a point at a table of up to four is a whole number of twelfths, so sums stay exact.
TWELFTHS = 12


class WinLoss(NamedTuple):
    """Games played, and wins, losses and spread in twelfths. Read it through `wins`, `losses` and `spread`."""

    games: int = 0
    won: int = 0
    lost: int = 0
    margin: int = 0

    @property
    def wins(self) -> float:
        return _plain(self.won)

    @property
    def losses(self) -> float:
        return _plain(self.lost)

    @property
    def spread(self) -> float:
        return _plain(self.margin)

    @property
    def order(self) -> tuple[int, int, int]:
        """Higher is better: more wins, then fewer losses, then higher spread."""
        return self.won, -self.lost, self.margin


def _plain(twelfths: int) -> float:
    return twelfths / TWELFTHS if twelfths % TWELFTHS else twelfths // TWELFTHS


def total_record(records: Iterable[WinLoss]) -> WinLoss:
    return WinLoss(*map(sum, zip(*records, strict=True)))


def game_record(margin: int, winner: bool | None = None) -> WinLoss:
    """One game between two, won by `margin` unless `winner` says otherwise. A tie is half a win and half a loss."""
    won = TWELFTHS * winner if winner is not None else TWELFTHS if margin > 0 else 0 if margin else TWELFTHS // 2
    return WinLoss(1, won, TWELFTHS - won, margin * TWELFTHS)


def table_records(scores: Sequence[int], places: Sequence[int] | None = None) -> list[WinLoss]:
    """What each player at a table earns: a win shared out over the others, and the margin over their average.

    `places` (lower is better) say who beat whom where the scores alone do not.
    """
    others = len(scores) - 1
    if not 1 <= others <= 3:
        raise ValueError("A table has two to four players.")
    order = [-score for score in scores] if places is None else places
    records = []
    for score, place in zip(scores, order, strict=True):
        won = (sum(game_record(other - place).won for other in order) - TWELFTHS // 2) // others
        records.append(WinLoss(1, won, TWELFTHS - won, (score * len(scores) - sum(scores)) * TWELFTHS // others))
    return records


@dataclass(frozen=True)
class Criterion(Generic[T]):
    """One way to tell players apart. `values` gives a value, higher being better, for each of those still level."""

    name: str
    values: Callable[[Sequence[T]], Sequence[Any]]


def criterion_by(name: str, value: Callable[[T], Any]) -> Criterion[T]:
    """A criterion that looks at one player at a time."""
    return Criterion(name, lambda level: [value(each) for each in level])


@dataclass(frozen=True)
class Placed(Generic[T]):
    """A rank, and the name of the last criterion that it took to settle it: None if the rank is shared."""

    item: T
    rank: int
    decided_by: str | None


def ranked(items: Iterable[T], criteria: Sequence[Criterion[T]]) -> list[Placed[T]]:
    """Best first. Those level on everything share a rank (1, 2, 2, 4) and keep the order that they came in."""
    placed: list[Placed[T]] = []

    def place(level: list[T], depth: int) -> None:
        if depth == len(criteria) or (depth and len(level) == 1):
            rank, name = len(placed) + 1, criteria[depth - 1].name if depth and len(level) == 1 else None
            placed.extend(Placed(item, rank, name) for item in level)
            return
        valued = sorted(zip(criteria[depth].values(level), level, strict=True), key=lambda pair: pair[0], reverse=True)
        for _, group in groupby(valued, key=lambda pair: pair[0]):
            place([item for _, item in group], depth + 1)

    place(list(items), 0)
    return placed

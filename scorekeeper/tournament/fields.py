"""The limits of an event, and the field types that its parts and its commands share."""

from typing import Annotated, Literal, TypeVar

from scorekeeper.core.fields import MAX_POINTS, Integer, between, max_items
from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING

T = TypeVar("T")

MAX_DIVISIONS = 50
MAX_ENTRANTS = 2_000
MAX_ROUNDS = 100
MAX_TABLE = 9_999
MAX_BINGOS = 100
MAX_RULINGS = 1_000  # In one division.

MissedRoundKind = Literal["forfeit", "absence"]
SitOutKind = Literal["bye", "forfeit", "absence", "out"]  # `out` is a knockout's round for a player who is out of it.
RulingKind = Literal["penalty", "warning", "note"]
RatingSystem = Literal["naspa", "absp", "none"]
ResultSource = Literal["typed", "sent", "game", "file"]
PrizeKind = Literal[
    "place", "class", "above-expectation", "upset", "high-game", "high-loss", "low-win",
    "high-word", "bingos", "team"
]  # fmt: skip

Id = Annotated[Integer, between(0, 2**53)]
UnsignedPoints = Annotated[Integer, between(0, MAX_POINTS)]
Rating = Annotated[Integer, between(0, MAX_RATING)]
GameCount = Annotated[Integer, between(0, MAX_GAMES)]
BingoCount = Annotated[Integer, between(0, MAX_BINGOS)]
RoundCount = Annotated[Integer, between(0, MAX_ROUNDS)]
RoundNumber = Annotated[Integer, between(1, MAX_ROUNDS)]
PlaceNumber = Annotated[Integer, between(1, MAX_ENTRANTS)]
TableNumber = Annotated[Integer, between(1, MAX_TABLE)]
ListOf = Annotated[tuple[T, ...], max_items(MAX_ENTRANTS)]

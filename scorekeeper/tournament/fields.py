"""The small types that events and commands are made of, each with the reader that holds its limits."""

import unicodedata
from datetime import date
from typing import Annotated, Literal

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError

MAX_DIVISIONS = 50
MAX_ENTRANTS = 2_000
MAX_ROUNDS = 100
MAX_RATING = 4_000
MAX_GAMES = 1_000_000
MAX_TABLE = 9_999

SystemName = Literal["round-robin", "swiss", "koth", "random", "manual"]
Tiebreak = Literal["spread", "head-to-head", "total-points", "buchholz"]
MissedRoundKind = Literal["forfeit", "absence"]
SitOutKind = Literal["bye", "forfeit", "absence"]
ResultSource = Literal["typed", "sent", "game", "file"]
PrizeKind = Literal[
    "place", "class", "above-expectation", "upset", "high-game", "high-loss", "low-win", "high-word", "bingos"
]


def _label(value: object, name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", read.short_text(value, name)).split())


def _name(value: object, name: str) -> str:
    return read.text(read.MAX_NAME, empty=False)(_label(value, name), name)


def _day(value: object, name: str) -> str:
    try:
        return date.fromisoformat(read.short_text(value, name)).isoformat()
    except ValueError:
        raise MalformedError(f"'{name}' must be a date such as 2026-03-14.", field=name) from None


RequiredName = Annotated[str, _name]
OptionalName = Annotated[str, _label]
NoteText = Annotated[str, read.note]
IsoDate = Annotated[str, _day]
SignedPoints = Annotated[int, read.points]
UnsignedPoints = Annotated[int, read.number(0, read.MAX_POINTS)]
SpreadCap = Annotated[int, read.number(1, read.MAX_POINTS)]
Rating = Annotated[int, read.number(0, MAX_RATING)]
GameCount = Annotated[int, read.number(0, MAX_GAMES)]
RoundCount = Annotated[int, read.number(0, MAX_ROUNDS)]
RoundNumber = Annotated[int, read.number(1, MAX_ROUNDS)]
PlaceNumber = Annotated[int, read.number(1, MAX_ENTRANTS)]
TableNumber = Annotated[int, read.number(1, MAX_TABLE)]
Money = Annotated[int, read.number(0, 10**9)]
Id = Annotated[int, read.number(0, 2**53)]

"""Everything that a scorekeeper can record.

An optional field is None when it was not sent, so an action can be given back as it came. The fields
`laid`, `verdict` and `confirms` are facts: the engine fills them in on arrival, and replay relies on them.
"""

from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.game.equipment.board import LaidTiles

Verdict = Literal["valid", "invalid"]


@dataclass(frozen=True)
class Play:
    """Tiles laid from `at` (8F is across, F8 down). Lower case is a blank and `.` a tile already there."""

    at: str
    word: str
    announced: int | None = None
    rack: str | None = None
    confirmed: bool | None = None
    ruling: Verdict | None = None
    seat: int | None = None
    laid: LaidTiles = ()


@dataclass(frozen=True)
class Points:
    """A play known only by its score. `power_blank` says that it used the seat's 3-point blank."""

    points: int
    word: str | None = None
    power_blank: bool | None = None
    ruling: Verdict | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Exchange:
    """A turn spent exchanging. `tiles` and `rack` are recorded and never checked."""

    count: int
    tiles: str | None = None
    rack: str | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Pass:
    """A turn spent on nothing."""

    rack: str | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Challenge:
    """A challenge of the latest play. A `ruling` stands in place of the word list's verdict."""

    by: int
    words: tuple[str, ...] | None = None
    ruling: Verdict | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Finish:
    """The end of the game, with each seat's unplayed tiles if they are to be counted."""

    racks: tuple[str, ...] | None = None
    confirmed: bool | None = None


@dataclass(frozen=True)
class Adjust:
    """Points added or taken. `kind` and `tiles` keep what an imported record said they were for."""

    seat: int
    points: int
    note: str | None = None
    kind: Literal["challenge", "time", "rack"] | None = None
    tiles: str | None = None


@dataclass(frozen=True)
class Overtime:
    """How far a seat is over its time. It replaces that seat's earlier figure."""

    seat: int
    seconds: int


@dataclass(frozen=True)
class TilesLeft:
    """The counts of the pouch and the racks, as they are on the table."""

    pouch: int
    racks: tuple[int, ...]


@dataclass(frozen=True)
class Star:
    """A star tile, with the effect that the table chose for it."""

    seat: int
    note: str | None = None
    points: int | None = None
    extra_turn: bool | None = None


@dataclass(frozen=True)
class Resign:
    """A seat leaves the game."""

    seat: int
    note: str | None = None


Turn = Play | Points | Exchange | Pass
Action = Turn | Challenge | Finish | Adjust | Overtime | TilesLeft | Star | Resign


@dataclass(frozen=True)
class Correct:
    """`actions[start:stop] = replacement`. `confirms` lists the positions that `confirmed` was needed for."""

    start: int
    stop: int
    replacement: tuple[Action, ...]
    confirmed: bool | None = None
    confirms: tuple[int, ...] = ()

    @property
    def charges_overtime(self) -> bool:
        """Whether this inserts one action and then overtime, as a finish does with the clock's at the end of a game."""
        overtime = self.replacement[1:]
        return self.start == self.stop and bool(overtime) and all(isinstance(each, Overtime) for each in overtime)


@dataclass(frozen=True)
class Undo:
    """Cancels the latest action or correction still in effect."""


@dataclass(frozen=True)
class Redo:
    """Brings back what the last undo cancelled."""


@dataclass(frozen=True)
class Sign:
    """Closes a finished game."""


@dataclass(frozen=True)
class Reopen:
    """Opens a signed game again."""

    note: str | None = None


# What one entry of a journal holds.
Entry = Action | Correct | Undo | Redo | Sign | Reopen


def as_confirmed(entry: Entry) -> Entry:
    """The entry with every doubt about it overridden."""
    return replace(entry, confirmed=True) if isinstance(entry, Play | Finish) else entry

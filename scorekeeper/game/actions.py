"""Everything that a scorekeeper can record.

An optional field is None when it was not sent, so an action can be given back as it came. The fields
`laid`, `verdict` and `confirms` are facts: the engine fills them in on arrival, and replay relies on them.
The names of the fields are their names in JSON, apart from those of `Correct`.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeVar, cast

from scorekeeper.core import fields
from scorekeeper.game.equipment.board import Direction, LaidTiles, Square, read_position

Verdict = Literal["valid", "invalid"]

_MAX_TILES = 1_000
_TileCount = Annotated[fields.Integer, fields.between(0, _MAX_TILES)]
_Tiles = Annotated[fields.String, fields.max_characters(fields.MAX_WORD), fields.ONE_LINE]


@dataclass(frozen=True)
class Play:
    """Tiles laid from `at` (8F is across, F8 down). Lower case is a blank and `.` a tile already there."""

    at: fields.ShortText
    word: fields.Word
    announced: fields.Score | None = None
    rack: _Tiles | None = None
    confirmed: fields.Flag | None = None
    ruling: Verdict | None = None
    seat: fields.Integer | None = None
    laid: LaidTiles = ()

    @property
    def direction(self) -> Direction:
        return read_position(self.at)[1]

    @property
    def squares(self) -> list[Square]:
        """The squares that it lays tiles on, in reading order."""
        return [square for square, _ in self.laid]


@dataclass(frozen=True)
class Points:
    """A play known only by its score. `power_blank` says that it used the seat's 3-point blank."""

    points: fields.Score
    word: fields.Word | None = None
    power_blank: fields.Flag | None = None
    ruling: Verdict | None = None
    seat: fields.Integer | None = None


@dataclass(frozen=True)
class Exchange:
    """A turn spent exchanging. `tiles` and `rack` are recorded and never checked."""

    count: Annotated[fields.Integer, fields.between(1, _MAX_TILES)]
    tiles: _Tiles | None = None
    rack: _Tiles | None = None
    seat: fields.Integer | None = None


@dataclass(frozen=True)
class Pass:
    """A turn spent on nothing."""

    rack: _Tiles | None = None
    seat: fields.Integer | None = None


@dataclass(frozen=True)
class Challenge:
    """A challenge of the latest play. A `ruling` stands in place of the word list's verdict."""

    by: fields.Integer
    words: Annotated[tuple[fields.Word, ...], fields.max_items(50)] | None = None
    ruling: Verdict | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Finish:
    """The end of the game, with each seat's unplayed tiles if they are to be counted."""

    racks: Annotated[tuple[_Tiles, ...], fields.max_items(4)] | None = None
    confirmed: fields.Flag | None = None


@dataclass(frozen=True)
class Adjust:
    """Points added or taken. `kind` and `tiles` keep what an imported record said they were for."""

    seat: fields.Integer
    points: fields.Score
    note: fields.Note | None = None
    kind: Literal["challenge", "time", "rack"] | None = None
    tiles: _Tiles | None = None


@dataclass(frozen=True)
class Overtime:
    """How far a seat is over its time. It replaces that seat's earlier figure."""

    seat: fields.Integer
    seconds: Annotated[fields.Integer, fields.between(0, fields.MAX_SECONDS)]


@dataclass(frozen=True)
class TilesLeft:
    """The counts of the pouch and the racks, as they are on the table."""

    pouch: _TileCount
    racks: Annotated[tuple[_TileCount, ...], fields.max_items(4)]


@dataclass(frozen=True)
class Star:
    """A star tile, with the effect that the table chose for it."""

    seat: fields.Integer
    note: fields.Note | None = None
    points: fields.Score | None = None
    extra_turn: fields.Flag | None = None


@dataclass(frozen=True)
class Resign:
    """A seat leaves the game."""

    seat: fields.Integer
    note: fields.Note | None = None


Turn = Play | Points | Exchange | Pass
Action = Turn | Challenge | Finish | Adjust | Overtime | TilesLeft | Star | Resign


@dataclass(frozen=True)
class Correct:
    """A correction, which puts `replacement` in place of the actions from `start` up to but not including `stop`."""

    start: int
    stop: int
    replacement: tuple[Action, ...]
    confirmed: fields.Flag | None = None  # Overrides the doubts that this raises about later actions.
    confirms: tuple[int, ...] = ()  # The positions of those actions.

    @property
    def charges_overtime(self) -> bool:
        """Whether this inserts one action and then overtime, which is how a timed game's finish is stored."""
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

    note: fields.Note | None = None


# An entry that changes the actions already in force, so that the game must be replayed.
Rewrite = Correct | Undo | Redo
# What one entry of a journal holds.
Entry = Action | Rewrite | Sign | Reopen

EntryT = TypeVar("EntryT", bound=Entry)


def as_confirmed(entry: EntryT) -> EntryT:
    """Return the entry with every doubt about it overridden. Only a play or a finish can be in doubt."""
    found: Entry = entry
    return cast(EntryT, replace(found, confirmed=True)) if isinstance(found, Play | Finish) else entry


def power_blanks_used(play: Play | Points) -> int:
    if isinstance(play, Points):
        return 1 if play.power_blank else 0
    return [tile.kind for _, tile in play.laid].count("power")

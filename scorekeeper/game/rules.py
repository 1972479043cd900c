"""The options that a table agrees on, and the presets that name sets of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import RuleError
from scorekeeper.core.fields import MAX_POINTS, Flag, Integer, ShortText
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet


class Limits(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True)
class Rules:
    """The options that a table agreed on before the first play.

    Each is a switch (`bool`), a choice (`Literal`) or a number with its `Limits`. The API and the forms follow from
    these fields, and `wording/game/rules.py` has their words. A new option's default must be the old behaviour,
    because games that were stored without it take that default.
    """

    tiles: TileSet = TILE_SETS["english"]
    board: BoardLayout = BOARDS["standard"]
    max_seats: Annotated[int, Limits(2, 4)] = 4
    rack_size: Annotated[int, Limits(2, 100)] = 7
    bingo_tiles: Annotated[int, Limits(1, 100)] = 7
    bingo_bonus: Annotated[int, Limits(0, MAX_POINTS)] = 50
    challenge: Literal["double", "single", "per-word", "per-play", "challenger-pays", "void"] = "double"
    challenge_points: Annotated[int, Limits(0, MAX_POINTS)] = 5
    challenge_words: Literal["all", "chosen"] = "all"
    ending: Literal["transfer", "doubled"] = "transfer"
    stall: Literal["all-pass", "all-pass-twice", "six-zeros", "none"] = "all-pass"
    exchange_minimum: Annotated[int, Limits(0, 200)] = 1
    tiebreak: Literal["before-racks", "none"] = "before-racks"
    finish_line: bool = False
    power_tiles: bool = False
    counts: Literal["computed", "announced"] = "computed"
    clock_minutes: Annotated[int | None, Limits(1, 600)] = None
    overtime_points: Annotated[int, Limits(0, MAX_POINTS)] = 10
    forfeit: Literal["none", "naspa", "wespa"] = "none"
    resignation: Literal["plain", "margin"] = "plain"

    @property
    def options(self) -> dict[str, Any]:
        """Every option as a JSON value, with the tiles and the board by name."""
        return vars(self) | {"tiles": self.tiles.name, "board": self.board.name}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        """Return these rules with some options changed, given as JSON values."""
        return replace(self, **{name: _read_option(name, value) for name, value in options.items()})

    def changes_from(self, base: "Rules") -> dict[str, Any]:
        """Return the options of these rules that differ from those of `base`."""
        usual = base.options
        return {name: value for name, value in self.options.items() if value != usual[name]}


# The numbers that decide whether a play is legal or what it scores. A GCG file carries these along.
PLAY_OPTIONS = ("rack_size", "bingo_tiles", "bingo_bonus")

_TOURNAMENT = Rules(
    max_seats=2,
    challenge_words="chosen",
    ending="doubled",
    stall="six-zeros",
    exchange_minimum=7,
    tiebreak="none",
    counts="announced",
    clock_minutes=25,
    resignation="margin",
)

PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "family": Rules(challenge="void"),
    "nine-tile": Rules(rack_size=9),
    "finish-line": Rules(finish_line=True),
    "power-tiles": Rules(power_tiles=True),
    "naspa": replace(_TOURNAMENT, forfeit="naspa"),
    "wespa": replace(_TOURNAMENT, forfeit="wespa", challenge="per-word"),
}

# The options of each kind, which follow from the fields of `Rules`.
_EQUIPMENT: dict[str, Mapping[str, object]] = {"tiles": TILE_SETS, "board": BOARDS}
_TYPES = {field.name: field.type for field in fields(Rules)}
_LITERALS = {name: get_args(kind) for name, kind in _TYPES.items() if get_origin(kind) is Literal}
CHOICES: dict[str, Collection[str]] = {**_EQUIPMENT, **_LITERALS}
SWITCHES = tuple(name for name, kind in _TYPES.items() if kind is bool)
RANGES: dict[str, Limits] = {name: get_args(kind)[1] for name, kind in _TYPES.items() if get_origin(kind) is Annotated}
OPTIONAL_NUMBERS = tuple(field.name for field in fields(Rules) if field.default is None)


def bad_setup(field: str, message: str) -> RuleError:
    return RuleError("bad-setup", message, field=field)


def _read_option(name: str, value: object) -> Any:
    if name in SWITCHES:
        return from_json(Flag, value, name)
    if name in OPTIONAL_NUMBERS and value is None:
        return None
    if name in RANGES:
        low, high = RANGES[name]
        if not low <= from_json(Integer, value, name) <= high:
            raise bad_setup(name, f"'{name}' must be from {low} to {high:,}.")
        return value
    if name not in CHOICES:
        raise bad_setup("options", f"There is no option called {name[:40]!r}.")
    chosen = from_json(ShortText, value, name)
    if chosen not in CHOICES[name]:
        raise bad_setup(name, f"'{name}' cannot be '{chosen}'. Choose from {', '.join(CHOICES[name])}.")
    return _EQUIPMENT[name][chosen] if name in _EQUIPMENT else chosen

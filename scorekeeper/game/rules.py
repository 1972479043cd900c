"""The options that a table agrees on, and the presets that name sets of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from scorekeeper.core import fields as read
from scorekeeper.core.errors import RuleError
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet

STARS = 2


@dataclass(frozen=True)
class Rules:
    """The options that a table agreed on before the first play. A new option defaults to the old behaviour."""

    tiles: TileSet = TILE_SETS["english"]
    board: BoardLayout = BOARDS["standard"]
    max_seats: int = 4
    rack_size: int = 7
    bingo_tiles: int = 7
    bingo_bonus: int = 50
    challenge: Literal["double", "single", "per-word", "per-play", "challenger-pays", "void"] = "double"
    challenge_points: int = 5
    challenge_words: Literal["all", "chosen"] = "all"
    ending: Literal["transfer", "doubled"] = "transfer"
    stall: Literal["all-pass", "all-pass-twice", "six-zeros", "none"] = "all-pass"
    exchange_minimum: int = 1
    tiebreak: Literal["before-racks", "none"] = "before-racks"
    finish_line: bool = False
    power_tiles: bool = False
    counts: Literal["computed", "announced"] = "computed"
    clock_minutes: int | None = None
    overtime_points: int = 10
    forfeit: Literal["none", "naspa", "wespa"] = "none"
    resignation: Literal["plain", "margin"] = "plain"

    @property
    def options(self) -> dict[str, Any]:
        """Every option as a JSON value, with the tiles and the board by name."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"tiles": self.tiles.name, "board": self.board.name}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        """These rules with some options changed."""
        return replace(self, **{name: _option(name, value) for name, value in options.items()})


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

_EQUIPMENT: dict[str, Mapping[str, object]] = {"tiles": TILE_SETS, "board": BOARDS}
CHOICES: dict[str, Collection[str]] = {
    field.name: _EQUIPMENT.get(field.name) or get_args(field.type)
    for field in fields(Rules)
    if field.name in _EQUIPMENT or isinstance(field.default, str)
}
SWITCHES = tuple(field.name for field in fields(Rules) if field.type is bool)
RANGES = {
    "max_seats": (2, 4),
    "rack_size": (2, 100),
    "bingo_tiles": (1, 100),
    "bingo_bonus": (0, read.MAX_POINTS),
    "challenge_points": (0, read.MAX_POINTS),
    "exchange_minimum": (0, 200),
    "clock_minutes": (1, 600),
    "overtime_points": (0, read.MAX_POINTS),
}


def bad_setup(field: str, message: str) -> RuleError:
    return RuleError("bad-setup", message, field=field)


def _option(name: str, value: object) -> Any:
    if name in SWITCHES:
        return read.flag(value, name)
    if name == "clock_minutes" and value is None:
        return None
    if name in RANGES:
        low, high = RANGES[name]
        if not low <= read.integer(value, name) <= high:
            raise bad_setup(name, f"'{name}' must be from {low} to {high:,}.")
        return value
    if name not in CHOICES:
        raise bad_setup("options", f"There is no option called {name[:40]!r}.")
    chosen = read.short_text(value, name)
    if chosen not in CHOICES[name]:
        raise bad_setup(name, f"'{name}' cannot be '{chosen}'. Choose from {', '.join(CHOICES[name])}.")
    return _EQUIPMENT[name][chosen] if name in _EQUIPMENT else chosen

"""What is fixed before the first play: the rules, the seats, who starts, handicaps, and the word list's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from scorekeeper.core import codec, fields, phrases
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game.equipment.tiles import BLANK, TileSet, read_rack
from scorekeeper.game.rules import PRESETS, Rules, bad_setup

MAX_TEAM = 12
DEFAULT_LEVEL = "intermediate"
# Finish Line targets, by level and then by the number of seats.
TARGETS = {
    "beginner": {2: 70, 3: 60, 4: 50},
    "intermediate": {2: 120, 3: 100, 4: 90},
    "expert": {2: 200, 3: 180, 4: 160},
}

SeatNames = Annotated[tuple[fields.ShortText, ...], fields.max_items(MAX_TEAM)]
Handicap = Annotated[fields.Integer, fields.between(0, fields.MAX_POINTS)]


@dataclass(frozen=True)
class Seat:
    """One rack, one score and one place in the order. A team has several names. Only Finish Line sets a target."""

    names: tuple[str, ...]
    level: str = DEFAULT_LEVEL
    target: int | None = None
    handicap: int = 0  # The points that it starts with. They count towards its target.

    @property
    def name(self) -> str:
        return " & ".join(self.names)


@dataclass(frozen=True)
class Setup:
    """A game before its first action."""

    preset: str  # The name of the rules that it started from. This is only a label.
    rules: Rules
    seats: tuple[Seat, ...]  # In playing order.
    word_list: str | None = None
    by_points: bool = False  # The screens ask for each play's points, and not for its tiles. No rule depends on it.

    def name(self, seat: int) -> str:
        return self.seats[seat].name

    @property
    def handicaps(self) -> tuple[int, ...]:
        return tuple(seat.handicap for seat in self.seats)

    @property
    def has_handicaps(self) -> bool:
        return any(self.handicaps)

    @property
    def has_teams(self) -> bool:
        return any(len(seat.names) > 1 for seat in self.seats)


def preset_rules(preset: str, presets: Mapping[str, Rules] = PRESETS) -> Rules:
    if preset not in presets:
        raise bad_setup("rules", f"There are no rules called '{preset}'. Choose from {', '.join(presets)}.")
    return presets[preset]


def set_up(
    preset: str, rules: Rules, seats: Sequence[Seat], word_list: str | None = None, *, by_points: bool = False
) -> Setup:
    """Return a set-up with each seat's target filled in, or refuse one that cannot be played."""
    count = len(seats)
    if count < 2:
        raise bad_setup("seats", "A game needs at least two players.")
    if count > rules.max_seats:
        raise bad_setup("seats", f"These rules are for {rules.max_seats} players or teams at most, not {count}.")
    if count > 2 and rules.forfeit != "none":
        raise bad_setup("forfeit", f"A time forfeit needs a game of two, and this one has {count}.")
    if count > 2 and rules.resignation != "plain":
        raise bad_setup("resignation", f"Resigning by a margin needs a game of two, and this one has {count}.")
    if count * rules.rack_size > rules.tiles.size:
        raise bad_setup("rack_size", f"{rules.tiles.size} tiles cannot fill {count} racks of {rules.rack_size}.")
    if rules.challenge == "void" and word_list is None:
        raise bad_setup("word_list", "Checking every word needs a word list. Choose one, or allow challenges.")
    checked = tuple(_checked_seat(seat, index, rules, count) for index, seat in enumerate(seats))
    return Setup(preset, rules, checked, word_list, by_points)


def check_playable(rules: Rules) -> None:
    """Refuse rules under which not even two could play."""
    if 2 * rules.rack_size > rules.tiles.size:
        raise bad_setup("rack_size", f"{rules.tiles.size} tiles cannot fill two racks of {rules.rack_size}.")


def check_list_language(list_tiles: TileSet, game_tiles: TileSet) -> None:
    """Refuse a word list in another language than the tiles. The new-game form asks this; the API does not."""
    if not list_tiles.same_language(game_tiles):
        message = f"That list is {list_tiles.title} and the tiles are {game_tiles.title}. Choose another, or paper."
        raise MalformedError(message, field="word_list")


def _checked_seat(seat: Seat, index: int, rules: Rules, seats: int) -> Seat:
    field = f"seats.{index}"
    try:
        names = tuple(name.strip() for name in codec.from_json(SeatNames, seat.names, "names"))
        codec.from_json(Handicap, seat.handicap, "handicap")
    except MalformedError as error:
        raise MalformedError(f"Seat {index + 1}: {error.message}", field=field) from None
    if not names or not all(names):
        raise bad_setup(field, f"Seat {index + 1} needs a name.")
    if seat.level not in TARGETS:
        raise bad_setup(field, f"There is no level called '{seat.level}'. Choose from {', '.join(TARGETS)}.")
    target = TARGETS[seat.level][seats] if rules.finish_line else None
    if target is not None and seat.handicap >= target:
        raise bad_setup(field, f"Seat {index + 1}'s handicap must be less than its target of {target}.")
    return replace(seat, names=names, target=target)


def with_handicaps(setup: Setup, points: Sequence[int]) -> Setup:
    """Return the set-up with these handicaps, by seat. None is more than half of a Finish Line target."""
    limits = (fields.MAX_POINTS if seat.target is None else seat.target // 2 for seat in setup.seats)
    seats = zip(setup.seats, map(min, points, limits), strict=True)
    return replace(setup, seats=tuple(replace(seat, handicap=handicap) for seat, handicap in seats))


def played_level(setup: Setup) -> Setup:
    """Return the set-up with no handicaps."""
    return with_handicaps(setup, [0] * len(setup.seats))


def starting_with(setup: Setup, seat: int) -> Setup:
    """Return the set-up with `seat` first, and the others following in the same order round the table."""
    return replace(setup, seats=setup.seats[seat:] + setup.seats[:seat])


def seat_that_starts(setup: Setup, draws: Sequence[str]) -> int:
    """Return the seat that wins the draw, given the tiles typed for each in the order drawn.

    A blank is best, and then the letter nearest the start of the alphabet. Only seats that tie for best draw again.
    """
    tiles = setup.rules.tiles
    order = (BLANK, *tiles.alphabet)
    drawn = [read_rack(typed) for typed in draws]
    if not all(drawn):
        raise MalformedError("Type the tile that each player drew, with ? for a blank.", field="starter")
    for seat, faces in enumerate(drawn):
        if unknown := [face for face in faces if face not in order]:
            message = f"The {tiles.title} set has no tile {unknown[0]}. Type one letter, or ? for a blank."
            raise RuleError("unknown-tile", message, field=f"draws.{seat}")
    leaders = list(range(len(drawn)))
    attempt = 0
    while len(leaders) > 1:
        if any(len(drawn[seat]) == attempt for seat in leaders):
            names = phrases.joined(map(setup.name, leaders))
            raise MalformedError(f"{names} tie. They draw again: type each new tile after the last.", field="starter")
        best = min((drawn[seat][attempt] for seat in leaders), key=order.index)
        leaders = [seat for seat in leaders if drawn[seat][attempt] == best]
        attempt += 1
    return leaders[0]

"""What is fixed before the first play: the rules, the seats and the word list's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game.equipment.tiles import BLANK, TileSet
from scorekeeper.game.rules import PRESETS, Rules, bad_setup

MAX_TEAM = 12
DEFAULT_LEVEL = "intermediate"
# Finish Line targets, by level and then by the number of seats.
TARGETS = {
    "beginner": {2: 70, 3: 60, 4: 50},
    "intermediate": {2: 120, 3: 100, 4: 90},
    "expert": {2: 200, 3: 180, 4: 160},
}


@dataclass(frozen=True)
class Seat:
    """One rack, one score and one place in the order. A team has several names. Only Finish Line sets a target."""

    names: tuple[str, ...]
    level: str = DEFAULT_LEVEL
    target: int | None = None

    @property
    def name(self) -> str:
        return " & ".join(self.names)


@dataclass(frozen=True)
class Setup:
    """A game before its first action. `preset` is only a label; `by_points` only says how turns will be typed."""

    preset: str
    rules: Rules
    seats: tuple[Seat, ...]
    word_list: str | None = None
    by_points: bool = False

    def name(self, seat: int) -> str:
        return self.seats[seat].name


def preset_rules(preset: str, presets: Mapping[str, Rules] = PRESETS) -> Rules:
    if preset not in presets:
        raise bad_setup("rules", f"There are no rules called '{preset}'. Choose from {', '.join(presets)}.")
    return presets[preset]


def set_up(
    preset: str, rules: Rules, seats: Sequence[Seat], word_list: str | None = None, *, by_points: bool = False
) -> Setup:
    """A set-up that can be played, with each seat's target filled in."""
    _check_seat_count(rules, len(seats))
    if rules.challenge == "void" and word_list is None:
        raise bad_setup("word_list", "Checking every word needs a word list. Choose one, or allow challenges.")
    seated = tuple(_seated(seat, number, rules, len(seats)) for number, seat in enumerate(seats))
    return Setup(preset, rules, seated, word_list, by_points)


def _check_seat_count(rules: Rules, seats: int) -> None:
    if seats < 2:
        raise bad_setup("seats", "A game needs at least two players.")
    if seats > rules.max_seats:
        raise bad_setup("seats", f"These rules are for {rules.max_seats} players or teams at most, not {seats}.")
    if seats > 2 and rules.forfeit != "none":
        raise bad_setup("forfeit", f"A time forfeit needs a game of two, and this one has {seats}.")
    if seats > 2 and rules.resignation != "plain":
        raise bad_setup("resignation", f"Resigning by a margin needs a game of two, and this one has {seats}.")
    if seats * rules.rack_size > rules.tiles.size:
        raise bad_setup("rack_size", f"{rules.tiles.size} tiles cannot fill {seats} racks of {rules.rack_size}.")


def _seated(seat: Seat, number: int, rules: Rules, seats: int) -> Seat:
    field = f"seats.{number}"
    try:
        names = tuple(name.strip() for name in read.listing(read.short_text, MAX_TEAM)(seat.names, "names"))
    except MalformedError as error:
        raise MalformedError(f"Seat {number + 1}: {error.message}", field=field) from None
    if not names or not all(names):
        raise bad_setup(field, f"Seat {number + 1} needs a name.")
    if seat.level not in TARGETS:
        raise bad_setup(field, f"There is no level called '{seat.level}'. Choose from {', '.join(TARGETS)}.")
    return replace(seat, names=names, target=TARGETS[seat.level][seats] if rules.finish_line else None)


def draw_leaders(tile_set: TileSet, draws: Sequence[Sequence[str]]) -> tuple[int, ...]:
    """The seats that lead the draw for who starts, given the faces that each drew, in order.

    One seat: it starts. Several: they tied for best, and only they draw again.
    """
    order = (BLANK, *tile_set.alphabet)
    for seat, faces in enumerate(draws):
        for face in faces:
            if face not in order:
                message = f"The {tile_set.title} set has no tile {face}. Type one letter, or ? for a blank."
                raise RuleError("unknown-tile", message, field=f"draws.{seat}")
    leaders, attempt = tuple(range(len(draws))), 0
    while len(leaders) > 1 and all(len(draws[seat]) > attempt for seat in leaders):
        best = min((draws[seat][attempt] for seat in leaders), key=order.index)
        leaders = tuple(seat for seat in leaders if draws[seat][attempt] == best)
        attempt += 1
    return leaders

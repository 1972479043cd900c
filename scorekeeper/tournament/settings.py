"""What a director decides about an event: its settings, the plan of its rounds and its prizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from scorekeeper.core import fields as read
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import preset_rules
from scorekeeper.tournament.fields import (
    IsoDate,
    Money,
    OptionalName,
    PlaceNumber,
    PrizeKind,
    Rating,
    RequiredName,
    RoundCount,
    SignedPoints,
    SitOutKind,
    SpreadCap,
    SystemName,
    Tiebreak,
    UnsignedPoints,
)

# Every release has stored at least these with an event's house rules. Never add to them.
_FIRST_RELEASE_OPTIONS = frozenset({
    "tiles", "board", "max_seats", "rack_size", "bingo_tiles", "bingo_bonus", "challenge", "challenge_points",
    "challenge_words", "ending", "stall", "exchange_minimum", "tiebreak", "finish_line", "power_tiles", "counts",
    "clock_minutes", "overtime_points", "forfeit", "resignation",
})  # fmt: skip


@dataclass(frozen=True)
class Gibson:
    """When the first `places` are clinched. A chaser can close `spreads[r - 1]` in r rounds, then `per_round` more."""

    places: PlaceNumber = 1
    spreads: tuple[UnsignedPoints, ...] = ()
    per_round: UnsignedPoints = 1_000

    def threshold(self, rounds_left: int) -> int:
        listed = (0, *self.spreads)[: rounds_left + 1]
        return listed[-1] + self.per_round * (rounds_left + 1 - len(listed))


@dataclass(frozen=True)
class Settings:
    """What holds for every division. Play needs a `word_list`, or else the name of a paper `dictionary`.

    `tiebreaks` follow wins and losses in order, with spread first unless it is listed. `wins_only` leaves spread out.
    `draw_starts` lets the program draw for the start when firsts and seconds are level.
    """

    name: RequiredName
    date: IsoDate | None = None
    rules: RequiredName = "naspa"
    options: Mapping[str, object] = field(default_factory=dict)
    word_list: RequiredName | None = None
    dictionary: RequiredName | None = None
    tiebreaks: tuple[Tiebreak, ...] = ()
    wins_only: bool = False
    bye_spread: UnsignedPoints = 50
    forfeit_spread: Annotated[int, read.number(-read.MAX_POINTS, 0)] = -50
    absence_spread: SignedPoints = 0
    gibson: Gibson | None = None
    draw_starts: bool = False
    club_rated: bool = False
    one_prize_each: bool = False

    @property
    def game_rules(self) -> Rules:
        """The rules of the event's games.

        `rules` usually names a preset, which `options` change. A club's house rules are instead spelled out in
        `options`, and `rules` is only their label. An option that was added since then takes its default.
        """
        spelled_out = self.options.keys() >= _FIRST_RELEASE_OPTIONS
        base = Rules() if spelled_out else preset_rules(self.rules)
        return base.with_options(self.options)

    @property
    def words_chosen(self) -> bool:
        return bool(self.word_list or self.dictionary)

    @property
    def order(self) -> tuple[Tiebreak, ...]:
        """What separates players who are level on wins and losses."""
        order: tuple[Tiebreak, ...] = self.tiebreaks if "spread" in self.tiebreaks else ("spread", *self.tiebreaks)
        return tuple(each for each in order if not (self.wins_only and each == "spread"))

    def spread_for(self, kind: SitOutKind) -> int:
        return {"bye": self.bye_spread, "forfeit": self.forfeit_spread, "absence": self.absence_spread}[kind]


@dataclass(frozen=True)
class RoundPlan:
    """How one round is paired and counted. `repeats` of None is no limit; `lag` pairs from the round before last."""

    system: SystemName = "swiss"
    repeats: RoundCount | None = 0
    cap: SpreadCap | None = None
    lag: bool = False


@dataclass(frozen=True)
class Prize:
    """One prize: for the player in `place` by `kind`, among those in `prize_class` and rated `below`, if given."""

    kind: PrizeKind = "place"
    place: PlaceNumber = 1
    value: Money = 0
    name: OptionalName = ""
    prize_class: OptionalName = ""
    below: Rating | None = None

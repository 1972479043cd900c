"""What a director decides about an event: its settings, the plan of its rounds and its prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from scorekeeper.core.fields import MAX_POINTS, Day, Flag, Integer, Json, Label, Name, Score, between
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import preset_rules
from scorekeeper.tournament.fields import (
    ListOf,
    PlaceNumber,
    PrizeKind,
    Rating,
    RatingSystem,
    RoundCount,
    RoundNumber,
    SitOutKind,
    UnsignedPoints,
)
from scorekeeper.tournament.pairing.systems import (
    DEFAULT_SYSTEM,
    KING_OF_THE_HILL,
    KNOCKOUT,
    QUADS,
    SYSTEMS,
    PairingSystem,
    SystemName,
)

Tiebreak = Literal["spread", "head-to-head", "total-points", "buchholz"]

# Every release has stored at least these with an event's house rules. Never add to them.
_FIRST_RELEASE_OPTIONS = frozenset({
    "tiles", "board", "max_seats", "rack_size", "bingo_tiles", "bingo_bonus", "challenge", "challenge_points",
    "challenge_words", "ending", "stall", "exchange_minimum", "tiebreak", "finish_line", "power_tiles", "counts",
    "clock_minutes", "overtime_points", "forfeit", "resignation",
})  # fmt: skip


@dataclass(frozen=True)
class Gibson:
    """The Gibson rule, which says when a leader has clinched one of the first `places`."""

    places: PlaceNumber = 1
    spreads: ListOf[UnsignedPoints] = ()  # The spread that a chaser can close in one round, in two, and so on.
    per_round: UnsignedPoints = 1_000  # What a chaser can close in each round beyond those.

    def threshold(self, rounds_left: int) -> int:
        """Return the lead in spread that cannot be closed in so many rounds."""
        listed = self.spreads[:rounds_left]
        return (listed[-1] if listed else 0) + self.per_round * (rounds_left - len(listed))


@dataclass(frozen=True)
class Settings:
    """What holds for every division. Play needs a `word_list`, or else the name of a paper `dictionary`."""

    name: Name
    date: Day | None = None
    rules: Name = "naspa"
    options: Json = field(default_factory=dict)
    word_list: Name | None = None
    dictionary: Name | None = None
    tiebreaks: ListOf[Tiebreak] = ()
    wins_only: Flag = False  # Spread is left out of the ranking.
    bye_spread: UnsignedPoints = 50
    forfeit_spread: Annotated[Integer, between(-MAX_POINTS, 0)] = -50
    absence_spread: Score = 0
    gibson: Gibson | None = None
    draw_starts: Flag = False  # The program draws for the start when firsts and seconds are level.
    club_rated: Flag = False  # Ratings move a third as far.
    one_prize_each: Flag = False
    keep_apart: Flag = False  # Team-mates do not meet.
    rating_system: RatingSystem | None = None  # For the estimates. None goes by the rules: see `rated_by`.
    director_id: Label = ""  # The director's number in the federation that rates the event.
    tournament_id: Label = ""  # The number that the federation gave the event.

    @property
    def game_rules(self) -> Rules:
        """The preset `rules` changed by `options`, or else a club's house rules, which `options` spell out."""
        # For house rules, `rules` is only a label, and an option that was added since then takes its default.
        spelled_out = self.options.keys() >= _FIRST_RELEASE_OPTIONS
        return (Rules() if spelled_out else preset_rules(self.rules)).with_options(self.options)

    @property
    def rated_by(self) -> RatingSystem:
        """The system of the rating estimates. Unless one is chosen, an event under WESPA's rules has none."""
        return self.rating_system or ("none" if self.rules == "wespa" else "naspa")

    @property
    def words_chosen(self) -> bool:
        return bool(self.word_list or self.dictionary)

    @property
    def order(self) -> tuple[Tiebreak, ...]:
        """The tiebreaks in force between players level on wins and losses. Spread is first, unless it is listed."""
        order: tuple[Tiebreak, ...] = self.tiebreaks if "spread" in self.tiebreaks else ("spread", *self.tiebreaks)
        return tuple(each for each in order if not (self.wins_only and each == "spread"))

    def spread_for(self, kind: SitOutKind) -> int:
        return {"bye": self.bye_spread, "forfeit": self.forfeit_spread, "absence": self.absence_spread, "out": 0}[kind]


@dataclass(frozen=True)
class Prize:
    """One prize: for the player in `place` by `kind`, among those in `prize_class` and rated `below`, if given."""

    kind: PrizeKind = "place"
    place: PlaceNumber = 1
    value: Annotated[Integer, between(0, 10**9)] = 0
    name: Label = ""
    prize_class: Label = ""
    below: Rating | None = None


@dataclass(frozen=True)
class RoundPlan:
    """How one round is paired and counted."""

    system: SystemName = DEFAULT_SYSTEM.name
    repeats: RoundCount | None = 0  # How often two players may meet again. None is no limit.
    cap: Annotated[Integer, between(1, MAX_POINTS)] | None = None
    lag: Flag = False  # Pair from the standings of the round before last.
    by_rank: Flag = False  # Quads: the groups are ranks 1-4, 5-8 and so on, and not one from each quarter of the field.
    since: RoundNumber = 1  # Australian draw: only meetings in this round or later count as repeats.
    cut: PlaceNumber | None = None  # Knockout: how many qualify, a power of two. Its first round says.
    games: RoundNumber = 1  # Knockout: the games in each tie. The first round of a stage says.
    third_place: Flag = False  # Knockout: beaten semi-finalists play for third. Any of its rounds can say so.
    others: SystemName | None = None  # Knockout: how those who are out of it are paired. With None they do not play.

    @property
    def pairing(self) -> PairingSystem:
        return SYSTEMS[self.system]

    @property
    def automatic_system(self) -> str:
        """The system to offer a director who asks the program to pair this round, even if it is planned by hand."""
        return DEFAULT_SYSTEM.name if self.pairing.by_hand else self.system


def new_plan(system: str, rounds: int, *, king_of_the_hill_last: bool = False) -> tuple[RoundPlan, ...]:
    """Return a plan of rounds by one system, each with its system's usual limit on repeats."""
    plan = (RoundPlan(system, SYSTEMS[system].usual_repeats),) * rounds
    return plan[:-1] + new_plan(KING_OF_THE_HILL.name, 1) if king_of_the_hill_last else plan


def resized_plan(
    plan: Sequence[RoundPlan], rounds: int, system: str | None = None, *, paired: int = 0
) -> tuple[RoundPlan, ...]:
    """Return a plan cut or lengthened to so many rounds, all by `system` if given.

    Closing rounds of king of the hill or a knockout stay last, unless they are among the rounds that are `paired`.
    """
    split = _closing_starts(plan)
    if not paired <= split or rounds - len(plan[split:]) < max(paired, 1):
        split = len(plan)
    body, closing = plan[:split], plan[split:]
    length = rounds - len(closing)
    resized = (*body[:length], *_more_rounds(body, length - len(body), paired), *closing)
    return tuple(replace(each, system=system or each.system) for each in resized)


def _closing_starts(plan: Sequence[RoundPlan]) -> int:
    """Return how many rounds come before those that close a plan. A plan of nothing else has none that do."""
    closers = (KING_OF_THE_HILL, KNOCKOUT)
    return max((number for number, each in enumerate(plan, 1) if each.pairing not in closers), default=len(plan))


def _more_rounds(plan: Sequence[RoundPlan], rounds: int, paired: int) -> list[RoundPlan]:
    """Return rounds like a plan's last. After quads, or a knockout that has reached its end, they are Swiss."""
    last = plan[-1] if plan else RoundPlan()
    if last.pairing is QUADS or (last.pairing is KNOCKOUT and paired >= len(plan)):
        last = RoundPlan(cap=last.cap)
    return [last] * rounds

"""An event at one moment, as frozen values.

Divisions, entrants and matches have ids that are never used twice in an event. A `revision` is the event's
revision when that thing last changed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.names import name_key
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.fields import (
    GameCount,
    Id,
    MissedRoundKind,
    OptionalName,
    Rating,
    RequiredName,
    TableNumber,
)
from scorekeeper.tournament.rounds import HighWord, Match, Round
from scorekeeper.tournament.settings import Prize, RoundPlan, Settings


@dataclass(frozen=True)
class PlayerDetails:
    """A line of a roster. A rating of 0 is unrated, `games` are earlier rated games, and `table` is a fixed one.

    `player` is storage's id for the person; nothing here reads it.
    """

    name: RequiredName
    rating: Rating = 0
    prize_class: OptionalName = ""
    team: OptionalName = ""
    games: GameCount | None = None
    table: TableNumber | None = None
    player: RequiredName | None = None


@dataclass(frozen=True, kw_only=True)
class Entrant(PlayerDetails):
    """A person in a division: `entered` until checked in. `extra` keeps the fields of a file that nothing reads."""

    id: Id
    status: Literal["entered", "active", "withdrawn"] = "entered"
    missed: MissedRoundKind = "forfeit"
    extra: tuple[str, ...] = ()
    revision: int = 0


@dataclass(frozen=True)
class Division:
    """Entrants who are paired, ranked and rated together. Only the last round can be a draft.

    `high_word` is one that a file gave without its game. `revision` follows the name, the plan and the prizes.
    """

    id: int
    name: str
    plan: tuple[RoundPlan, ...] = ()
    prizes: tuple[Prize, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    playoffs: tuple[Match, ...] = ()
    high_word: HighWord | None = None
    revision: int = 0

    @property
    def draft(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].published else None

    @property
    def published(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.draft else self.rounds

    @property
    def next_round(self) -> int:
        """The number of the draft, or of the round that is to be paired next."""
        return len(self.published) + 1

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.status == "active")

    @property
    def finished(self) -> bool:
        return 0 < len(self.plan) <= len(self.published) and not any(each.missing for each in self.rounds)

    @cached_property
    def numbers(self) -> Mapping[int, int]:
        """Each entrant's number on paper and in files, from 1."""
        return {entrant.id: number for number, entrant in enumerate(self.entrants, 1)}

    def unplaced(self, round_: Round) -> tuple[Entrant, ...]:
        """The active entrants who have neither a match nor a bye in a round."""
        return tuple(entrant for entrant in self.active if entrant.id not in round_.places)


class Fixture(NamedTuple):
    """A match and where it belongs. A play-off has no round."""

    division: Division
    round: Round | None
    match: Match


@dataclass(frozen=True)
class Event:
    """A tournament. `revision` grows by one with each command."""

    settings: Settings
    divisions: tuple[Division, ...] = ()
    revision: int = 0
    settings_revision: int = 0
    next_id: int = 1

    def division(self, id_: int) -> Division:
        for division in self.divisions:
            if division.id == id_:
                return division
        raise self._gone("division", id_)

    def division_of(self, entrant: int) -> Division:
        for division in self.divisions:
            if entrant in division.numbers:
                return division
        raise self._gone("entrant", entrant)

    def entrant(self, id_: int) -> Entrant:
        division = self.division_of(id_)
        return division.entrants[division.numbers[id_] - 1]

    def name(self, entrant: int) -> str:
        return self.entrant(entrant).name

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(entrant for division in self.divisions for entrant in division.entrants)

    @property
    def rounds_published(self) -> int:
        """Of the division that is furthest on."""
        return max((len(division.published) for division in self.divisions), default=0)

    def fixtures(self) -> Iterator[Fixture]:
        """Every match, those of drafts and play-offs included."""
        for division in self.divisions:
            yield from (Fixture(division, round_, match) for round_ in division.rounds for match in round_.matches)
            yield from (Fixture(division, None, match) for match in division.playoffs)

    def fixture(self, match: int) -> Fixture:
        for fixture in self.fixtures():
            if fixture.match.id == match:
                return fixture
        raise self._gone("match", match)

    def _gone(self, what: str, id_: int) -> Exception:
        if 0 < id_ < self.next_id:
            return changed_meanwhile(f"the event, which no longer has that {what}")
        return MalformedError(f"The event has no {what} with the id {id_}.", field=what)


def for_viewers(event: Event) -> Event:
    """Without drafts, the words of disputes, and what else is known about a player besides the roster."""
    return replace(event, divisions=tuple(map(_division, event.divisions)))


def _division(division: Division) -> Division:
    return replace(
        division,
        entrants=tuple(replace(each, player=None, extra=()) for each in division.entrants),
        rounds=tuple(replace(each, matches=tuple(map(_match, each.matches))) for each in division.published),
        playoffs=tuple(map(_match, division.playoffs)),
    )


def _match(match: Match) -> Match:
    return replace(match, dispute="The director is looking into it.") if match.dispute else match


def entrant_called(division: Division, typed: str) -> Entrant:
    """The entrant with this name, or this number on the roster."""
    found = [
        each for each in division.entrants if name_key(typed) in (name_key(each.name), str(division.numbers[each.id]))
    ]
    if len(found) != 1:
        who = "More than one player" if found else "Nobody"
        raise MalformedError(f"{who} in division {division.name} is called {typed[:100]!r}. Type their number.")
    return found[0]

"""An event at one moment, as frozen values.

Divisions, entrants and matches have ids that are never used twice in an event. A `revision` is the event's
revision when that thing last changed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.game.errors import MalformedError
from scorekeeper.tournament.errors import ConflictError
from scorekeeper.tournament.settings import Prize, RoundPlan, Settings
from scorekeeper.tournament.values import (
    Amount,
    Count,
    Games,
    Id,
    Label,
    Missed,
    Name,
    Rating,
    SitOutKind,
    Source,
    Table,
)


@dataclass(frozen=True)
class Person:
    """A line of a roster. A rating of 0 is unrated, `games` are earlier rated games, and `table` is a fixed one.

    `player` is storage's id for the person; nothing here reads it.
    """

    name: Name
    rating: Rating = 0
    prize_class: Label = ""
    team: Label = ""
    games: Games | None = None
    table: Table | None = None
    player: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Entrant(Person):
    """A person in a division: `entered` until checked in. `extra` keeps the fields of a file that nothing reads."""

    id: Id
    status: Literal["entered", "active", "withdrawn"] = "entered"
    missed: Missed = "forfeit"
    extra: tuple[str, ...] = ()
    revision: int = 0


@dataclass(frozen=True)
class HighWord:
    """A player's best play."""

    entrant: Id
    word: Name
    points: Amount


@dataclass(frozen=True)
class Result:
    """How a match ended: `scores` in the order of its entrants, or else who `forfeited`.

    There is a `winner` only where the scores do not show who won, as after a tiebreak or a resignation.
    """

    source: Source
    scores: tuple[int, int] | None = None
    forfeited: tuple[int, ...] = ()
    high_words: tuple[HighWord, ...] = ()
    bingos: tuple[int, int] | None = None
    winner: int | None = None

    def agrees_with(self, other: "Result | None") -> bool:
        return other is not None and (self.scores, self.winner) == (other.scores, other.winner)


@dataclass(frozen=True)
class Match:
    """Two entrants at a table. With no `starter` they draw tiles. `game` is storage's id for a game recorded there."""

    id: int
    entrants: tuple[int, int]
    table: int = 0
    starter: int | None = None
    fixed: bool = False
    slip: Result | None = None
    game: str | None = None
    recorded: Result | None = None
    dispute: str | None = None
    revision: int = 0

    @property
    def result(self) -> Result | None:
        """The result in force: a signed slip outranks a recorded game."""
        return self.slip or self.recorded

    @property
    def begun(self) -> bool:
        return bool(self.result or self.game)

    @property
    def forfeited(self) -> bool:
        return bool(self.slip and self.slip.forfeited)

    @property
    def high_words(self) -> tuple[HighWord, ...]:
        """Each player's high word, from the slip or else from the recorded game."""
        results = [] if self.forfeited else [each for each in (self.recorded, self.slip) if each]
        return tuple({high.entrant: high for result in results for high in result.high_words}.values())

    @property
    def bingos(self) -> tuple[int, int] | None:
        results = [] if self.forfeited else [self.slip, self.recorded]
        return next((result.bingos for result in results if result and result.bingos), None)

    @property
    def winner(self) -> int | None:
        """Who won the game. Nobody, if it was tied or not played."""
        result = self.result
        if result is None or result.scores is None:
            return None
        return result.winner or self.leader(result.scores)

    def leader(self, scores: tuple[int, int]) -> int | None:
        return None if scores[0] == scores[1] else self.entrants[scores[0] < scores[1]]

    def opponent(self, entrant: int) -> int:
        return self.entrants[self.entrants[0] == entrant]


@dataclass(frozen=True)
class SitOut:
    """A round without a game. With no `spread` of its own it takes the event's.

    `fixed` is the director's own choice. From a file: `written` is the number that a TOU file had, and
    `pending` a bye without a score yet, which counts from the round's next result on.
    """

    entrant: int
    kind: SitOutKind
    spread: int | None = None
    fixed: bool = False
    written: str | None = None
    pending: bool = False


@dataclass(frozen=True)
class Schedule:
    """A round robin's seats (0 is an empty one), and which of its rounds this is, from 0."""

    seats: tuple[Id, ...]
    step: Id


@dataclass(frozen=True)
class Basis:
    """The standings that a round was paired from: after which round, and a checksum of the results until then."""

    after: Count
    checksum: Id


@dataclass(frozen=True)
class Round:
    """One division's round. Its `revision` follows its pairings, and not its results."""

    number: int
    published: bool = False
    matches: tuple[Match, ...] = ()
    sit_outs: tuple[SitOut, ...] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    revision: int = 0

    @property
    def begun(self) -> bool:
        return any(match.begun for match in self.matches)

    @property
    def missing(self) -> tuple[Match, ...]:
        """The matches that have no result yet."""
        return tuple(match for match in self.matches if not match.result)

    @property
    def byes(self) -> tuple[SitOut, ...]:
        return tuple(each for each in self.sit_outs if each.kind == "bye")

    @cached_property
    def places(self) -> Mapping[int, Match | SitOut]:
        """Where each entrant is in this round."""
        seated: dict[int, Match | SitOut] = {entrant: match for match in self.matches for entrant in match.entrants}
        return seated | {each.entrant: each for each in self.sit_outs}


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
            return ConflictError(f"the event, which no longer has that {what}")
        return MalformedError(f"The event has no {what} with the id {id_}.", field=what)

"""A round and its matches, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.tournament.fields import Id, RequiredName, ResultSource, RoundCount, SitOutKind, UnsignedPoints


@dataclass(frozen=True)
class HighWord:
    """A player's best play."""

    entrant: Id
    word: RequiredName
    points: UnsignedPoints


@dataclass(frozen=True)
class MatchResult:
    """How a match ended: `scores` in the order of its entrants, or else who `forfeited`.

    There is a `winner` only where the scores do not show who won, as after a tiebreak or a resignation.
    """

    source: ResultSource
    scores: tuple[int, int] | None = None
    forfeited: tuple[int, ...] = ()
    high_words: tuple[HighWord, ...] = ()
    bingos: tuple[int, int] | None = None
    winner: int | None = None

    def agrees_with(self, other: "MatchResult | None") -> bool:
        return other is not None and (self.scores, self.winner) == (other.scores, other.winner)


@dataclass(frozen=True)
class Match:
    """Two entrants at a table. With no `starter` they draw tiles. `game` is storage's id for a game recorded there."""

    id: int
    entrants: tuple[int, int]
    table: int = 0
    starter: int | None = None
    fixed: bool = False
    slip: MatchResult | None = None
    game: str | None = None
    recorded: MatchResult | None = None
    dispute: str | None = None
    revision: int = 0

    @property
    def result(self) -> MatchResult | None:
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

    after: RoundCount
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

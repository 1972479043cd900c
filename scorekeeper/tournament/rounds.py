"""A division's rounds: their matches and results, who sits out, and what they add up to for the next pairing.

Entrants are named by their ids. A `revision` is the event's revision when that thing last changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from random import Random

from scorekeeper.core.fields import Name
from scorekeeper.tournament.fields import (
    Id,
    ListOf,
    ResultSource,
    RoundCount,
    RoundNumber,
    RulingKind,
    SitOutKind,
    UnsignedPoints,
)

EMPTY = 0  # A seat in a schedule or a bracket that nobody has. Whoever is due to meet it has a bye.


@dataclass(frozen=True)
class HighWord:
    entrant: Id
    word: Name
    points: UnsignedPoints


@dataclass(frozen=True)
class MatchResult:
    """How a match ended: `scores` in the order of its entrants, or else who `forfeited`."""

    source: ResultSource
    scores: tuple[int, int] | None = None
    forfeited: tuple[int, ...] = ()
    high_words: tuple[HighWord, ...] = ()
    bingos: tuple[int, int] | None = None
    winner: int | None = None  # Only where the scores do not show who won, as after a tiebreak or a resignation.

    def agrees_with(self, other: "MatchResult | None") -> bool:
        return other is not None and self.scores == other.scores and self.winner == other.winner


@dataclass(frozen=True)
class Match:
    """Two entrants at a table. An `id` or a `table` of 0 has not been given out yet."""

    id: int
    entrants: tuple[int, int]
    table: int = 0
    starter: int | None = None  # With no starter, the players draw tiles.
    fixed: bool = False  # The director chose this pair, so pairing the round again keeps it.
    slip: MatchResult | None = None
    game: str | None = None  # The store's id for a game recorded at the table.
    recorded: MatchResult | None = None  # The result of that game.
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
        by_entrant = {high.entrant: high for result in results for high in result.high_words}
        return tuple(by_entrant.values())

    @property
    def bingos(self) -> tuple[int, int] | None:
        """How many bingos each player had, from the slip or else from the recorded game."""
        results = () if self.forfeited else (self.slip, self.recorded)
        return next((result.bingos for result in results if result and result.bingos), None)

    @property
    def winner(self) -> int | None:
        """The entrant who won the game, or None if it was tied or not played."""
        result = self.result
        if result is None or result.scores is None:
            return None
        return result.winner or self.leader(result.scores)

    def leader(self, scores: tuple[int, int]) -> int | None:
        """Return the entrant with the higher of these scores, or None if they are equal."""
        if scores[0] == scores[1]:
            return None
        return self.entrants[0] if scores[0] > scores[1] else self.entrants[1]

    def opponent(self, entrant: int) -> int:
        first, second = self.entrants
        return second if entrant == first else first


@dataclass(frozen=True)
class SitOut:
    """A player's round without a game."""

    entrant: int
    kind: SitOutKind
    spread: int | None = None  # With no spread of its own, it takes the event's.
    fixed: bool = False  # The director chose it, so pairing the round again keeps it.
    written: str | None = None  # The number that an imported TOU file had for it.
    pending: bool = False  # An imported bye without a score yet, which counts from the round's next result on.


@dataclass(frozen=True)
class Ruling:
    """A director's decision in a round: a penalty or a warning for one player, or a note on the table of two."""

    id: int
    kind: RulingKind
    round: int
    entrants: tuple[int, ...]
    reason: str
    spread: int = 0  # What a penalty adds to its player's spread, so it is negative to dock.


@dataclass(frozen=True)
class Schedule:
    """The seats of a round robin, of quads or of teams, and which of its rounds this is, from 0."""

    seats: ListOf[Id]
    step: Id
    team_size: Id = 0  # In a team round robin, each team has so many seats in a row.


@dataclass(frozen=True)
class Stage:
    """The stage of a knockout that a round belongs to, such as the semi-finals, and which of its games it is."""

    seeds: ListOf[Id]  # Everyone who began the knockout, top seed first.
    ties: ListOf[tuple[Id, Id]]  # In the bracket's order, the higher seed first. The other can be EMPTY.
    game: RoundNumber = 1
    games: RoundNumber = 1
    for_third: tuple[Id, Id] | None = None

    @property
    def all_ties(self) -> tuple[tuple[int, int], ...]:
        return (*self.ties, self.for_third) if self.for_third else self.ties

    @property
    def is_last(self) -> bool:
        """Whether this is the last game of the final."""
        return len(self.ties) == 1 and self.game == self.games

    @cached_property
    def players(self) -> frozenset[int]:
        """Those who are still in."""
        return frozenset(chain(*self.all_ties)) - {EMPTY}

    def can_be_in_round(self, number: int) -> bool:
        """Return whether a knockout could reach this stage in a round. One from a program or a file might not."""
        seated = [seat for seat in chain(*self.all_ties) if seat != EMPTY]
        return (
            1 <= self.game <= min(self.games, number)
            and len(self.ties).bit_count() == 1
            and all(higher != EMPTY for higher, _ in self.all_ties)
            and len(set(seated).intersection(self.seeds)) == len(seated)
        )

    def by_seed(self, one: int, other: int) -> tuple[int, int]:
        return (one, other) if self._seed(one) < self._seed(other) else (other, one)

    def with_pairs(self, pairs: Iterable[tuple[int, int]]) -> "Stage":
        """Return the stage with its ties redrawn to include these pairs, or as it is if that cannot be.

        The players whom the new pairs leave over meet each other, the highest seed against the lowest. Ties can be
        redrawn in their first game only, and none may be left empty.
        """
        in_ties = set(chain(*self.ties))
        new = [self.by_seed(*pair) for pair in pairs if in_ties.issuperset(pair)]
        moved = {player for pair in new if pair not in self.ties for player in pair}
        if not moved or self.game > 1:
            return self
        broken = [tie for tie in self.ties if moved.intersection(tie)]
        over = sorted((seat for seat in chain(*broken) if seat not in moved), key=self._seed)
        redrawn = [pair for pair in new if pair not in self.ties]
        redrawn += [(over[index], over[-1 - index]) for index in range(len(over) // 2)]
        if (EMPTY, EMPTY) in redrawn:
            return self
        in_order = (sorted(ties, key=lambda tie: self._seed(tie[0])) for ties in (broken, redrawn))
        in_place_of = dict(zip(*in_order, strict=True))
        return replace(self, ties=tuple(in_place_of.get(tie, tie) for tie in self.ties))

    def _seed(self, seat: int) -> int:
        return self.seeds.index(seat) if seat in self.seeds else len(self.seeds)


@dataclass(frozen=True)
class Basis:
    """The standings that a round was paired from: after which round, and a checksum of the results until then."""

    after: RoundCount
    checksum: Id


@dataclass(frozen=True)
class Round:
    """One division's round, a draft until it is published. Its `revision` follows its pairings, not its results."""

    number: int
    published: bool = False
    matches: tuple[Match, ...] = ()
    sit_outs: tuple[SitOut, ...] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    revision: int = 0
    system: str | None = None  # The pairing system that drew it. None for a round from paper, by hand or from a file.
    stage: Stage | None = None
    moved: tuple[int, ...] = ()  # The entrants whose match the director has made since it was drawn.

    @cached_property
    def begun(self) -> bool:
        return any(match.begun for match in self.matches)

    @cached_property
    def missing(self) -> tuple[Match, ...]:
        """The matches that have no result yet."""
        return tuple(match for match in self.matches if not match.result)

    @property
    def byes(self) -> tuple[SitOut, ...]:
        return tuple(each for each in self.sit_outs if each.kind == "bye")

    @property
    def cycles_played(self) -> int:
        """How often a round robin has had everyone meet before this round. Other systems have no cycles."""
        if self.schedule is None or self.system == "quads":
            return 0
        return self.schedule.step // (len(self.schedule.seats) - (self.schedule.team_size or 1))

    @cached_property
    def places(self) -> Mapping[int, Match | SitOut]:
        """The match or the sit-out of each entrant who is in this round."""
        seated: dict[int, Match | SitOut] = {entrant: match for match in self.matches for entrant in match.entrants}
        return seated | {each.entrant: each for each in self.sit_outs}

    def opponents_of(self, *entrants: int) -> list[int]:
        """Return the other players who would be left without a match if these entrants left the round."""
        broken_up = [match for match in self.matches if set(entrants).intersection(match.entrants)]
        return [each for match in broken_up for each in match.entrants if each not in entrants]

    def with_sit_outs(self, *sit_outs: SitOut) -> "Round":
        return replace(self, sit_outs=self.sit_outs + sit_outs)

    def fixed_part(self) -> "Round":
        """Return a draft with nothing in it but what the director has fixed in this round."""
        matches = tuple(match for match in self.matches if match.fixed)
        return Round(self.number, matches=matches, sit_outs=tuple(each for each in self.sit_outs if each.fixed))


class History:
    """Who has met, started and had a bye in some rounds, as counts by entrant. A game counts once it is paired."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.rounds = rounds
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.firsts: Counter[int] = Counter()
        self.seconds: Counter[int] = Counter()
        self.byes: Counter[int] = Counter()
        self.last_opponent: dict[int, int] = {}
        for round_ in rounds:
            self.last_opponent = {}
            self.byes.update(each.entrant for each in round_.byes)
            for match in round_.matches:
                if match.slip and match.slip.forfeited:  # No game at all, and a bye for its winner.
                    self.byes.update(each for each in match.entrants if each not in match.slip.forfeited)
                    continue
                for player, opponent in (match.entrants, match.entrants[::-1]):
                    self.met[player][opponent] += 1
                    self.last_opponent[player] = opponent
                if match.starter is not None:
                    self.firsts[match.starter] += 1
                    self.seconds[match.opponent(match.starter)] += 1

    def starter(self, one: int, other: int, lot: Random | None = None) -> int | None:
        """Return the player with fewer firsts, or else with more seconds, or else by `lot`. None if they draw tiles."""
        if self.firsts[one] != self.firsts[other]:
            return one if self.firsts[one] < self.firsts[other] else other
        if self.seconds[one] != self.seconds[other]:
            return one if self.seconds[one] > self.seconds[other] else other
        return lot.choice((one, other)) if lot else None

    def due(self, entrant: int) -> int:
        """Return 1 for a player who is due to go first, -1 for one due to go second, and otherwise 0."""
        if self.firsts[entrant] == self.seconds[entrant]:
            return 0
        return 1 if self.firsts[entrant] < self.seconds[entrant] else -1

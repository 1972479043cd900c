"""What earlier rounds mean for the next: who has met, who has started, who has had a bye."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from scorekeeper.tournament.event import Division
from scorekeeper.tournament.rounds import Basis, Round


class History:
    """Counts over some rounds. A game that is paired counts before it has a result; a forfeited one never does."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.firsts: Counter[int] = Counter()
        self.seconds: Counter[int] = Counter()
        self.byes: Counter[int] = Counter()
        self.last: dict[int, int] = {}
        for round_ in rounds:
            self._count(round_)

    def _count(self, round_: Round) -> None:
        self.last = {}
        self.byes.update(each.entrant for each in round_.byes)
        for match in round_.matches:
            one, other = match.entrants
            if match.slip and match.slip.forfeited:
                self.byes.update(each for each in match.entrants if each not in match.slip.forfeited)
                continue
            self.met[one][other] += 1
            self.met[other][one] += 1
            self.last[one], self.last[other] = other, one
            if match.starter is not None:
                self.firsts[match.starter] += 1
                self.seconds[match.opponent(match.starter)] += 1

    def starter(self, one: int, other: int) -> int | None:
        """The player with fewer firsts, or else with more seconds; None if they must draw."""
        mine, theirs = ((self.firsts[each], -self.seconds[each]) for each in (one, other))
        return None if mine == theirs else one if mine < theirs else other

    def due(self, entrant: int) -> int:
        """1 for a player who is due to go first, -1 for one due to go second, else 0."""
        return (self.seconds[entrant] > self.firsts[entrant]) - (self.seconds[entrant] < self.firsts[entrant])


def basis(division: Division, after: int) -> Basis:
    """A mark of the results up to a round. A latecomer's missed rounds leave it as it is: they move nobody else."""
    facts = [
        (
            plan.cap,
            sorted(
                (each.entrants, each.result.scores, each.result.forfeited, each.winner)
                for each in round_.matches
                if each.result
            ),
            sorted(
                (each.entrant, each.kind, each.spread) for each in round_.sit_outs if each.fixed or each.kind == "bye"
            ),
        )
        for round_, plan in zip(division.published[:after], division.plan, strict=False)
    ]
    return Basis(after, zlib.crc32(repr(facts).encode()))

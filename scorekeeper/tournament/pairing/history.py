"""What earlier rounds mean for the next: who has met, who has started, who has had a bye."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from scorekeeper.tournament.rounds import Round


class History:
    """Counts by entrant over some rounds.

    A game that is paired counts before it has a result. A forfeited one never does, and is a bye for its winner.
    """

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.rounds = rounds
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.firsts: Counter[int] = Counter()
        self.seconds: Counter[int] = Counter()
        self.byes: Counter[int] = Counter()
        self.last_opponent: dict[int, int] = {}
        for round_ in rounds:
            self._count(round_)

    def _count(self, round_: Round) -> None:
        self.last_opponent = {}
        self.byes.update(each.entrant for each in round_.byes)
        for match in round_.matches:
            if match.slip and match.slip.forfeited:
                self.byes.update(each for each in match.entrants if each not in match.slip.forfeited)
                continue
            for player, opponent in (match.entrants, match.entrants[::-1]):
                self.met[player][opponent] += 1
                self.last_opponent[player] = opponent
            if match.starter is not None:
                self.firsts[match.starter] += 1
                self.seconds[match.opponent(match.starter)] += 1

    def starter(self, one: int, other: int) -> int | None:
        """Return the player with fewer firsts, or else with more seconds, or None if they must draw."""
        if self.firsts[one] != self.firsts[other]:
            return one if self.firsts[one] < self.firsts[other] else other
        if self.seconds[one] != self.seconds[other]:
            return one if self.seconds[one] > self.seconds[other] else other
        return None

    def due(self, entrant: int) -> int:
        """Return 1 for a player who is due to go first, -1 for one due to go second, and otherwise 0."""
        if self.firsts[entrant] == self.seconds[entrant]:
            return 0
        return 1 if self.firsts[entrant] < self.seconds[entrant] else -1

"""The players whom a system is given to pair, whom each may meet, and the draw that comes back."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.rounds import History, Round, Schedule, Stage

Pairs = list[tuple[int, int]]
Edge = tuple[int, int, int]  # Two nodes of a graph, and the weight of pairing them.


@dataclass(frozen=True)
class Draw:
    """The pairs and byes of a round."""

    pairs: Pairs
    byes: list[int] = field(default_factory=list)
    schedule: Schedule | None = None
    first_starts: bool = False  # The first of each pair starts, whoever has started more often so far.
    out: list[int] = field(default_factory=list)  # Those who are out of a knockout, and have no game.


class NoPairingError(RuleError):
    """No legal pairing exists in `division`.

    `repeats` is the lowest limit that would give one, if any would. `team_mates` says that letting them meet helps.
    """

    def __init__(
        self, message: str, repeats: int | None = None, division: int | None = None, *, team_mates: bool = False
    ) -> None:
        way_out = "keep_apart" if team_mates else "system"
        super().__init__("no-pairing", message, field=way_out if repeats is None else "repeats")
        self.team_mates = team_mates
        self.repeats = repeats
        self.division = division


@dataclass(frozen=True)
class Pool:
    """The players to be paired, and all that a system may know of them."""

    players: tuple[int, ...]  # Best first, and without those whom the director has placed.
    wins: Mapping[int, float]
    history: History
    repeats: int | None = 0  # How often two players may meet again. None is no limit.
    seed: int = 0
    by_rating: tuple[int, ...] = ()  # Every active player, placed or not, highest rated first.
    began_by_schedule: bool = False  # Whether round 1 was planned as a round robin.
    run: Sequence[Round] = ()  # The rounds just before this one that are of the same system.
    teams: Mapping[int, str] = field(default_factory=dict)  # Of every entrant who has one.
    keep_apart: bool = False  # Team-mates may not meet.
    since: int = 1  # Only meetings in this round or later count as repeats.
    by_rank: bool = False  # Quads are of neighbours in rank.
    stage: Stage | None = None  # In a knockout.
    race: Race | None = None  # If the round goes by the Gibson rule.
    out_of_prizes: Collection[int] = ()  # Once someone has clinched, those who can win no prize any more.
    pause: Pause = no_pause

    @property
    def round_number(self) -> int:
        return len(self.history.rounds) + 1

    @property
    def clinched(self) -> Collection[int]:
        return self.race.clinched if self.race else ()

    def kept_apart(self, one: int, other: int) -> bool:
        return self.keep_apart and one in self.teams and self.teams[one] == self.teams.get(other)

    @cached_property
    def barred(self) -> Mapping[int, set[int]]:
        """Whom each player may not meet: those met too often, and team-mates if they are kept apart."""
        barred: dict[int, set[int]] = {player: set() for player in self.players}
        if self.repeats is not None:
            history = self.history if self.since == 1 else History(self.history.rounds[self.since - 1 :])
            for player in self.players:
                barred[player].update(other for other, times in history.met[player].items() if times > self.repeats)
        if self.keep_apart:
            members = defaultdict(set)
            for player, team in self.teams.items():
                members[team].add(player)
            for player in barred.keys() & self.teams.keys():
                barred[player] |= members[self.teams[player]] - {player}
        return barred

    @cached_property
    def _most_barred(self) -> int:
        return max(map(len, self.barred.values()), default=0)

    def pairable(self, players: Collection[int]) -> bool:
        """Return whether an even number of players can all be paired. The first three tests only save time."""
        self.pause()
        # If each may meet half of them, a cycle runs through them all (Dirac), and every other edge of it is a pairing.
        if not players or len(players) - 1 - self._most_barred >= len(players) / 2:
            return True
        if self.keep_apart and 2 * self._most_of_one_team(players) > len(players):
            return False
        if self._pair_off_easily(players):
            return True
        order = list(players)
        edges = [(i, j, 1) for j, one in enumerate(order) for i in range(j) if order[i] not in self.barred[one]]
        return 2 * len(best_matching(len(order), edges)) == len(order)

    def _most_of_one_team(self, players: Iterable[int]) -> int:
        return max(Counter(self.teams[player] for player in players if player in self.teams).values(), default=0)

    def _pair_off_easily(self, players: Iterable[int]) -> bool:
        """Return whether all get paired when each takes the first opponent allowed, or else breaks up one pair."""
        barred = self.barred
        left = list(players)
        opponent_of: dict[int, int] = {}
        while left:
            one = left.pop()
            other = next((each for each in reversed(left) if each not in barred[one]), None)
            if other is not None:
                left.remove(other)
            else:
                last = left.pop()
                shared = (
                    each for each, its in opponent_of.items() if each not in barred[one] and its not in barred[last]
                )
                if (other := next(shared, None)) is None:
                    return False
                opponent_of.update({last: opponent_of[other], opponent_of[other]: last})
            opponent_of.update({one: other, other: one})
        return True

    def choose_byes(self) -> list[int] | None:
        """Return the bye, if one is needed, that leaves the rest pairable, or None if no pairing is legal."""
        if len(self.players) % 2 == 0:
            return [] if self.pairable(self.players) else None
        # First in line is a player who has clinched, and then the lowest ranked of those with the fewest byes.
        from_last = self.players[::-1]
        in_line = sorted(from_last, key=lambda each: (each not in self.clinched, self.history.byes[each]))
        return next(([each] for each in in_line if self.pairable(without(self.players, each))), None)

    def first_legal_opponent(self, player: int, opponents: Iterable[int], left: Collection[int]) -> int:
        """Return the first opponent who leaves the rest pairable. There is one, if those `left` are pairable."""
        allowed = (each for each in opponents if each != player and each not in self.barred[player])
        return next(each for each in allowed if self.pairable(without(left, player, each)))


def without(players: Iterable[int], *gone: int) -> list[int]:
    leaving = set(gone)
    return [player for player in players if player not in leaving]


def best_matching(nodes: int, edges: list[Edge]) -> Pairs:
    """Return as many pairs of nodes as there can be, and of such sets the heaviest, in order."""
    if not edges:
        return []
    import rustworkx  # Only when it is needed: the tablet edition's snapshot of memory cannot hold it.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)

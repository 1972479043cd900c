"""The players whom a system is given to pair, what the limit on repeats allows them, and the draw that comes back."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.rounds import History, Schedule

Pairs = list[tuple[int, int]]
Edge = tuple[int, int, int]  # Two nodes of a graph, and the weight of pairing them.


@dataclass(frozen=True)
class Draw:
    """The pairs and byes of a round. With a `schedule`, the first of each pair starts."""

    pairs: Pairs
    byes: list[int] = field(default_factory=list)
    schedule: Schedule | None = None


class NoPairingError(RuleError):
    """No legal pairing exists. `repeats` is the lowest limit under which `division` has one, if that is the way out."""

    def __init__(self, message: str, repeats: int | None = None, division: int | None = None) -> None:
        super().__init__("no-pairing", message, field="system" if repeats is None else "repeats")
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
    clinched: Collection[int] = ()  # Those who are sure of their place under the Gibson rule.
    out_of_prizes: Collection[int] = ()  # Once someone has clinched, those who can win no prize any more.

    @cached_property
    def barred(self) -> Mapping[int, set[int]]:
        """Whom each player may not meet again."""
        if self.repeats is None:
            return {player: set() for player in self.players}
        met = self.history.met
        return {each: {other for other, times in met[each].items() if times > self.repeats} for each in self.players}

    @cached_property
    def _most_barred(self) -> int:
        return max(map(len, self.barred.values()), default=0)

    def pairable(self, players: Collection[int]) -> bool:
        """Return whether an even number of players can all be paired within the limit on repeats."""
        # If each may meet half of them, a cycle runs through them all (Dirac), and every other edge of it is a pairing.
        if len(players) - 1 - self._most_barred >= len(players) / 2:
            return True
        order = list(players)
        edges = [(i, j, 1) for j, one in enumerate(order) for i in range(j) if order[i] not in self.barred[one]]
        return 2 * len(best_matching(len(order), edges)) == len(order)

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
    return [player for player in players if player not in gone]


def best_matching(nodes: int, edges: list[Edge]) -> Pairs:
    """Return as many pairs of nodes as there can be, and of such sets the heaviest, in order."""
    import rustworkx  # Only when it is needed: the tablet edition's snapshot of memory cannot hold it.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)

"""What every pairing system is given, and what it gives back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import rustworkx

from scorekeeper.tournament.history import History
from scorekeeper.tournament.rounds import Schedule

Pairs = list[tuple[int, int]]


@dataclass(frozen=True)
class Draw:
    """Pairs and byes. With a `schedule`, the first of each pair starts."""

    pairs: Pairs
    byes: list[int] = field(default_factory=list)
    schedule: Schedule | None = None


@dataclass(frozen=True)
class Pool:
    """The players to be paired, best first, and all that a system may know of them.

    `clinched` have their place under the Gibson rule, and those `out_of_prizes` can win none any more.
    """

    players: tuple[int, ...]
    wins: Mapping[int, float]
    history: History
    repeats: int | None = 0
    seed: int = 0
    clinched: Collection[int] = ()
    out_of_prizes: Collection[int] = ()
    schedule: Schedule | None = None

    @cached_property
    def barred(self) -> Mapping[int, set[int]]:
        """Whom each player may not meet again."""
        limit, met = self.repeats, self.history.met
        return {
            player: {other for other, times in met[player].items() if limit is not None and times > limit}
            for player in self.players
        }

    @cached_property
    def _most_barred(self) -> int:
        return max(map(len, self.barred.values()), default=0)

    def pairable(self, players: Collection[int]) -> bool:
        """Whether an even number of players can all be paired within the limit on repeats."""
        # If each may meet half of them, a cycle runs through them all (Dirac), and every other edge of it is a pairing.
        if len(players) - 1 - self._most_barred >= len(players) / 2:
            return True
        order = list(players)
        edges = [(i, j, 1) for j, one in enumerate(order) for i in range(j) if order[i] not in self.barred[one]]
        return 2 * len(best_matching(len(order), edges)) == len(order)


def best_matching(nodes: int, edges: list[tuple[int, int, int]]) -> Pairs:
    """As many pairs as there can be, and of those the heaviest, in order."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)

"""Suggesting tables: opponents not met tonight, then not met lately, then of similar strength."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import rustworkx

from scorekeeper.club.people import Person
from scorekeeper.core.ranking import TWELFTHS, WinLoss

SIZES = (2, 3, 4)
# How many earlier nights count as lately.
LATELY = 6

# A gap in strength is at most 1,000, so no sum of one kind of cost outweighs one of the kind above it.
_MET_LATELY = 10**7
_MET_TONIGHT = 10**14

Cost = Callable[[Person, Person], int]


class SeatingHistory:
    """Who has met whom, and how well each has done."""

    def __init__(self) -> None:
        self._tonight: Counter[frozenset[Person]] = Counter()
        self._lately: defaultdict[frozenset[Person], int] = defaultdict(int)
        self._strength: dict[Person, int] = {}

    def meet(self, table: Iterable[Person], nights_ago: int = 0) -> None:
        for pair in map(frozenset, combinations(table, 2)):
            if nights_ago:
                self._lately[pair] = max(self._lately[pair], LATELY + 1 - nights_ago)
            else:
                self._tonight[pair] += 1

    def rate(self, person: Person, record: WinLoss) -> None:
        """Wins in a thousand games, drawn towards the middle by four imagined ties."""
        self._strength[person] = 1000 * (record.won + 2 * TWELFTHS) // (TWELFTHS * (record.games + 4))

    def strength(self, person: Person) -> int:
        return self._strength.get(person, 500)

    def met_tonight(self, table: Sequence[Person]) -> bool:
        return any(self._tonight[frozenset(pair)] for pair in combinations(table, 2))

    def cost(self, one: Person, other: Person) -> int:
        pair, gap = frozenset((one, other)), self.strength(one) - self.strength(other)
        return self._tonight[pair] * _MET_TONIGHT + self._lately.get(pair, 0) * _MET_LATELY + gap * gap // 1000


def suggest_tables(free: Sequence[Person], known: SeatingHistory, size: int = 2) -> list[list[Person]]:
    """Seats everyone, at tables as near `size` as the number allows. An odd number of pairs makes one three."""
    if len(free) < 2:
        return []
    people = sorted(free, key=lambda person: -known.strength(person))
    costs = {one: {other: known.cost(one, other) for other in people} for one in people}

    def cost(one: Person, other: Person) -> int:
        return costs[one][other]

    if size == 2:
        # Any of a few could be the odd one out. Among many, exchanging seats is enough to find a good three.
        odd_ones = [[each] for each in people[-15:]] if len(people) % 2 else [[]]
        starts = [_in_pairs(people, odd, cost) for odd in (odd_ones if len(people) < 40 else odd_ones[-1:])]
    else:
        count = -(-len(people) // size)
        starts = [[people[len(people) * table // count : len(people) * (table + 1) // count] for table in range(count)]]
    best = min((_improved(tables, cost) for tables in starts), key=lambda tables: _total(tables, cost))
    return sorted((sorted(table, key=people.index) for table in best), key=lambda table: people.index(table[0]))


def _total(tables: Iterable[Sequence[Person]], cost: Cost) -> int:
    return sum(cost(*pair) for table in tables for pair in combinations(table, 2))


def _in_pairs(people: Sequence[Person], odd: list[Person], cost: Cost) -> list[list[Person]]:
    """The cheapest pairs, with the odd one out added where that costs least."""
    paired = [person for person in people if person not in odd]
    edges = [(one, other, cost(paired[one], paired[other])) for one, other in combinations(range(len(paired)), 2)]
    graph: rustworkx.PyGraph[Person, int] = rustworkx.PyGraph()
    graph.add_nodes_from(paired)
    graph.add_edges_from(edges)
    ceiling = 1 + max(weight for *_, weight in edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda weight: ceiling - weight)
    tables = [[paired[one], paired[other]] for one, other in sorted(map(sorted, matching))]
    min(tables, key=lambda table: sum(cost(each, other) for each in odd for other in table)).extend(odd)
    return tables


def _improved(tables: list[list[Person]], cost: Cost) -> list[list[Person]]:
    """Exchanges two people's seats for as long as that helps."""

    def gain(leaver: Person, table: list[Person], comer: Person) -> int:
        return sum(cost(leaver, other) - cost(comer, other) for other in table if other is not leaver)

    improving = True
    while improving:
        improving = False
        for here, there in combinations(tables, 2):
            for own, other in ((own, other) for own in range(len(here)) for other in range(len(there))):
                if gain(here[own], here, there[other]) + gain(there[other], there, here[own]) > 0:
                    here[own], there[other], improving = there[other], here[own], True
    return tables

"""Suggesting tables: opponents not met tonight, then not met lately, then of similar strength.

Each pair of people has a cost, and the suggestion is a seating whose pairs cost little in all.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product
from math import ceil

from scorekeeper.club.people import Person
from scorekeeper.core.ranking import TWELFTHS, WinLoss

RECENT_NIGHTS = 6  # How many earlier nights count as lately.

# Strength is from 0 to 1,000 and a gap costs its square, so no sum of one kind of cost outweighs one of the kind above.
_MET_LATELY = 10**10
_MET_TONIGHT = 10**15

# How many of the weakest are tried as the odd one out. In a crowd one is enough: exchanging seats finds a good three.
_ODD_ONES_TRIED = 15
_CROWD = 40

_Costs = Mapping[Person, Mapping[Person, int]]  # The cost of each pair, as costs[one][other].


class SeatingHistory:
    """Who has met whom, and how well each has done."""

    def __init__(self) -> None:
        self._meetings_tonight: Counter[frozenset[Person]] = Counter()
        self._recency: Counter[frozenset[Person]] = Counter()
        self.strength: defaultdict[Person, int] = defaultdict(lambda: 500)

    def meet(self, table: Iterable[Person], nights_ago: int = 0) -> None:
        """Note that these people shared a table, tonight or up to RECENT_NIGHTS ago."""
        for pair in map(frozenset, combinations(table, 2)):
            if nights_ago:
                self._recency[pair] = max(self._recency[pair], RECENT_NIGHTS + 1 - nights_ago)
            else:
                self._meetings_tonight[pair] += 1

    def rate(self, person: Person, record: WinLoss) -> None:
        """Set a person's strength: their wins in a thousand games, drawn towards the middle by four imagined ties."""
        self.strength[person] = 1000 * (record.won + 2 * TWELFTHS) // (TWELFTHS * (record.games + 4))

    def use_ratings(self, ratings: Mapping[Person, int]) -> None:
        """Set strengths from ratings on any scale: 0 for the lowest of them, and 1,000 for the highest."""
        lowest, highest = min(ratings.values(), default=0), max(ratings.values(), default=0)
        for person, rating in ratings.items():
            self.strength[person] = 1000 * (rating - lowest) // max(highest - lowest, 1)

    def met_tonight(self, table: Sequence[Person]) -> bool:
        return any(self._meetings_tonight[frozenset(pair)] for pair in combinations(table, 2))

    def cost(self, one: Person, other: Person) -> int:
        pair = frozenset((one, other))
        gap = self.strength[one] - self.strength[other]
        return self._meetings_tonight[pair] * _MET_TONIGHT + self._recency[pair] * _MET_LATELY + gap * gap


def suggest_tables(free: Sequence[Person], history: SeatingHistory, size: int = 2) -> list[list[Person]]:
    """Seat everyone, strongest first, at tables as near `size` as can be. In twos, an odd number makes one three."""
    if len(free) < 2:
        return []
    people = sorted(free, key=lambda person: -history.strength[person])
    costs = {one: {other: history.cost(one, other) for other in people} for one in people}
    if size > 2:
        count = ceil(len(people) / size)
        even_cuts = [len(people) * table // count for table in range(count + 1)]
        seatings = [[people[start:end] for start, end in pairwise(even_cuts)]]
    elif len(people) % 2 == 0:
        seatings = [_cheapest_pairs(people, costs)]
    else:
        tried = _ODD_ONES_TRIED if len(people) < _CROWD else 1
        seatings = [_pairs_and_a_three(people, odd_one, costs) for odd_one in people[-tried:]]
    for tables in seatings:
        _exchange_seats(tables, costs)
    best = min(seatings, key=lambda tables: _total_cost(tables, costs))
    return sorted((sorted(table, key=people.index) for table in best), key=lambda table: people.index(table[0]))


def _total_cost(tables: Iterable[Sequence[Person]], costs: _Costs) -> int:
    return sum(costs[one][other] for table in tables for one, other in combinations(table, 2))


def _cheapest_pairs(people: Sequence[Person], costs: _Costs) -> list[list[Person]]:
    import rustworkx  # Only when it is needed: the tablet edition's snapshot of memory cannot hold it.

    edges = [(one, other, costs[people[one]][people[other]]) for one, other in combinations(range(len(people)), 2)]
    graph: rustworkx.PyGraph[Person, int] = rustworkx.PyGraph()
    graph.add_nodes_from(people)
    graph.add_edges_from(edges)
    # The matching finds the greatest weight, so each cost is taken from a ceiling.
    ceiling = 1 + max(cost for *_, cost in edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost)
    return [[people[one], people[other]] for one, other in sorted(map(sorted, matching))]


def _pairs_and_a_three(people: Sequence[Person], odd_one: Person, costs: _Costs) -> list[list[Person]]:
    tables = _cheapest_pairs([person for person in people if person is not odd_one], costs)
    min(tables, key=lambda table: sum(costs[odd_one][other] for other in table)).append(odd_one)
    return tables


def _exchange_seats(tables: list[list[Person]], costs: _Costs) -> None:
    """Exchange two people's seats, in place, for as long as that lowers the cost."""

    def saving(table: list[Person], leaving: Person, coming: Person) -> int:
        return sum(costs[leaving][other] - costs[coming][other] for other in table if other is not leaving)

    improving = True
    while improving:
        improving = False
        for first, second in combinations(tables, 2):
            for first_seat, second_seat in product(range(len(first)), range(len(second))):
                one, other = first[first_seat], second[second_seat]
                if saving(first, one, other) + saving(second, other, one) > 0:
                    first[first_seat], second[second_seat] = other, one
                    improving = True

"""Swiss pairing as one maximum-weight matching, in which each rule outweighs all the weaker ones together."""

from collections.abc import Iterator, Sequence

from scorekeeper.tournament.pairing.pool import Pairs, Pool, best_matching

# Up to this many players, every legal pair is weighed. Above it, only pairs within NEAR places of each other or
# of the ideal opponent are, and the reach widens until everyone can be paired.
ALL_PAIRS_UP_TO = 200
NEAR = 16
_WEIGHT_BITS = 120


def swiss_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    """The best pairs for players, best first, who can all be paired."""
    reach = first_reach(len(players))
    while True:
        pairs = best_matching(len(players), weighted_edges(pool, players, reach))
        if 2 * len(pairs) == len(players) or reach >= len(players):
            return [(players[i], players[j]) for i, j in pairs]
        reach *= 3


def first_reach(players: int) -> int:
    return players if players <= ALL_PAIRS_UP_TO else NEAR


def groups(wins: Sequence[float]) -> Iterator[range]:
    """The places of each group: those on equal wins, and one from below if that makes the number even."""
    start = 0
    while start < len(wins):
        stop = start + 2
        while stop < len(wins) and wins[stop] == wins[start] == wins[stop - 1]:
            stop += 2
        yield range(start, stop)
        start = stop


def weighted_edges(pool: Pool, players: Sequence[int], reach: int) -> list[tuple[int, int, int]]:
    """Each legal pair within reach, by places in `players`, with its weight."""
    history, size = pool.history, len(players)
    wins = [round(2 * pool.wins[player]) for player in players]
    due = [history.due(player) for player in players]
    ends, faults = [], []
    for group in groups(wins):
        half = len(group) // 2
        for i in group:
            met, barred, last = history.met[players[i]], pool.barred[players[i]], history.last.get(players[i])
            near_ideal = range(max(i + 1, i + half - reach), min(size, i + half + reach + 1))
            for j in sorted({*range(i + 1, min(size, i + reach + 1)), *near_ideal}):
                other = players[j]
                if other not in barred:
                    outside = j >= group.stop
                    off = j - i if outside else abs(j - i - half)
                    gap, clash = (wins[i] - wins[j]) ** 2, (due[i] + due[j]) ** 2
                    ends.append((i, j))
                    faults.append((gap, met.get(other, 0), other == last, clash, outside, off, off * (size - i)))
    return [(i, j, weight) for (i, j), weight in zip(ends, _weights(faults, size // 2), strict=True)]


def _weights(faults: Sequence[tuple[int, ...]], pairs: int) -> list[int]:
    """Faults, strongest first, as one number each. The weakest are left out if they would overflow the matcher."""
    costs, top = [0] * len(faults), 1
    for column in zip(*faults, strict=True):
        scale = max(column) * pairs + 1
        if (top * scale).bit_length() > _WEIGHT_BITS:
            break
        if scale > 1:
            costs, top = [cost * scale + fault for cost, fault in zip(costs, column, strict=True)], top * scale
    return [top - cost for cost in costs]

"""Swiss pairing as one maximum-weight matching, in which each rule outweighs all the weaker ones together.

A place is an index into the players to be paired, who come best first.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.tournament.pairing.pool import Edge, Pairs, Pool, best_matching

# Up to this many players, every legal pair is weighed. Above it, only pairs within NEAR places of each other or
# of the ideal opponent are, and the reach widens until everyone can be paired.
ALL_PAIRS_UP_TO = 200
NEAR = 16

# The matcher cannot pause, and no other thread runs meanwhile. It takes 3 s for 2,000 players, so those go in parts.
ONE_MATCHING_UP_TO = 500
SMALLEST_PART = 100
# The matcher works in 128-bit integers, and needs room to add weights.
_WEIGHT_BITS = 120


def swiss_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    """Return the best pairs for players, best first, who can all be paired."""
    parts = _parts(pool, players)
    if not all(map(pool.pairable, parts)):
        parts = [players]
    return [pair for part in parts for pair in _best_pairs(pool, part)]


def _parts(pool: Pool, players: Sequence[int]) -> list[Sequence[int]]:
    """Cut a very large field between its groups, into parts of at least SMALLEST_PART players."""
    if len(players) <= ONE_MATCHING_UP_TO:
        return [players]
    cuts = [0]
    for group in _groups([round(2 * pool.wins[player]) for player in players]):
        if min(group.stop - cuts[-1], len(players) - group.stop) >= SMALLEST_PART:
            cuts.append(group.stop)
    return [players[start:stop] for start, stop in pairwise([*cuts, len(players)])]


def _best_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    reach = first_reach(len(players))
    while True:
        pairs = best_matching(len(players), weighted_edges(pool, players, reach))
        if 2 * len(pairs) == len(players) or reach >= len(players):
            return [(players[high], players[low]) for high, low in pairs]
        reach *= 3


def first_reach(players: int) -> int:
    """Return how many places apart the pairs are that get weighed at the first try."""
    return players if players <= ALL_PAIRS_UP_TO else NEAR


def weighted_edges(pool: Pool, players: Sequence[int], reach: int) -> list[Edge]:
    """Return each legal pair of places within reach, with its weight."""
    size = len(players)
    half_wins = [round(2 * pool.wins[player]) for player in players]
    due = [pool.history.due(player) for player in players]
    met = [pool.history.met[player] for player in players]
    last_opponent = [pool.history.last_opponent.get(player) for player in players]
    group_end = [group.stop for group in _groups(half_wins) for _ in group]
    # The ideal opponent is half the group further down.
    ideal = [place + len(group) // 2 for group in _groups(half_wins) for place in group]
    pairs: Pairs = []
    for high, player in enumerate(players):
        pool.pause()
        near_player = range(high + 1, min(size, high + reach + 1))
        near_ideal = range(max(high + 1, ideal[high] - reach), min(size, ideal[high] + reach + 1))
        barred = pool.barred[player]
        pairs += [(high, low) for low in sorted({*near_player, *near_ideal}) if players[low] not in barred]
    win_gap = [(half_wins[high] - half_wins[low]) ** 2 for high, low in pairs]
    repeats = [met[high].get(players[low], 0) for high, low in pairs]
    just_met = [last_opponent[high] == players[low] for high, low in pairs]
    start_clash = [(due[high] + due[low]) ** 2 for high, low in pairs]  # 4 if both are due the same way; 1 if one is.
    pool.pause()
    leaves_group = [low >= group_end[high] for high, low in pairs]
    off_ideal = [low - high if low >= group_end[high] else abs(low - ideal[high]) for high, low in pairs]
    off_ideal_by_rank = [off * (size - high) for off, (high, _) in zip(off_ideal, pairs, strict=True)]
    pool.pause()
    # What speaks against each pair. This order is the Swiss policy: the weightiest comes first.
    weights = _weights(size // 2, win_gap, repeats, just_met, start_clash, leaves_group, off_ideal, off_ideal_by_rank)
    pool.pause()
    return [(high, low, weight) for (high, low), weight in zip(pairs, weights, strict=True)]


def _groups(wins: Sequence[int]) -> Iterator[range]:
    """Yield the places of each group: those on equal wins, and one from below if that makes the number even."""
    start = 0
    while start < len(wins):
        stop = start + 2
        while stop < len(wins) and wins[stop] == wins[start] == wins[stop - 1]:
            stop += 2
        yield range(start, stop)
        start = stop


def _weights(pairs_in_round: int, *drawbacks: Sequence[int]) -> list[int]:
    """Return one number for each pair's drawbacks, higher being better.

    Each drawback is a digit, in a base so large that a whole round's sum of it never carries into a weightier one.
    The weakest are left out if they would overflow the matcher.
    """
    costs = [0] * len(drawbacks[0])
    ceiling = 1
    for digits in drawbacks:
        base = max(digits, default=0) * pairs_in_round + 1
        if (ceiling * base).bit_length() > _WEIGHT_BITS:
            break
        if base > 1:
            costs = [cost * base + digit for cost, digit in zip(costs, digits, strict=True)]
            ceiling *= base
    return [ceiling - cost for cost in costs]

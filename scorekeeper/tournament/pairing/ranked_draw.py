"""What the systems that pair by rank or by chance share: the bye, the Gibson rule, and pairing down a list."""

import random
from collections.abc import Callable, Iterable, Sequence

from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool


def draw_with(pair_the_rest: Callable[[Pool, Sequence[int]], Pairs], pool: Pool) -> Draw | None:
    """Give the bye, pair those who have clinched, and leave the rest, who can all be paired, to `pair_the_rest`.

    Return None if the limit on repeats leaves no legal pairing.
    """
    byes = choose_byes(pool)
    if byes is None:
        return None
    left = _without(pool.players, *byes)
    pairs = []
    while leader := next((each for each in left if each in pool.clinched), None):
        opponent = _first_legal_opponent(pool, left, leader, _gibson_opponents(pool, leader, left))
        pairs.append((leader, opponent))
        left = _without(left, leader, opponent)
    return Draw(pairs + pair_the_rest(pool, left), byes)


def choose_byes(pool: Pool) -> list[int] | None:
    """Return the bye, if one is needed, that leaves the rest pairable, or None if no pairing is legal.

    First in line is a player who has clinched, and then the lowest ranked of those with the fewest byes.
    """
    if len(pool.players) % 2 == 0:
        return [] if pool.pairable(pool.players) else None
    from_last = pool.players[::-1]
    in_line = sorted(from_last, key=lambda each: (each not in pool.clinched, pool.history.byes[each]))
    return next(([each] for each in in_line if pool.pairable(_without(pool.players, each))), None)


def pairs_down_the_list(pool: Pool, players: Sequence[int]) -> Pairs:
    """Return 1-2, 3-4 and so on. A barred opponent gives way to the next one down."""
    pairs = []
    while players:
        opponent = _first_legal_opponent(pool, players, players[0], players)
        pairs.append((players[0], opponent))
        players = _without(players, players[0], opponent)
    return pairs


def random_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    return pairs_down_the_list(pool, random.Random(pool.seed).sample(players, len(players)))


def _gibson_opponents(pool: Pool, leader: int, left: Sequence[int]) -> list[int]:
    """Return opponents for a player who has clinched, the most suitable first.

    Others who have clinched come first, then the highest of those out of the prizes, then everyone from last place
    up. Within each kind, those whom the leader has met least often come first.
    """
    clinched = [each for each in left if each in pool.clinched]
    out_of_prizes = [each for each in left if each in pool.out_of_prizes]
    met = pool.history.met[leader]
    kinds = (clinched, out_of_prizes, left[::-1])
    return [player for kind in kinds for player in sorted(kind, key=lambda each: met[each])]


def _first_legal_opponent(pool: Pool, left: Sequence[int], player: int, opponents: Iterable[int]) -> int:
    """Return the first opponent who leaves the rest pairable. There is one, since those `left` are pairable."""
    allowed = (each for each in opponents if each != player and each not in pool.barred[player])
    return next(each for each in allowed if pool.pairable(_without(left, player, each)))


def _without(players: Sequence[int], *gone: int) -> list[int]:
    return [player for player in players if player not in gone]

"""The five pairing systems, each a function from a pool to a draw."""

import random
from collections.abc import Callable, Iterable, Sequence

from scorekeeper.tournament.fields import SystemName
from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool
from scorekeeper.tournament.pairing.round_robin import round_robin
from scorekeeper.tournament.pairing.swiss import swiss_pairs


def swiss(pool: Pool) -> Draw | None:
    return _draw(pool, swiss_pairs)


def king_of_the_hill(pool: Pool) -> Draw | None:
    return _draw(pool, _down_the_list)


def at_random(pool: Pool) -> Draw | None:
    return _draw(pool, lambda pool, left: _down_the_list(pool, random.Random(pool.seed).sample(left, len(left))))


def manual(pool: Pool) -> Draw:
    return Draw([])


# None is the answer when the limit on repeats leaves no legal pairing.
SYSTEMS: dict[SystemName, Callable[[Pool], Draw | None]] = {
    "round-robin": round_robin,
    "swiss": swiss,
    "koth": king_of_the_hill,
    "random": at_random,
    "manual": manual,
}


def choose_byes(pool: Pool) -> list[int] | None:
    """The bye, if one is needed, that leaves the rest pairable; None if they cannot be paired either way."""
    if len(pool.players) % 2 == 0:
        return [] if pool.pairable(pool.players) else None
    from_last = pool.players[::-1]
    order = sorted(from_last, key=lambda each: (each not in pool.clinched, pool.history.byes[each]))
    return next(([each] for each in order if pool.pairable(_without(pool.players, each))), None)


def _draw(pool: Pool, system: Callable[[Pool, Sequence[int]], Pairs]) -> Draw | None:
    """The bye, then the players who have clinched, then the system for the rest."""
    byes = choose_byes(pool)
    if byes is None:
        return None
    left, pairs = _without(pool.players, *byes), []
    while leader := next((each for each in left if each in pool.clinched), None):
        pairs.append(_first_legal(pool, left, leader, _gibson_opponents(pool, leader, left)))
        left = _without(left, *pairs[-1])
    return Draw(pairs + system(pool, left), byes)


def _gibson_opponents(pool: Pool, leader: int, left: Sequence[int]) -> list[int]:
    """Others who have clinched, then the highest of those out of the prizes, then from last place up."""

    def preference(place: int) -> tuple[int, int, int]:
        met = pool.history.met[leader][left[place]]
        if left[place] in pool.clinched:
            return 0, met, place
        return (1, met, place) if left[place] in pool.out_of_prizes else (2, met, -place)

    return [left[place] for place in sorted(range(len(left)), key=preference)]


def _down_the_list(pool: Pool, left: Sequence[int]) -> Pairs:
    pairs = []
    while left:
        pairs.append(_first_legal(pool, left, left[0], left))
        left = _without(left, *pairs[-1])
    return pairs


def _first_legal(pool: Pool, left: Sequence[int], player: int, opponents: Iterable[int]) -> tuple[int, int]:
    """The player, with the first opponent who leaves the rest pairable. There is one, since `left` is pairable."""
    allowed = (each for each in opponents if each != player and each not in pool.barred[player])
    return player, next(each for each in allowed if pool.pairable(_without(left, player, each)))


def _without(players: Sequence[int], *gone: int) -> list[int]:
    return [player for player in players if player not in gone]

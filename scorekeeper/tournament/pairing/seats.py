"""What the systems with a schedule share: turning the seats that meet into a draw, whoever has come or gone."""

from collections.abc import Collection, Sequence
from itertools import chain

from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool, best_matching, without
from scorekeeper.tournament.rounds import EMPTY, Schedule


def seated_draw(pool: Pool, schedule: Schedule, due: Pairs, need_game: Collection[int]) -> Draw:
    """Return the `due` pairs of which both are here. The rest have byes, or play those who `need_game`."""
    here = set(pool.players)
    pairs = [(first, second) for first, second in due if first in here and second in here]
    pairs += _pairs_of_the_free(pool, without(pool.players, *chain(*pairs)), need_game)
    return Draw(pairs, without(pool.players, *chain(*pairs)), schedule)


def with_newcomers(seats: Sequence[int], players: Sequence[int]) -> tuple[int, ...]:
    """Return the seats, where those of the players who have none have taken the empty ones."""
    newcomers = iter([player for player in players if player not in seats])
    return tuple(seat or next(newcomers, EMPTY) for seat in seats)


def _pairs_of_the_free(pool: Pool, free: Sequence[int], need_game: Collection[int]) -> Pairs:
    """Return pairs of free players, the starter first, that give a game to as many who need one as can have one."""
    edges = []
    for j, other in enumerate(free):
        for i, one in enumerate(free[:j]):
            served = (one in need_game) + (other in need_game)
            if served and other not in pool.barred[one]:
                edges.append((i, j, served))
    pairs = [(free[i], free[j]) for i, j in best_matching(len(free), edges)]
    return [(other, one) if pool.history.starter(one, other) == other else (one, other) for one, other in pairs]

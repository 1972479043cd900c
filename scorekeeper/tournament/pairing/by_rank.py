"""The systems that go down a list: king of the hill, random and the Australian draw. Also the steps that come before
any system which pairs by rank or by chance: the bye, and the games of those who have clinched.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool, without
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.pairing.swiss import swiss_pairs


def draw_with(pair_the_rest: Callable[[Pool, Sequence[int]], Pairs], pool: Pool) -> Draw | None:
    """Give the bye, pair those who have clinched, and leave the rest, who can all be paired, to `pair_the_rest`."""
    byes = pool.choose_byes()
    if byes is None:
        return None
    left = without(pool.players, *byes)
    pairs = []
    while pool.race and (leader := next((each for each in left if each in pool.clinched), None)):
        opponent = pool.first_legal_opponent(leader, _gibson_opponents(pool, pool.race, leader, left), left)
        pairs.append((leader, opponent))
        left = without(left, leader, opponent)
    return Draw(pairs + pair_the_rest(pool, left), byes)


def _gibson_opponents(pool: Pool, race: Race, leader: int, left: Sequence[int]) -> list[int]:
    """Return opponents for a player who has clinched, those with the least at stake first."""
    from_last = left[::-1]
    best_place_open = len(race.clinched) + 1
    kinds = (
        [each for each in left if each in race.clinched],
        [each for each in left if each in pool.out_of_prizes],
        [each for each in from_last if race.best_place(each) > best_place_open],
        [each for each in from_last if race.position[each] > race.bands[-1]],
    )
    least_met_first = [each for kind in kinds for each in sorted(kind, key=lambda each: pool.history.met[leader][each])]
    return [*least_met_first, *from_last]


def pairs_down_the_list(pool: Pool, players: Sequence[int]) -> Pairs:
    """Return 1-2, 3-4 and so on. A barred opponent gives way to the next one down."""
    pairs = []
    while players:
        opponent = pool.first_legal_opponent(players[0], players, left=players)
        pairs.append((players[0], opponent))
        players = without(players, players[0], opponent)
    return pairs


def random_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    return pairs_down_the_list(pool, random.Random(pool.seed).sample(players, len(players)))


def australian_draw(pool: Pool) -> Draw | None:
    """Pair down the list, and forgive the meetings of the oldest round for as long as that is stuck."""
    rounds_played = len(pool.history.rounds)
    if not rounds_played:
        return draw_with(swiss_pairs, pool)  # The top half against the bottom half.
    for since in range(min(pool.since, rounds_played + 1), rounds_played + 2):
        if draw := draw_with(pairs_down_the_list, replace(pool, since=since)):
            return draw
    return None

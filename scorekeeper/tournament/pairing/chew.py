"""Chew pairing: those who can still win the same prize play each other, one band of prizes after another.

docs/pairings.md gives the steps. Those who have clinched, and the bye, are set aside before any of this.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.tournament.pairing.pool import Pairs, Pool, without
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.pairing.swiss import swiss_pairs

_MOST_FOR_FIRST_PLACE = (2, 4, 8, 12)  # Contenders, with one round left, with two, with three and with more.
_SMALLEST_GROUP = 4


def chew_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    """Return the pairs for players, best first, who can all be paired."""
    race = pool.race if pool.history.rounds else None  # Before any game nobody leads.
    by_repeats = _by_repeats_allowed(pool)
    pairs: Pairs = []
    while players:
        size = _count_contenders(race, players) if race else len(players)
        # If the round's limit on repeats leaves them or the others unpairable, the next two players join them.
        while not (pool.pairable(players[:size]) and pool.pairable(players[size:])):
            size += 2
        contenders = players[:size]
        strictest = next(each for each in by_repeats if each.pairable(contenders))
        if race is None or size == len(players):
            return pairs + swiss_pairs(strictest, players)
        leader, *chasers = group = _top_group(strictest, contenders)
        opponent = strictest.first_legal_opponent(leader, _best_opponents(pool, race, leader, chasers), group)
        pairs += [(leader, opponent), *swiss_pairs(strictest, without(chasers, opponent))]
        players = players[len(group) :]
    return pairs


def _by_repeats_allowed(pool: Pool) -> list[Pool]:
    """Return the pool with no repeat allowed, with one, and so on up to its own limit."""
    most_meetings = max((times for met in pool.history.met.values() for times in met.values()), default=0)
    limit = most_meetings if pool.repeats is None else min(pool.repeats, most_meetings)
    return [*(replace(pool, repeats=repeats) for repeats in range(limit)), pool]


def _count_contenders(race: Race, players: Sequence[int]) -> int:
    """Return how many, from the top, can still reach the first one's band. Below the last band, that is all of them."""
    band = next((last for last in race.bands if last >= race.position[players[0]]), None)
    if band is None:
        return len(players)
    size = max((count for count, each in enumerate(players, 1) if race.best_place(each) <= band), default=1)
    if band == 1:
        size = min(size, _MOST_FOR_FIRST_PLACE[: race.rounds_left][-1])
    return size + size % 2


def _top_group(pool: Pool, contenders: Sequence[int]) -> Sequence[int]:
    """Return the smallest group from the top that leaves both parts of the contenders pairable."""
    for size in range(_SMALLEST_GROUP, len(contenders), 2):
        if pool.pairable(contenders[:size]) and pool.pairable(contenders[size:]):
            return contenders[:size]
    return contenders


def _best_opponents(pool: Pool, race: Race, leader: int, chasers: Sequence[int]) -> list[int]:
    """Return first those who can catch the leader; of those the least met, not the last opponent, the lowest ranked."""

    def drawbacks(chaser: int) -> tuple[bool, int, bool, int]:
        just_met = pool.history.last_opponent.get(leader) == chaser
        return not race.can_catch(chaser, leader), pool.history.met[leader][chaser], just_met, -race.position[chaser]

    return sorted(chasers, key=drawbacks)

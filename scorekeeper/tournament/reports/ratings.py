"""Estimates of NASPA ratings."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, games_played

_SLOPE = 0.0031879
_ESTABLISHED = 50
_BANDS = (1800, 2000)
_K_NEW, _K_ESTABLISHED = (30, 24, 15), (20, 16, 10)


def estimated_ratings(event: Event, division: int, after: int | None = None) -> dict[int, int | None]:
    """Each entrant's estimated rating, from the games up to a round. The plan's length settles the segments.

    An unrated player gets None, and games against one move no rating.
    """
    group = event.division(division)
    cards = {entrant: games_played(card) for entrant, card in division_scorecards(event, division, after).items()}
    rating = {entrant.id: entrant.rating for entrant in group.entrants if entrant.rating}
    earlier = {entrant.id: _ESTABLISHED if entrant.games is None else entrant.games for entrant in group.entrants}
    for start, stop in segments(len(group.plan)):
        played = {
            entrant: [line for line in cards[entrant] if start < line.round <= stop and line.opponent in rating]
            for entrant in rating
        }
        rating = _after_segment(rating, earlier, played, 1 / 3 if event.settings.club_rated else 1)
        earlier = {entrant: earlier[entrant] + len(played[entrant]) for entrant in rating}
    return {entrant.id: rating.get(entrant.id) for entrant in group.entrants}


def segments(rounds: int) -> list[tuple[int, int]]:
    """The rounds that are rated together, each as (rounds before it, its last round)."""
    count = 1 if rounds <= 16 else 2 if rounds <= 35 else 3
    return list(pairwise(math.ceil(rounds * part / count) for part in range(count + 1)))


def excess_wins(entrant: int, card: Sequence[ScorecardLine], rating: Mapping[int, int]) -> float:
    """Wins above expectation, in games against rated players."""
    return sum(
        line.record.wins - 1 / (1 + math.exp(_SLOPE * (rating[line.opponent] - rating[entrant])))
        for line in games_played(card)
        if line.opponent and line.opponent in rating
    )


def _after_segment(
    rating: Mapping[int, int], earlier: Mapping[int, int], played: Mapping[int, list[ScorecardLine]], weight: float
) -> dict[int, int]:
    base = {each: base_change(rating[each], earlier[each], excess_wins(each, played[each], rating)) for each in rating}
    acceleration = {each: max(0, base[each] - 5 * len(played[each])) for each in rating}
    feedback = {
        each: sum(acceleration[line.opponent] / 20 for line in played[each] if line.opponent) for each in rating
    }
    return {
        each: math.floor(rating[each] + weight * (base[each] + acceleration[each] + feedback[each]) + 0.5)
        for each in rating
    }


def base_change(rating: int, earlier_games: int, excess_wins: float) -> float:
    """K times the excess, where what is left of the excess on reaching a new band takes that band's K."""
    k = _K_ESTABLISHED if earlier_games >= _ESTABLISHED else _K_NEW
    band = sum(rating >= floor for floor in _BANDS)
    rising = excess_wins > 0
    switches = _BANDS[band:] if rising else tuple(floor - 1 for floor in reversed(_BANDS[:band]))
    reached = rating
    for switch in switches:
        needed = (switch - reached) / k[band]
        if abs(excess_wins) <= abs(needed):
            break
        reached, excess_wins, band = switch, excess_wins - needed, band + (1 if rising else -1)
    return reached - rating + k[band] * excess_wins

"""Estimates of NASPA ratings. docs/ratings.md gives the formula."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards, games_played

_SLOPE = 0.0031879
_ESTABLISHED_GAMES = 50
# K is the rating points for one win above expectation. It has a value for each band, which these ratings divide.
_BAND_FLOORS = (1800, 2000)
_K_NEW = (30, 24, 15)
_K_ESTABLISHED = (20, 16, 10)


def estimated_ratings(event: Event, division_id: int, after: int | None = None) -> dict[int, int | None]:
    """Return each entrant's estimated rating after a round. An unrated player gets None, and moves nobody's rating."""
    division = event.division(division_id)
    cards = division_scorecards(event, division_id, after)
    ratings = {entrant.id: entrant.rating for entrant in division.entrants if entrant.rating}
    rated = {id_: [line for line in games_played(cards[id_]) if line.opponent in ratings] for id_ in ratings}
    earlier_games = {each.id: _ESTABLISHED_GAMES if each.games is None else each.games for each in division.entrants}
    for start, stop in segments(len(division.plan)):
        played = {id_: [line for line in rated[id_] if start < line.round <= stop] for id_ in ratings}
        ratings = _after_segment(ratings, earlier_games, played, weight=1 / 3 if event.settings.club_rated else 1)
        earlier_games = {entrant: earlier_games[entrant] + len(played[entrant]) for entrant in ratings}
    return {entrant.id: ratings.get(entrant.id) for entrant in division.entrants}


def segments(rounds: int) -> list[tuple[int, int]]:
    """Return the stretches of rounds that are rated together, each as (rounds before it, its last round)."""
    if rounds <= 16:
        return [(0, rounds)]
    count = 2 if rounds <= 35 else 3
    return list(pairwise(math.ceil(rounds * part / count) for part in range(count + 1)))


def excess_wins(entrant: int, card: Sequence[ScorecardLine], ratings: Mapping[int, int]) -> float:
    """Return a player's wins above expectation, in games against rated players."""
    return sum(
        line.record.wins - 1 / (1 + math.exp(_SLOPE * (ratings[line.opponent] - ratings[entrant])))
        for line in games_played(card)
        if line.opponent and line.opponent in ratings
    )


def base_change(rating: int, earlier_games: int, excess: float) -> float:
    """Return K times the excess wins, where what is left of them on reaching another band takes that band's K."""
    k = _K_ESTABLISHED if earlier_games >= _ESTABLISHED_GAMES else _K_NEW
    band = sum(rating >= floor for floor in _BAND_FLOORS)
    rising = excess > 0
    borders = _BAND_FLOORS[band:] if rising else tuple(floor - 1 for floor in reversed(_BAND_FLOORS[:band]))
    reached = rating
    for border in borders:
        wins_to_border = (border - reached) / k[band]
        if abs(excess) <= abs(wins_to_border):
            break
        reached = border
        excess -= wins_to_border
        band += 1 if rising else -1
    return reached - rating + k[band] * excess


def _after_segment(
    ratings: dict[int, int], earlier: dict[int, int], played: Scorecards, weight: float
) -> dict[int, int]:
    """Return the rounded ratings after one segment's games. `earlier` counts each player's games before it."""
    base = {id_: base_change(ratings[id_], earlier[id_], excess_wins(id_, played[id_], ratings)) for id_ in ratings}
    acceleration = {id_: max(0, base[id_] - 5 * len(played[id_])) for id_ in ratings}
    feedback = {id_: sum(acceleration[line.opponent] / 20 for line in played[id_] if line.opponent) for id_ in ratings}
    change = {id_: base[id_] + acceleration[id_] + feedback[id_] for id_ in ratings}
    return {id_: math.floor(ratings[id_] + weight * change[id_] + 0.5) for id_ in ratings}

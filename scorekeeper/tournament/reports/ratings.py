"""Estimates of new ratings, by the system of NASPA or of the ABSP. docs/ratings.md gives the formulas."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import RatingSystem
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards, games_played

_SLOPE = 0.0031879
_ESTABLISHED_GAMES = 50
# K is the rating points for one win above expectation. It has a value for each band, which these ratings divide.
_BAND_FLOORS = (1800, 2000)
_K_NEW = (30, 24, 15)
_K_ESTABLISHED = (20, 16, 10)

_ABSP_WIN = 50  # What a win adds to the opponent's rating, and a loss takes from it.
_ABSP_WIDEST_GAP = 40
_ABSP_WEIGHTS = range(225, 75, -1)  # Of a player's last 150 games, latest first.
_ABSP_LOWEST = 50


def estimated_ratings(
    event: Event, division_id: int, after: int | None = None, system: RatingSystem | None = None
) -> dict[int, int | None]:
    """Return each entrant's estimated rating after a round, by the event's system unless another is given.

    An unrated player gets None, and moves nobody's rating. Under the system `none`, everyone gets None.
    """
    division = event.division(division_id)
    system = system or event.settings.rated_by
    cards = division_scorecards(event, division_id, after)
    old = {entrant.id: entrant.rating for entrant in division.entrants if entrant.rating}
    rated = {id_: [line for line in games_played(cards[id_]) if line.opponent in old] for id_ in old}
    new: dict[int, int] = {}
    if system == "naspa":
        new = _naspa_ratings(division, old, rated, weight=1 / 3 if event.settings.club_rated else 1)
    elif system == "absp":
        new = {id_: _absp_rating(id_, event.entrant(id_).games, rated[id_], old) for id_ in old}
    return {entrant.id: new.get(entrant.id) for entrant in division.entrants}


def _naspa_ratings(division: Division, ratings: dict[int, int], rated: Scorecards, weight: float) -> dict[int, int]:
    earlier_games = {each.id: _ESTABLISHED_GAMES if each.games is None else each.games for each in division.entrants}
    for start, stop in segments(len(division.plan)):
        played = {id_: [line for line in rated[id_] if start < line.round <= stop] for id_ in ratings}
        ratings = _after_segment(ratings, earlier_games, played, weight)
        earlier_games = {entrant: earlier_games[entrant] + len(played[entrant]) for entrant in ratings}
    return ratings


def _absp_rating(entrant: int, earlier: int | None, card: Sequence[ScorecardLine], ratings: Mapping[int, int]) -> int:
    """Return the weighted mean of what the last 150 games earned.

    What the `earlier` games earned is not known, so each is taken to have earned the player's old rating.
    """
    own = ratings[entrant]
    earned = [
        own + _absp_gap(own, ratings[line.opponent]) + _ABSP_WIN * (line.record.wins - line.record.losses)
        for line in reversed(card)
        if line.opponent
    ]
    window = len(_ABSP_WEIGHTS)
    earned = (earned + [own] * (window if earlier is None else min(earlier, window)))[:window]
    mean = fmean(earned, _ABSP_WEIGHTS[: len(earned)]) if earned else own
    return max(_ABSP_LOWEST, math.floor(mean + 0.5))


def _absp_gap(own: int, opponent: int) -> int:
    """Return how far above the player the opponent counts as being."""
    return max(-_ABSP_WIDEST_GAP, min(_ABSP_WIDEST_GAP, opponent - own))


def segments(rounds: int) -> list[tuple[int, int]]:
    """Return the stretches of rounds that are rated together, each as (rounds before it, its last round)."""
    if rounds <= 16:
        return [(0, rounds)]
    count = 2 if rounds <= 35 else 3
    return list(pairwise(math.ceil(rounds * part / count) for part in range(count + 1)))


def excess_wins(
    entrant: int, card: Sequence[ScorecardLine], ratings: Mapping[int, int], system: RatingSystem = "naspa"
) -> float:
    """Return a player's wins above expectation, in games against rated players."""
    return sum(
        line.record.wins - _expected_win(ratings[entrant], ratings[line.opponent], system)
        for line in games_played(card)
        if line.opponent and line.opponent in ratings
    )


def _expected_win(own: int, opponent: int, system: RatingSystem) -> float:
    """Return the share of a win that would leave a rating as it is. Only the ABSP's ratings are on another scale."""
    if system == "absp":
        return 0.5 - _absp_gap(own, opponent) / (2 * _ABSP_WIN)
    return 1 / (1 + math.exp(_SLOPE * (opponent - own)))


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

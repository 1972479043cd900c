"""The rating formulas of NASPA and of the ABSP, for events and for the club alike. docs/ratings.md explains them."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import mul
from typing import Generic, NamedTuple, TypeVar

P = TypeVar("P")  # Whatever stands for a player.

MAX_RATING = 4_000
MAX_GAMES = 1_000_000  # Behind a rating.

CLUB_WEIGHT = 1 / 3  # How far a club's games move a NASPA rating, beside a tournament's.
ESTABLISHED_GAMES = 50
_SLOPE = 0.0031879
# K is the rating points for one win above expectation. It has a value for each band, which these ratings divide.
_BAND_FLOORS = (1800, 2000)
_K_NEW = (30, 24, 15)
_K_ESTABLISHED = (20, 16, 10)

ABSP_WINDOW = 150  # How many of a player's latest games make their rating.
ABSP_LOWEST = 50
_ABSP_WIN = 50  # What a win adds to the opponent's rating, and a loss takes from it.
_ABSP_WIDEST_GAP = 40
_ABSP_WEIGHTS = tuple(range(225, 225 - ABSP_WINDOW, -1))  # Latest first.
_ABSP_WEIGHT_SUMS = tuple(accumulate(_ABSP_WEIGHTS))


class RatedGame(NamedTuple, Generic[P]):
    """One game from one player's side. At a table of three or four it counts in equal parts against each opponent."""

    opponents: Sequence[P]
    wins: float  # The player's share of a win, from 0 to 1.


def rounded(figure: float) -> int:
    """Return the nearest whole number, with halves going up. Python's own `round` takes them to the even one."""
    return math.floor(figure + 0.5)


def naspa_ratings(
    ratings: Mapping[P, int], earlier_games: Mapping[P, int], played: Mapping[P, Sequence[RatedGame[P]]], weight: float
) -> dict[P, int]:
    """Return the ratings after some games that are rated together. Every opponent must be in `played` too."""
    base = {}
    for player, games in played.items():
        excess = sum(game.wins - _naspa_expected(ratings[player], game, ratings) for game in games)
        base[player] = base_change(ratings[player], earlier_games[player], excess)
    acceleration = {player: max(0, base[player] - 5 * len(games)) for player, games in played.items()}
    new = {}
    for player, games in played.items():
        feedback = sum(acceleration[other] / 20 / len(game.opponents) for game in games for other in game.opponents)
        new[player] = rounded(ratings[player] + weight * (base[player] + acceleration[player] + feedback))
    return new


def _naspa_expected(own: int, game: RatedGame[P], ratings: Mapping[P, int]) -> float:
    return sum([naspa_expected_win(own, ratings[other]) for other in game.opponents]) / len(game.opponents)


def naspa_expected_win(own: int, opponent: int) -> float:
    """Return the share of a win that would leave a rating as it is."""
    return 1 / (1 + math.exp(_SLOPE * (opponent - own)))


def base_change(rating: int, earlier_games: int, excess: float) -> float:
    """Return K times the excess wins, where what is left of them on reaching another band takes that band's K."""
    k = _K_ESTABLISHED if earlier_games >= ESTABLISHED_GAMES else _K_NEW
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


def absp_earned(own: int, game: RatedGame[P], ratings: Mapping[P, int]) -> float:
    """Return the rating points that a game earns: the opponent's rating, plus 50 for a win or less 50 for a loss."""
    gap = sum([_absp_gap(own, ratings[other]) for other in game.opponents]) / len(game.opponents)
    return own + gap + _ABSP_WIN * (2 * game.wins - 1)


def absp_rating(earned: Sequence[float]) -> int:
    """Return the weighted mean of what the last 150 games earned. There must be one, and the latest is first."""
    weights = _ABSP_WEIGHT_SUMS[min(len(earned), ABSP_WINDOW) - 1]
    return max(ABSP_LOWEST, rounded(sum(map(mul, earned, _ABSP_WEIGHTS)) / weights))


def absp_earned_before(rating: int, games: int | None) -> list[float]:
    """Return what the games behind a given rating are taken to have earned: each of them, that rating."""
    return [rating] * (ABSP_WINDOW if games is None else min(games, ABSP_WINDOW))


def absp_expected_win(own: int, opponent: int) -> float:
    """Return the share of a win that would leave a rating as it is."""
    return 0.5 - _absp_gap(own, opponent) / (2 * _ABSP_WIN)


def _absp_gap(own: int, opponent: int) -> int:
    """Return how far above the player the opponent counts as being."""
    return max(-_ABSP_WIDEST_GAP, min(_ABSP_WIDEST_GAP, opponent - own))

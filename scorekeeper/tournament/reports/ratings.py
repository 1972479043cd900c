"""Estimates of an event's new ratings, by the system of NASPA or of the ABSP."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from scorekeeper.core import ratings as formulas
from scorekeeper.core.ratings import RatedGame
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.fields import RatingSystem
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards, games_played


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
        new = _naspa_ratings(division, old, rated, weight=formulas.CLUB_WEIGHT if event.settings.club_rated else 1)
    elif system == "absp":
        new = {id_: _absp_rating(event.entrant(id_), rated[id_], old) for id_ in old}
    return {entrant.id: new.get(entrant.id) for entrant in division.entrants}


def _rated_games(card: Iterable[ScorecardLine]) -> list[RatedGame[int]]:
    return [RatedGame([line.opponent], line.record.wins) for line in card if line.opponent]


def _naspa_ratings(division: Division, ratings: dict[int, int], rated: Scorecards, weight: float) -> dict[int, int]:
    earlier = {each.id: formulas.ESTABLISHED_GAMES if each.games is None else each.games for each in division.entrants}
    for start, stop in segments(len(division.plan)):
        played = {id_: _rated_games(line for line in rated[id_] if start < line.round <= stop) for id_ in ratings}
        ratings = formulas.naspa_ratings(ratings, earlier, played, weight)
        earlier = {entrant: earlier[entrant] + len(played[entrant]) for entrant in ratings}
    return ratings


def _absp_rating(entrant: Entrant, card: Sequence[ScorecardLine], ratings: Mapping[int, int]) -> int:
    own = ratings[entrant.id]
    earned = [formulas.absp_earned(own, game, ratings) for game in _rated_games(reversed(card))]
    return formulas.absp_rating(earned + formulas.absp_earned_before(own, entrant.games) or [own])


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
    expected_win = formulas.absp_expected_win if system == "absp" else formulas.naspa_expected_win
    return sum(
        line.record.wins - expected_win(ratings[entrant], ratings[line.opponent])
        for line in games_played(card)
        if line.opponent and line.opponent in ratings
    )

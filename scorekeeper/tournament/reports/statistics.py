"""Figures about a division's players and games. Only games really played enter averages and extremes."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.prizes import count_bingos, division_high_words
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.scorecards import division_scorecards, games_played
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.rounds import HighWord


@dataclass(frozen=True)
class PlayerStatistics:
    """One player's figures. The rating is an estimate."""

    standing: Standing
    average_for: float | None
    average_against: float | None
    high_game: int | None
    firsts: int
    seconds: int
    bingos: int
    new_rating: int | None
    rating_change: int | None


class PlayedGame(NamedTuple):
    """A game, with the winner first."""

    round: int
    entrants: tuple[int, int]
    scores: tuple[int, int]


@dataclass(frozen=True)
class DivisionStatistics:
    """A division's figures, with its players in order of rank. Each extreme lists every game that reached it."""

    players: list[PlayerStatistics]
    games: int
    average_score: float | None
    widest: list[PlayedGame]
    narrowest: list[PlayedGame]
    highest_combined: list[PlayedGame]
    high_words: list[HighWord]


def division_statistics(event: Event, division: int) -> DivisionStatistics:
    cards = {entrant: games_played(card) for entrant, card in division_scorecards(event, division).items()}
    estimates = estimated_ratings(event, division)
    players = []
    for row in division_standings(event, division):
        card, rating = cards[row.entrant.id], estimates[row.entrant.id]
        players.append(
            PlayerStatistics(
                standing=row,
                average_for=fmean(line.score for line in card) if card else None,
                average_against=fmean(line.against for line in card) if card else None,
                high_game=max((line.score for line in card), default=None),
                firsts=sum(line.started is True for line in card),
                seconds=sum(line.started is False for line in card),
                bingos=count_bingos(row.entrant.id, card),
                new_rating=rating,
                rating_change=None if rating is None else rating - row.entrant.rating,
            )
        )
    played = sorted(
        PlayedGame(line.round, (entrant, line.opponent), (line.score, line.against))
        for entrant, card in cards.items()
        for line in card
        if line.opponent and (line.record.won, line.opponent) > (line.record.lost, entrant)
    )

    def most(value: Callable[[int, int], int]) -> list[PlayedGame]:
        best = max((value(*game.scores) for game in played), default=0)
        return [game for game in played if value(*game.scores) == best]

    words = division_high_words(event.division(division))
    return DivisionStatistics(
        players=players,
        games=len(played),
        average_score=fmean(score for game in played for score in game.scores) if played else None,
        widest=most(lambda winner, loser: abs(winner - loser)),
        narrowest=most(lambda winner, loser: -abs(winner - loser)),
        highest_combined=most(lambda winner, loser: winner + loser),
        high_words=[high for high in words if high.points == words[0].points],
    )

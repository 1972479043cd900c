"""Figures about a division's players and games. Only games really played enter averages and extremes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports import prizes, ratings
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, games_played
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.rounds import HighWord


@dataclass(frozen=True)
class PlayerStatistics:
    standing: Standing
    average_for: float | None
    average_against: float | None
    high_game: int | None
    firsts: int
    seconds: int
    bingos: int
    new_rating: int | None  # An estimate.
    rating_change: int | None


@dataclass(frozen=True, order=True)
class PlayedGame:
    """A game, with the winner first."""

    round: int
    entrants: tuple[int, int]
    scores: tuple[int, int]

    @property
    def margin(self) -> int:
        return abs(self.scores[0] - self.scores[1])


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


def division_statistics(event: Event, division_id: int) -> DivisionStatistics:
    cards = {entrant: games_played(card) for entrant, card in division_scorecards(event, division_id).items()}
    estimates = ratings.estimated_ratings(event, division_id)
    standings = division_standings(event, division_id)
    # Each game is read from its winner's card, and a tie from the card of the player with the lower id.
    games = sorted(
        PlayedGame(line.round, (entrant, line.opponent), (line.score, line.against))
        for entrant, card in cards.items()
        for line in card
        if line.opponent and (line.record.won, line.opponent) > (line.record.lost, entrant)
    )
    high_words = prizes.division_high_words(event.division(division_id))
    return DivisionStatistics(
        players=[_player_statistics(row, cards[row.entrant.id], estimates[row.entrant.id]) for row in standings],
        games=len(games),
        average_score=fmean(score for game in games for score in game.scores) if games else None,
        widest=_highest(games, lambda game: game.margin),
        narrowest=_highest(games, lambda game: -game.margin),
        highest_combined=_highest(games, lambda game: sum(game.scores)),
        high_words=[high for high in high_words if high.points == high_words[0].points],
    )


def _player_statistics(row: Standing, card: Sequence[ScorecardLine], new_rating: int | None) -> PlayerStatistics:
    return PlayerStatistics(
        standing=row,
        average_for=fmean(line.score for line in card) if card else None,
        average_against=fmean(line.against for line in card) if card else None,
        high_game=max((line.score for line in card), default=None),
        firsts=sum(line.started is True for line in card),
        seconds=sum(line.started is False for line in card),
        bingos=prizes.count_bingos(row.entrant.id, card),
        new_rating=new_rating,
        rating_change=None if new_rating is None else new_rating - row.entrant.rating,
    )


def _highest(games: Sequence[PlayedGame], measure: Callable[[PlayedGame], int]) -> list[PlayedGame]:
    best = max(map(measure, games), default=0)
    return [game for game in games if measure(game) == best]

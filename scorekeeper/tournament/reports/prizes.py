"""Who wins which prize."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import NamedTuple

from scorekeeper.core.names import name_key
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.fields import PrizeKind
from scorekeeper.tournament.reports.ratings import excess_wins
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards, games_played
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.reports.teams import TeamStanding, team_standings
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import Prize


class Contest(NamedTuple):
    """What the prizes for first place, second place and so on of one thing have in common."""

    kind: PrizeKind
    prize_class: str
    below: int | None


class Merit(NamedTuple):
    """How well a player did in a contest, higher being better, and the standing, game or word that shows it."""

    value: float
    shown_by: Standing | TeamStanding | ScorecardLine | HighWord | None = None


class Contender(NamedTuple):
    """A player in a contest, or a team, which has no `entrant`."""

    name: str
    entrant: Entrant | None
    merit: Merit


class PrizeWinner(NamedTuple):
    """What one contender wins in one contest. Those who are level share the `prizes` of the places that they fill."""

    contender: Contender
    contest: Contest
    prizes: tuple[Prize, ...]
    share: float
    shared: bool
    field: Sequence[Contender]  # All who are in the contest, best first.
    passed_from: Sequence[Contender] = ()  # Those who did as well or better, but keep another prize.


def contest_of(prize: Prize) -> Contest:
    return Contest(prize.kind, name_key(prize.prize_class), prize.below)


def is_eligible(prize: Prize, entrant: Entrant) -> bool:
    in_class = not prize.prize_class or name_key(prize.prize_class) == name_key(entrant.prize_class)
    return in_class and (prize.below is None or entrant.rating < prize.below)


def with_free_places(prizes: Iterable[Prize]) -> tuple[Prize, ...]:
    """Return the prizes, where each that has the place 0 takes the first place that is free in its contest."""
    placed = list(prizes)
    for index, prize in enumerate(placed):
        if not prize.place:
            taken = {each.place for each in placed if contest_of(each) == contest_of(prize)}
            placed[index] = replace(prize, place=next(place for place in count(1) if place not in taken))
    return tuple(placed)


def prize_winners(event: Event, division_id: int) -> list[PrizeWinner]:
    """Return the winners on the results so far, in the order of the division's prizes."""
    division = event.division(division_id)
    prizes: dict[Contest, list[Prize]] = defaultdict(list)
    for prize in division.prizes:
        prizes[contest_of(prize)].append(prize)
    cards = {entrant: games_played(card) for entrant, card in division_scorecards(event, division_id).items()}
    merits = {kind: _merits(event, division, cards, kind) for kind in {contest.kind for contest in prizes} - {"team"}}
    fields = {}
    for contest, (prize, *_) in prizes.items():
        if prize.kind == "team":
            contenders = _team_contenders(event, division, prize)
        else:
            eligible = [
                each for each in division.entrants if is_eligible(prize, each) and each.id in merits[prize.kind]
            ]
            contenders = [Contender(each.name, each, merits[prize.kind][each.id]) for each in eligible]
        fields[contest] = sorted(contenders, key=lambda each: -each.merit.value)
    # With one prize each, a player who wins several leaves the lesser contests, and all is shared out again.
    gone: dict[Contest, list[Contender]] = defaultdict(list)
    while True:
        winners = [each for contest in prizes for each in _share_out(prizes[contest], fields[contest], gone[contest])]
        given_up = _lesser_wins(winners) if event.settings.one_prize_each else []
        if not given_up:
            return winners
        for win in given_up:
            fields[win.contest].remove(win.contender)
            gone[win.contest].append(win.contender)


def division_high_words(division: Division) -> list[HighWord]:
    """Return every high word on record, best first."""
    found = [high for round_ in division.published for match in round_.matches for high in match.high_words]
    if division.high_word:
        found.append(division.high_word)
    return sorted(found, key=lambda high: -high.points)


def count_bingos(entrant: int, card: Sequence[ScorecardLine]) -> int:
    matches = [line.match for line in card if line.match]
    return sum(match.bingos[match.entrants.index(entrant)] for match in matches if match.bingos)


def _share_out(prizes: Sequence[Prize], field: Sequence[Contender], gone: Sequence[Contender]) -> list[PrizeWinner]:
    """Return the winners among `field`, who come best first. Those who are `gone` left it to keep another prize."""
    contest = contest_of(prizes[0])
    winners = []
    ahead = 0
    for value, tied in groupby(field, key=lambda each: each.merit.value):
        level = list(tied)
        won = tuple(prize for prize in prizes if ahead < prize.place <= ahead + len(level))
        ahead += len(level)
        if won:
            share = sum(prize.value for prize in won) / len(level)
            passed_from = [each for each in gone if each.merit.value >= value]
            winners += [PrizeWinner(each, contest, won, share, len(level) > 1, field, passed_from) for each in level]
    return winners


def _lesser_wins(winners: Sequence[PrizeWinner]) -> list[PrizeWinner]:
    """Return all but the best win of one player who has several: of such players, the one with the most valuable."""
    wins = defaultdict(list)
    for win in sorted(winners, key=lambda each: -each.share):
        if win.contender.entrant:  # A team's prize is none of its members' own.
            wins[win.contender.entrant.id].append(win)
    return next((several[1:] for several in wins.values() if len(several) > 1), [])


def _team_contenders(event: Event, division: Division, prize: Prize) -> list[Contender]:
    """Return the teams that have met another, and whose members are all eligible."""
    rows = [row for row in team_standings(event, division.id) if row.games]
    eligible = [row for row in rows if all(is_eligible(prize, member) for member in row.members)]
    return [Contender(row.name, None, Merit(-row.rank, row)) for row in eligible]


def _merits(event: Event, division: Division, cards: Scorecards, kind: PrizeKind) -> dict[int, Merit]:
    """Return the best that each player did in one kind of contest. Nobody is in one without having played."""
    ratings = {entrant.id: entrant.rating for entrant in division.entrants if entrant.rating}
    if kind in ("place", "class"):
        return {row.entrant.id: Merit(-row.rank, row) for row in division_standings(event, division.id) if row.games}
    if kind == "above-expectation":
        rated = [each for each in ratings if any(line.opponent in ratings for line in cards[each])]
        # Rounding lets players be level whose sums differ only in the order of adding.
        return {
            each: Merit(round(excess_wins(each, cards[each], ratings, event.settings.rated_by), 9)) for each in rated
        }
    if kind == "high-word":
        return {high.entrant: Merit(high.points, high) for high in reversed(division_high_words(division))}
    if kind == "bingos":
        return {each: Merit(bingos) for each in cards if (bingos := count_bingos(each, cards[each]))}
    games = {entrant: list(_game_merits(kind, entrant, card, ratings)) for entrant, card in cards.items()}
    return {entrant: max(merits, key=lambda merit: merit.value) for entrant, merits in games.items() if merits}


def _game_merits(kind: PrizeKind, entrant: int, card: list[ScorecardLine], ratings: dict[int, int]) -> Iterator[Merit]:
    """Yield what each game that qualifies is worth in a contest of single games."""
    for line in card:
        won = not line.record.lost
        if kind == "high-game" or (kind == "high-loss" and not line.record.won):
            yield Merit(line.score, line)
        elif kind == "low-win" and won:
            yield Merit(-line.score, line)
        elif kind == "upset" and won and line.opponent and 0 < ratings.get(entrant, 0) < ratings.get(line.opponent, 0):
            yield Merit(ratings[line.opponent] - ratings[entrant], line)

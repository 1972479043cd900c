"""A division's team standings, which count only what was played for between members of different teams."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.core.names import name_key
from scorekeeper.core.ranking import TWELFTHS, Criterion, criterion_by, ranked, total_record
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards


@dataclass(frozen=True)
class TeamStanding:
    """One line of the team standings. A forfeit between two teams counts among the `games`, and a bye does not."""

    rank: int
    name: str
    wins: float
    losses: float
    spread: int  # Under the caps, and with the penalties of these games.
    games: int
    members: tuple[Entrant, ...]
    decided_by: str | None  # `share`, `wins` or `spread`. None for a shared place.

    @property
    def share(self) -> float:
        """The share of its games that the team won, from 0 to 1."""
        return self.wins / self.games if self.games else 0

    @property
    def spread_per_game(self) -> float:
        return self.spread / self.games if self.games else 0


def by_team(entrants: Iterable[Entrant]) -> dict[str, tuple[Entrant, ...]]:
    """Return each team's members, under its name as its first member has it. Capitals make no other team."""
    members: dict[str, list[Entrant]] = {}
    for entrant in entrants:
        if entrant.team:
            members.setdefault(name_key(entrant.team), []).append(entrant)
    return {each[0].team: tuple(each) for each in members.values()}


@remembered
def has_team_standings(division: Division) -> bool:
    return len(by_team(division.entrants)) > 1


def team_standings(event: Event, division_id: int, after: int | None = None) -> list[TeamStanding]:
    """Return the teams by their share of wins, then wins, then spread for each game. Empty without two teams."""
    return list(_team_standings(event, division_id, len(event.division(division_id).published[:after])))


@remembered
def _team_standings(event: Event, division_id: int, after: int) -> Sequence[TeamStanding]:
    division = event.division(division_id)
    if not has_team_standings(division):
        return []
    teams = by_team(division.entrants)
    cards = division_scorecards(event, division_id, after)
    team_of = {member.id: name for name, members in teams.items() for member in members}
    counted = {
        name: [line for member in members for line in _against_others(name, cards[member.id], team_of)]
        for name, members in teams.items()
    }
    records = {name: total_record(line.record for line in lines) for name, lines in counted.items()}
    criteria: list[Criterion[str]] = [
        criterion_by("share", lambda name: Fraction(records[name].won, len(counted[name]) or 1)),
        criterion_by("wins", lambda name: records[name].won),
        criterion_by("spread", lambda name: Fraction(records[name].margin, len(counted[name]) or 1)),
    ]
    return [
        TeamStanding(
            rank=rank,
            name=name,
            wins=records[name].wins,
            losses=records[name].losses,
            spread=records[name].margin // TWELFTHS,
            games=len(counted[name]),
            members=teams[name],
            decided_by=decided_by,
        )
        for name, rank, decided_by in ranked(sorted(teams, key=name_key), criteria)
    ]


def _against_others(team: str, card: Sequence[ScorecardLine], team_of: Mapping[int, str]) -> list[ScorecardLine]:
    """Return the lines that have a result against a member of another team."""
    decided = [line for line in card if line.kind != "unplayed"]
    return [line for line in decided if line.opponent and team_of.get(line.opponent) not in (None, team)]

"""An event's standings as the rows of a spreadsheet."""

from collections.abc import Iterator

from scorekeeper.formats.spreadsheet.writing import CellValue
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.scorecards import penalty_totals
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.teams import team_standings

_HEADING = (
    "Division", "Rank", "Name", "Wins", "Losses", "Spread", "Uncapped spread", "Games", "Total points", "Buchholz",
    "Decided by", "Rating", "Estimated rating", "Class", "Team", "Withdrawn", "Penalties", "Team rank", "Team wins",
    "Team losses", "Team spread",
)  # fmt: skip


def standings_rows(event: Event, after: int | None = None) -> Iterator[tuple[CellValue, ...]]:
    """Yield a heading, then every division's players in order of rank. Each member's row has the team's standing."""
    yield _HEADING
    for division in event.divisions:
        estimates = estimated_ratings(event, division.id, after)
        penalties = penalty_totals(division, after)
        teams = {member.id: team for team in team_standings(event, division.id, after) for member in team.members}
        for row in division_standings(event, division.id, after):
            entrant = row.entrant
            team = teams.get(entrant.id)
            yield (
                division.name,
                row.rank,
                entrant.name,
                row.wins,
                row.losses,
                row.spread,
                row.true_spread,
                row.games,
                row.total_points,
                row.buchholz,
                row.decided_by,
                entrant.rating or None,
                estimates[entrant.id],
                entrant.prize_class,
                entrant.team,
                "yes" if entrant.status == "withdrawn" else None,
                penalties[entrant.id] or None,
                *((team.rank, team.wins, team.losses, team.spread) if team else [None] * 4),
            )

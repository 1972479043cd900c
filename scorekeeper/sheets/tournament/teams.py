"""The team standings, with each team's members."""

from collections import defaultdict

from scorekeeper.core.names import name_key
from scorekeeper.sheets.layout.listing import Heading, Listing, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.standings import unsettled_notices
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.places import team_reasons

TEAM_KEY = "Teams rank by their share of wins against other teams, then wins, then spread for each game."


def teams_listing(subject: Subject) -> Listing:
    note = "A member’s record counts every round. A team’s leaves out byes, and games between team-mates."
    parts = [*unsettled_notices(subject), teams_table(subject), Heading("Members"), _members(subject), Paragraph(note)]
    return subject.listing(f"Team standings {subject.stage}", parts, [TEAM_KEY], sizes=(14, 13, 12, 11, 10))


def teams_table(subject: Subject) -> Table:
    ranked = team_standings(subject.event, subject.division.id, subject.number)
    reasons = team_reasons(ranked)
    columns = [
        Column("Rank", "right", bold=True),
        Column("Team", bold=True, grow=True, names=True, stacked=True),
        Column("Won–lost", "centre", bold=True),
        *(Column(heading, "right") for heading in ("Share of wins", "Spread", "For each game")),
    ]
    rows: list[list[str | Cell]] = [
        [
            words.rank(row),
            Cell(row.name, reasons[row.name]),
            words.won_lost(row.wins, row.losses),
            words.percent(row.share),
            words.signed_score(row.spread),
            words.signed_average(row.spread_per_game),
        ]
        for row in ranked
    ]
    return Table(columns, rows)


def _members(subject: Subject) -> Table:
    """Return the members of each team in turn, best first."""
    by_team = defaultdict(list)
    for row in division_standings(subject.event, subject.division.id, subject.number):
        by_team[name_key(row.entrant.team)].append(row)
    rows: list[list[str | Cell]] = []
    for team in team_standings(subject.event, subject.division.id, subject.number):
        for row in by_team[name_key(team.name)]:
            record = words.won_lost(row.wins, row.losses), words.signed_score(row.spread)
            rows.append([team.name, name_cell(row.entrant), words.rank(row), *record])
    columns = [Column("Team", small=True, names=True), Column("Name", bold=True, grow=True, names=True)]
    return Table([*columns, Column("Own rank", "right"), Column("Won–lost", "centre"), Column("Spread", "right")], rows)

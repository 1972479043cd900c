"""A division's standings with all that explains them, for the pages and the bulletins that show results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.reports.scorecards import penalty_totals
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.reports.teams import TeamStanding, team_standings
from scorekeeper.wording.tournament.knockout import bracket_lines
from scorekeeper.wording.tournament.pairings import clinch_sentences
from scorekeeper.wording.tournament.places import has_unseen_reason, place_reasons, team_reasons


@dataclass(frozen=True)
class ExplainedStandings:
    """The standings of a division's players and teams. The mappings of players are by entrant id."""

    rows: Sequence[Standing]
    reasons: Mapping[int, str]
    unseen_reasons: Mapping[int, str]  # Only those that a reader cannot see from the wins and the spread.
    penalties: Mapping[int, int]  # What penalties have added to a player's spread.
    teams: Sequence[TeamStanding]
    team_reasons: Mapping[str, str]
    clinched: Sequence[str]
    bracket: Sequence[tuple[str, Sequence[str]]]
    results_out: int


def explained_standings(event: Event, division: Division, after: int | None = None) -> ExplainedStandings:
    rows = division_standings(event, division.id, after)
    reasons = place_reasons(rows, event.settings.order)
    teams = team_standings(event, division.id, after)
    return ExplainedStandings(
        rows=rows,
        reasons=reasons,
        unseen_reasons={row.entrant.id: reasons[row.entrant.id] for row in rows if has_unseen_reason(row)},
        penalties=dict(penalty_totals(division, after)),
        teams=teams,
        team_reasons=team_reasons(teams),
        clinched=clinch_sentences(event, division.id, after),
        bracket=bracket_lines(event, division.id, after),
        results_out=sum(len(round_.missing) for round_ in division.published[:after]),
    )

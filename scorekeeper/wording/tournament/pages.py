"""Short phrases for the pages of an event."""

from collections.abc import Mapping

from scorekeeper.core.phrases import half_points  # noqa: F401
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.phrases import match_name, result_line, round_name, sentence  # noqa: F401
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.rounds import Round
from scorekeeper.wording.tournament.guidance import EventNotice, result_echo  # noqa: F401
from scorekeeper.wording.tournament.labels import TIEBREAK_NAMES
from scorekeeper.wording.tournament.printouts import money, scores, won_lost  # noqa: F401

SIT_OUTS = {"bye": "Bye", "forfeit": "Forfeit", "absence": "Excused absence", "walkover": "Won by forfeit"}
# The printout that holds each page which a correction can put out of date.
PAGES = {
    "roster": ("roster", "Roster"),
    "pairings": ("pairings", "Pairings"),
    "slips": ("slips", "Slips"),
    "standings": ("standings", "Standings"),
    "scorecard": ("scorecards", "Scorecards"),
    "wall-chart": ("wall-chart", "Wall chart"),
    "final-report": ("report", "Final report"),
}


def due(steps: Mapping[int, EventNotice], code: str, number: int) -> list[int]:
    """The divisions whose next step is this one."""
    return [division for division, step in steps.items() if (step.code, step.round) == (code, number)]


def to_pair(event: Event, steps: Mapping[int, EventNotice], number: int) -> list[int]:
    """The divisions whose round is due, and which the program can pair."""
    return [each for each in due(steps, "pair", number) if event.division(each).plan[number - 1].system != "manual"]


def draft_records(event: Event, division: Division, round_: Round) -> dict[int, str]:
    """How each player stands, to judge a draft by. Nothing for a published round, or for the first."""
    if round_.published or round_.number == 1:
        return {}
    return {
        row.entrant.id: f"{won_lost(row.wins, row.losses)}, {row.spread:+}"
        for row in division_standings(event, division.id)
    }


def tiebreak_columns(event: Event) -> list[str]:
    """The tiebreaks that add a column to the standings. Spread always has one."""
    return [name for name in event.settings.order if name != "spread"]


def standings_rems(event: Event) -> int:
    """How wide a window must be, in rems, to show every column of the standings side by side."""
    return 50 + 6 * len(tiebreak_columns(event))


def decider(row: Standing) -> str:
    """The tiebreak that settled a place, where wins alone did not."""
    if row.decided_by is None:
        return "Shared" if row.last else ""
    return {"wins": "", "losses": "Fewer losses"}.get(row.decided_by, TIEBREAK_NAMES.get(row.decided_by, ""))


def outcome(line: ScorecardLine | None) -> str:
    if line is None or line.kind == "unplayed":
        return ""
    if line.kind != "game":
        return SIT_OUTS[line.kind]
    verdict = "Tied" if line.record.won == line.record.lost else "Won" if line.record.won else "Lost"
    return f"{verdict} {scores(line.score, line.against)}"


def next_up(event: Event, line: ScorecardLine | None) -> str:
    if line and line.match and line.opponent:
        return f"{event.name(line.opponent)}, table {line.match.table}"
    return outcome(line)

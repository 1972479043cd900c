"""Every printout of an event by its kind: the divisions and the round that it covers, or why it cannot be printed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.phrases import counted
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import report_progress
from scorekeeper.sheets.layout.document import build_pdf
from scorekeeper.sheets.layout.listing import Listing
from scorekeeper.sheets.tournament import report, schedule, scorecards, seating, slips, standings, teams, wall_chart
from scorekeeper.sheets.tournament.progress import PdfPart, listing_part, printouts_with_progress
from scorekeeper.sheets.tournament.subject import Subject, division_label
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.schedule import whole_schedule
from scorekeeper.tournament.phrases import listed, round_name
from scorekeeper.tournament.reports.teams import has_team_standings
from scorekeeper.wording.dates import time_with_zone

PRINTOUTS: Mapping[str, str] = {
    "round-pack": "Round pack",
    "roster": "Roster",
    "pairings": "Pairings by table",
    "pairings-by-name": "Pairings by name",
    "schedule": "Whole schedule",
    "slips": "Result slips",
    "standings": "Standings",
    "teams": "Team standings",
    "scorecards": "Scorecards",
    "wall-chart": "Wall chart",
    "report": "Final report",
}
# What is said of a printout that none of the divisions has.
ONLY_FOR_SOME: Mapping[str, str] = {
    "teams": "Team standings need two teams in a division. Give the players their teams first.",
    "schedule": "A schedule needs a round robin or quads in the next round or an earlier one, and players checked in.",
}
WITH_SLIPS = ("round-pack", "slips")
_ALWAYS_LATEST = ("roster", "schedule", "report")
_PRINTABLE_BEFORE_PLAY = ("roster", "schedule", "scorecards", "wall-chart")
_LISTINGS = {
    "roster": seating.roster_listing,
    "pairings": seating.pairings_by_table,
    "pairings-by-name": seating.pairings_by_name,
    "schedule": schedule.schedule_listing,
    "standings": standings.standings_listing,
    "teams": teams.teams_listing,
    "report": report.report_listing,
}
# A slip takes as long to make as so many rows of a listing.
_ROWS_FOR_A_SLIP = 3
_ROWS_FOR_A_SLIP_WITH_CODE = 20
_nothing_to_print = partial(RuleError, "nothing-to-print")


def event_printout(
    kind: str,
    event: Event,
    *,
    division: int | None = None,
    round_number: int | None = None,
    slip_links: Mapping[int, str] = {},
    printed: datetime,
    paper: str = "a4",
) -> bytes:
    """Return one PDF, for one division or all, as of a published round: by default the latest in each.

    The roster, the schedule and the report are always of the event as it stands. `slip_links` has the address for a
    slip's QR code, by the id of its match. What cannot be printed yet is a RuleError, `nothing-to-print`.
    """
    if kind not in PRINTOUTS:
        raise MalformedError(f"There is no printout called '{kind}'. Choose from {', '.join(PRINTOUTS)}.", field="kind")
    subjects = _subjects(kind, event, division, None if kind in _ALWAYS_LATEST else round_number, printed)
    parts = list(_parts(kind, subjects, slip_links, playoffs=kind == "slips" and round_number is None))
    printouts = printouts_with_progress(parts, report_progress)
    return build_pdf(printouts, title=f"{event.settings.name}: {PRINTOUTS[kind]}", paper=paper, printed=printed)


def offered_printouts(divisions: Sequence[Division]) -> dict[str, str]:
    """Return the title of each printout that these divisions have, or will have once they are far enough on."""
    is_offered = {
        "teams": any(map(has_team_standings, divisions)),
        "schedule": any(plan.pairing.by_schedule for division in divisions for plan in division.plan),
    }
    return {kind: title for kind, title in PRINTOUTS.items() if is_offered.get(kind, True)}


def is_printed_for(kind: str, event: Event, division: Division) -> bool:
    """Return whether a division has this kind of printout. Every division has those that are not `ONLY_FOR_SOME`."""
    if kind == "schedule":
        return bool(whole_schedule(event, division.id, let_others_run))
    return kind != "teams" or has_team_standings(division)


def _parts(kind: str, subjects: list[Subject], links: Mapping[int, str], *, playoffs: bool) -> Iterator[PdfPart]:
    for subject in subjects:
        players = len(subject.division.entrants)
        if kind == "scorecards":
            yield PdfPart(partial(scorecards.scorecard_pages, subject), rows=players * (len(subject.division.plan) + 1))
        else:
            yield from (listing_part(each, rows=players) for each in _listings(kind, subject))
    if kind in WITH_SLIPS:
        if to_print := slips.slips_of(subjects, playoffs=playoffs):
            rows = len(to_print) * (_ROWS_FOR_A_SLIP_WITH_CODE if links else _ROWS_FOR_A_SLIP)
            yield PdfPart(lambda _: slips.slip_pages(to_print, links), rows, laying_out=0)
        elif kind == "slips":
            raise _nothing_to_print("Nobody has a game in that round, so it has no slips. Choose another round.")


def _listings(kind: str, subject: Subject) -> Iterator[Callable[[], Listing]]:
    """Yield what makes each of a division's listings. None is made until its turn, so that one at most is in memory."""
    if kind in _LISTINGS:
        yield partial(_LISTINGS[kind], subject)
    elif kind == "wall-chart":
        yield from (partial(wall_chart.wall_chart_listing, subject, span) for span in wall_chart.spans_begun(subject))
    elif kind == "round-pack":
        yield partial(seating.pairings_by_name, subject)
        if subject.number > 1:
            before = replace(subject, number=subject.number - 1)
            yield partial(standings.standings_listing, before)
            if subject.has_teams:
                yield partial(teams.teams_listing, before)


def _subjects(kind: str, event: Event, division_id: int | None, number: int | None, printed: datetime) -> list[Subject]:
    """Return the divisions that are ready to print. Any that is not is named at the foot of the others' pages."""
    asked = event.divisions if division_id is None else (event.division(division_id),)
    with_players = [division for division in asked if division.entrants]
    if not with_players:
        what = "The event" if division_id is None else division_label(asked[0])
        raise _nothing_to_print(f"{what} has no players. Add some first.")
    with_players = [division for division in with_players if is_printed_for(kind, event, division)]
    if not with_players:
        raise _nothing_to_print(ONLY_FOR_SOME[kind])
    with_round = [division for division in with_players if number is None or 1 <= number <= len(division.plan)]
    if not with_round:
        planned = counted(max(len(division.plan) for division in with_players), "round")
        raise _nothing_to_print(f"There is no round {number}: the plan has {planned}. Choose another round.")
    ready = []
    not_ready = []
    refusals = []
    for division in with_round:
        try:
            ready.append(Subject(event, division, _round_to_print(kind, event, division, number)))
        except RuleError as refusal:
            not_ready.append(division_label(division))
            refusals.append(refusal)
    if not ready:
        raise refusals[0]
    left_out = [f"Not ready to print: {listed(not_ready, 3)}"] if not_ready else []
    foot = (*left_out, f"Revision {event.revision}", f"Printed {time_with_zone(printed)}")
    return [replace(subject, foot=foot) for subject in ready]


def _round_to_print(kind: str, event: Event, division: Division, asked: int | None) -> int:
    number = asked or len(division.published)
    if not number and kind in _PRINTABLE_BEFORE_PLAY:
        return 0
    if not 1 <= number <= len(division.published):
        name = round_name(event, division, number or 1)
        if division.draft and division.draft.number == (number or 1):
            raise _nothing_to_print(f"The pairings for {name} are still a draft. Publish them, then print.")
        raise _nothing_to_print(f"There are no pairings for {name} yet. Pair it and publish it, then print.")
    if asked is None and kind in ("standings", "teams", "report"):
        scored = [  # The rounds in which a game has been played, or nothing is left to play.
            round_.number
            for round_ in division.published
            if not round_.missing or any(match.result and not match.forfeited for match in round_.matches)
        ]
        if not scored:
            name = round_name(event, division, 1)
            raise _nothing_to_print(f"There are no results for {name} yet. Enter some, then print.")
        # A round that has only been paired is the standings' next one. The report's figures take in its byes.
        return number if kind == "report" else scored[-1]
    return number

"""Every printout of an event, by its kind."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from scorekeeper.core.errors import MalformedError
from scorekeeper.sheets.layout.document import Printout, build_pdf
from scorekeeper.sheets.layout.listing import listing_printout
from scorekeeper.sheets.tournament.choosing import refusal, subjects
from scorekeeper.sheets.tournament.report import report
from scorekeeper.sheets.tournament.scorecards import scorecard_pages
from scorekeeper.sheets.tournament.seating import pairings, pairings_by_name, roster
from scorekeeper.sheets.tournament.slips import slip_pages, slips_of
from scorekeeper.sheets.tournament.standings import standings_listing
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.sheets.tournament.wall_chart import wall_chart
from scorekeeper.tournament.event import Event
from scorekeeper.wording.dates import time_with_zone

PRINTOUTS: Mapping[str, str] = {
    "round-pack": "Round pack",
    "roster": "Roster",
    "pairings": "Pairings by table",
    "pairings-by-name": "Pairings by name",
    "slips": "Result slips",
    "standings": "Standings",
    "scorecards": "Scorecards",
    "wall-chart": "Wall chart",
    "report": "Final report",
}

_LISTINGS = {
    "roster": roster,
    "pairings": pairings,
    "pairings-by-name": pairings_by_name,
    "standings": standings_listing,
    "report": report,
}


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
    """One PDF, for one division or all, as of a published round: with none given, the latest in each.

    The roster and the report are always of the event as it stands. `slip_links` has the address for a slip's QR code,
    by the id of its match. What cannot be printed yet is a RuleError, `nothing-to-print`.
    """
    if kind not in PRINTOUTS:
        raise MalformedError(f"There is no printout called '{kind}'. Choose from {', '.join(PRINTOUTS)}.", field="kind")
    chosen = subjects(
        kind, event, division, round_number, (f"Revision {event.revision}", f"Printed {time_with_zone(printed)}")
    )
    printouts = _printouts(kind, chosen, slip_links, playoffs=kind == "slips" and round_number is None)
    return build_pdf(printouts, title=f"{event.settings.name}: {PRINTOUTS[kind]}", paper=paper, printed=printed)


def _printouts(kind: str, chosen: Sequence[Subject], links: Mapping[int, str], *, playoffs: bool) -> Iterator[Printout]:
    for subject in chosen:
        if kind in _LISTINGS:
            yield listing_printout(_LISTINGS[kind](subject))
        elif kind == "wall-chart":
            yield from map(listing_printout, wall_chart(subject))
        elif kind == "scorecards":
            yield scorecard_pages(subject)
        elif kind == "round-pack":
            yield listing_printout(pairings_by_name(subject))
            if subject.number > 1:
                yield listing_printout(standings_listing(replace(subject, number=subject.number - 1)))
    if kind in ("round-pack", "slips"):
        if slips := slips_of(chosen, playoffs=playoffs):
            yield slip_pages(slips, links)
        elif kind == "slips":
            raise refusal("Nobody has a game in that round, so it has no slips. Choose another round.")

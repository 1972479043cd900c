"""The ladder, to pin on a wall."""

from collections.abc import Iterator, Sequence

from scorekeeper.club.ladder import LadderRow, Season, percentage, shown_wins, signed_spread
from scorekeeper.sheets.layout.listing import Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.wording.dates import day

SHARES = "At a table of three or four, a win is shared out by place, and spread is against the others' average."


def season_span(season: Season) -> str:
    return f"{day(season.first_day)} to {day(season.last_day)}" if season.first_day else ""


def ladder_table(rungs: Sequence[LadderRow], *, nights: bool = True) -> Table:
    """Without `nights`, it is one night's standings."""
    figures = ["Wins", "Losses", "Spread", "Games", *(["Won", "Nights"] if nights else [])]
    columns = [
        Column("Rank", "right"),
        Column("Name", bold=True, grow=True),
        *(Column(each, "right") for each in figures),
    ]
    return Table(columns, [_row(rung)[: len(columns)] for rung in rungs])


def _row(rung: LadderRow) -> list[str | Cell]:
    person, record = rung.person, rung.record
    return [
        str(rung.rank or "–"),
        Cell(person.name, note="guest" if person.status == "guest" else ""),
        shown_wins(record.wins),
        shown_wins(record.losses),
        signed_spread(record.spread),
        str(record.games),
        f"{percentage(record):.1f}%",
        str(rung.nights),
    ]


def ladder_parts(season: Season, rungs: Sequence[LadderRow]) -> Iterator[ListingPart]:
    yield ladder_table(rungs) if rungs else Paragraph("No games yet.")
    unranked = " Those without a rank have not played enough." if any(not rung.rank for rung in rungs) else ""
    yield from (Paragraph(season.rule + unranked), Paragraph(SHARES))


def ladder_listing(season: Season, rungs: Sequence[LadderRow]) -> Listing:
    parts, occasion = list(ladder_parts(season, rungs)), (season_span(season),) if season.first_day else ()
    return Listing("Club ladder", parts, owner=season.name, occasion=occasion, sizes=(14, 12, 10))

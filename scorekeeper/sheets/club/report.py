"""The report of a club night."""

from collections.abc import Iterator
from datetime import tzinfo

from scorekeeper.club.night import NightReport
from scorekeeper.core.phrases import counted, joined
from scorekeeper.sheets.club.ladder import ladder_parts, ladder_table
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.wording.dates import day, stamped

_PLACES = ("First", "Second", "Third", "Fourth")


def report_listing(report: NightReport, zone: tzinfo | None, *, tablets: bool) -> Listing:
    """The night, then the ladder after it. With `tablets`, those that were silent at the close are named."""
    parts = [*_evening(report), *_games(report), *_loose_ends(report, zone, tablets)]
    if report.ladder:
        parts += [Heading("The ladder after this night"), *ladder_parts(report.season, report.ladder)]
    return Listing(f"Club night, {day(report.date)}", parts, owner=report.season.name if report.season.id else "")


def _evening(report: NightReport) -> Iterator[ListingPart]:
    yield Paragraph(f"{counted(len(report.people), 'player')} and {counted(len(report.played), 'game')}.")
    if report.standings:
        yield from (Heading("The night's standings"), ladder_table(report.standings, nights=False))
    if report.onlookers:
        yield Paragraph(f"Also here: {joined(person.name for person in report.onlookers)}.")
    if report.highlights:
        columns = [Column("What"), Column("Figure", "right", bold=True), Column("Who", grow=True)]
        rows: list[list[str | Cell]] = [
            [record.title, str(feat.value), Cell(feat.person.name, note=feat.detail)]
            for record in report.highlights
            for feat in record.feats
        ]
        yield from (Heading("Best of the night"), Table(columns, rows))


def _games(report: NightReport) -> Iterator[ListingPart]:
    if not report.played:
        return
    seats = max(len(result.scores) for result in report.played)
    rows = []
    for number, result in enumerate(report.played, 1):
        row: list[str | Cell] = [Cell(str(number), note="friendly" if result.state == "friendly" else "")]
        for each in result.by_place:
            level = sum(other.place == each.place for other in result.scores) > 1
            text = f"{report.roll[each.player].name} {each.score}"
            row.append(Cell(text, note="tied" if level else "", bold=each.place == 1))
        rows.append(row + [""] * (1 + seats - len(row)))
    yield from (Heading("Games"), Table([Column("Game"), *(Column(each, grow=True) for each in _PLACES[:seats])], rows))


def _loose_ends(report: NightReport, zone: tzinfo | None, tablets: bool) -> Iterator[ListingPart]:
    if waiting := report.night.playing if report.night else []:
        yield Heading("Results still to come")
        for table in waiting:
            yield Paragraph(f"Table {table.number}: {joined(person.name for person in table.people)}.")
    if tablets and report.silent:
        yield Heading("Tablets that were silent at the close")
        for tablet in report.silent:
            scoring = f", was scoring table {tablet.table}" if tablet.table else ""
            yield Paragraph(f"{tablet.name}{scoring}. Last heard {stamped(tablet.heard_at, zone)}.")

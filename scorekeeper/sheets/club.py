"""The club on paper: its ladder, to pin on a wall, and the report of a night."""

from collections.abc import Sequence
from datetime import tzinfo

from scorekeeper.club.ladder import LadderRow, Season, percentage
from scorekeeper.club.report import NightReport
from scorekeeper.core.phrases import counted, joined, signed
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.wording.club import figures as wording
from scorekeeper.wording.dates import day, stamped


def ladder_listing(season: Season, rows: Sequence[LadderRow]) -> Listing:
    occasion = (wording.season_span(season),) if season.first_day else ()
    parts = _ladder_parts(season, rows)
    return Listing("Club ladder", parts, owner=wording.season_name(season), occasion=occasion, sizes=(14, 12, 10))


def _ladder_parts(season: Season, rows: Sequence[LadderRow]) -> list[ListingPart]:
    rule = wording.season_rule(season)
    if any(row.rank is None for row in rows):
        rule += " Those without a rank have not played enough."
    ladder = _ladder_table(rows) if rows else Paragraph("No games yet.")
    return [ladder, Paragraph(rule), Paragraph(wording.SHARED_WINS)]


def _ladder_table(rows: Sequence[LadderRow], *, one_night: bool = False) -> Table:
    headings = ["Wins", "Losses", "Spread", "Games"] + ([] if one_night else ["Won", "Nights"])
    columns = [Column("Rank", "right"), Column("Name", bold=True, grow=True, names=True)]
    columns += [Column(heading, "right") for heading in headings]
    cells: list[list[str | Cell]] = []
    for row in rows:
        record = row.record
        name = Cell(row.person.name, note="guest" if row.person.status == "guest" else "")
        figures = [wording.decimal_wins(record.wins), wording.decimal_wins(record.losses), signed(record.spread)]
        over_season = [] if one_night else [f"{percentage(record):.1f}%", str(row.nights)]
        cells.append([str(row.rank or "–"), name, *figures, str(record.games), *over_season])
    return Table(columns, cells)


def report_listing(report: NightReport, zone: tzinfo | None, *, tablets: bool) -> Listing:
    """Return the night, and then the ladder after it. With `tablets`, those that were silent at the close are named."""
    headline = f"{counted(len(report.people), 'player')} and {counted(len(report.played), 'game')}."
    parts: list[ListingPart] = [Paragraph(headline)]
    if report.standings:
        parts += [Heading("The night's standings"), _ladder_table(report.standings, one_night=True)]
    if report.onlookers:
        parts.append(Paragraph(f"Also here: {joined(person.name for person in report.onlookers)}."))
    if report.highlights:
        parts += [Heading("Best of the night"), _highlights_table(report)]
    if report.played:
        parts += [Heading("Games"), _games_table(report)]
    if report.night and report.night.playing:
        parts.append(Heading("Results still to come"))
        for table in report.night.playing:
            parts.append(Paragraph(f"Table {table.number}: {joined(person.name for person in table.people)}."))
    if tablets and report.silent:
        parts.append(Heading("Tablets that were silent at the close"))
        for tablet in report.silent:
            scoring = f", was scoring table {tablet.table}" if tablet.table else ""
            parts.append(Paragraph(f"{tablet.name}{scoring}. Last heard {stamped(tablet.heard_at, zone)}."))
    if report.ladder:
        parts += [Heading("The ladder after this night"), *_ladder_parts(report.season, report.ladder)]
    return Listing(f"Club night, {day(report.date)}", parts, owner=report.season.name)


def _highlights_table(report: NightReport) -> Table:
    rows: list[list[str | Cell]] = [
        [wording.RECORD_TITLES[kind], str(each.value), Cell(each.person.name, note=wording.achievement_detail(each))]
        for kind, achievements in report.highlights.items()
        for each in achievements
    ]
    return Table([Column("What"), Column("Figure", "right", bold=True), Column("Who", grow=True)], rows)


def _games_table(report: NightReport) -> Table:
    most_seats = max(len(result.scores) for result in report.played)
    places = ("First", "Second", "Third", "Fourth")[:most_seats]
    columns = [Column("Game"), *(Column(place, grow=True) for place in places)]
    rows = []
    for number, result in enumerate(report.played, 1):
        row: list[str | Cell] = [Cell(str(number), note="friendly" if result.state == "friendly" else "")]
        for score in result.by_place:
            tied = sum(other.place == score.place for other in result.scores) > 1
            text = f"{report.directory[score.player].name} {score.score}"
            row.append(Cell(text, note="tied" if tied else "", bold=score.place == 1))
        rows.append(row + [""] * (len(columns) - len(row)))
    return Table(columns, rows)

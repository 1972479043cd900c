"""The club on paper: its ladder, to pin on a wall, and the report of a night."""

from collections.abc import Callable, Iterator, Sequence
from datetime import tzinfo

from scorekeeper.club.ladder import Ladder, LadderRow, percentage
from scorekeeper.club.report import NightReport
from scorekeeper.core.phrases import joined, signed
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.wording.club import figures as wording
from scorekeeper.wording.club.ratings import rating_change
from scorekeeper.wording.dates import day, stamped


def ladder_listing(ladder: Ladder) -> Listing:
    season = ladder.season
    occasion = (wording.season_span(season),) if season.first_day else ()
    parts = _ladder_parts(ladder) if ladder.rows else [Paragraph("No games yet.")]
    return Listing("Club ladder", parts, owner=wording.season_name(season), occasion=occasion, sizes=(14, 12, 10))


def _ladder_parts(ladder: Ladder, heading: str = "") -> list[ListingPart]:
    """Return a table for each group. With no `heading`, only groups are headed."""

    def over_season(row: LadderRow) -> list[str]:
        rating = [str(ladder.ratings.of(row.person))] if ladder.ratings else []
        return [f"{percentage(row.record):.1f}%", str(row.nights), *rating]

    headings = ["Won", "Nights", "Rating"] if ladder.ratings else ["Won", "Nights"]
    parts: list[ListingPart] = []
    groups = ladder.groups
    for group, rows in groups.items():
        if heading:
            parts.append(Heading(wording.group_heading(heading, group, groups)))
        elif any(groups):
            parts.append(Heading(wording.group_title(group)))
        parts.append(_standings_table(rows, headings, over_season))
    return [*parts, Paragraph(wording.ladder_rule(ladder)), Paragraph(" ".join(wording.ladder_notes(ladder)))]


def _night_parts(report: NightReport) -> Iterator[ListingPart]:
    def rating(row: LadderRow) -> list[str]:
        rated = report.rated.get(row.person.id)
        return [str(rated.after), rating_change(rated)] if rated else [""] * len(headings)

    headings = ["Rating", "Change"] if report.rated else []
    groups = report.groups
    for group, rows in groups.items():
        yield Heading(wording.group_heading("The night's standings", group, groups))
        yield _standings_table(rows, headings, rating)


def _standings_table(
    rows: Sequence[LadderRow], more_headings: Sequence[str], more_figures: Callable[[LadderRow], list[str]]
) -> Table:
    columns = [Column("Rank", "right"), Column("Name", bold=True, grow=True, names=True)]
    columns += [Column(heading, "right") for heading in ("Wins", "Losses", "Spread", "Games", *more_headings)]
    cells: list[list[str | Cell]] = []
    for row in rows:
        record = row.record
        name = Cell(row.person.name, note="guest" if row.person.status == "guest" else "")
        figures = [wording.decimal_wins(record.wins), wording.decimal_wins(record.losses), signed(record.spread)]
        cells.append([str(row.rank or "–"), name, *figures, str(record.games), *more_figures(row)])
    return Table(columns, cells)


def report_listing(report: NightReport, zone: tzinfo | None, *, tablets: bool) -> Listing:
    """Return the night, and then the ladder after it. With `tablets`, those that were silent at the close are named."""
    parts: list[ListingPart] = [Paragraph(wording.night_headline(report)), *_night_parts(report)]
    if report.onlookers:
        parts.append(Paragraph(f"Also here: {joined(person.name for person in report.onlookers)}."))
    if report.highlights:
        parts += [Heading("Best of the night"), _highlights_table(report)]
        parts += map(Paragraph, wording.highlights_notes(report))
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
    if report.ladder.rows:
        parts += _ladder_parts(report.ladder, "The ladder after this night")
    return Listing(f"Club night, {day(report.date)}", parts, owner=report.ladder.season.name)


def _highlights_table(report: NightReport) -> Table:
    rows: list[list[str | Cell]] = [
        [wording.RECORD_TITLES[kind], str(each.value), Cell(each.person.name, note=wording.achievement_detail(each))]
        for kind, achievements in report.highlights.items()
        for each in achievements
    ]
    return Table([Column("What"), Column("Figure", "right", bold=True), Column("Who", grow=True, names=True)], rows)


def _games_table(report: NightReport) -> Table:
    most_seats = max(len(result.scores) for result in report.played)
    places = ("First", "Second", "Third", "Fourth")[:most_seats]
    columns = [Column("Game"), *(Column(place, grow=True, names=True) for place in places)]
    rows = []
    for number, result in enumerate(report.played, 1):
        row: list[str | Cell] = [Cell(str(number), note="friendly" if result.state == "friendly" else "")]
        for score in result.by_place:
            tied = sum(other.place == score.place for other in result.scores) > 1
            text = f"{report.directory[score.player].name} {score.score}"
            notes = ["tied" if tied else "", f"handicap {score.handicap}" if score.handicap else ""]
            row.append(Cell(text, note=", ".join(filter(None, notes)), bold=score.place == 1))
        rows.append(row + [""] * (len(columns) - len(row)))
    return Table(columns, rows)

"""The ladder and a night's report as bulletins, for the club's website and its group chat."""

from collections.abc import Iterator

from scorekeeper.club.ladder import Ladder, LadderRow, percentage
from scorekeeper.club.report import NightReport
from scorekeeper.core.phrases import joined, signed
from scorekeeper.wording.bulletin import (
    Bulletin,
    BulletinCell,
    BulletinColumn,
    BulletinRow,
    BulletinSection,
    bulletin_row,
    table_section,
)
from scorekeeper.wording.club import figures
from scorekeeper.wording.club.ratings import rating_change
from scorekeeper.wording.dates import day

_STANDING_COLUMNS = (
    BulletinColumn("Rank", "{}. ", figures=True),
    BulletinColumn("Player", "{}"),
    BulletinColumn("Won–lost", ": {}", figures=True),
    BulletinColumn("Won", ", {}", figures=True),
    BulletinColumn("Spread", ", {}", figures=True),
    BulletinColumn("Rating", ", rating {}", figures=True),
)
_HIGHLIGHT_COLUMNS = (
    BulletinColumn("What", "{}: "),
    BulletinColumn("Who", "{}"),
    BulletinColumn("Figure", ", {}", figures=True),
)
_GAME_COLUMNS = (
    BulletinColumn("Player", "{}"),
    BulletinColumn("Score", " {}", figures=True),
    BulletinColumn("Against", " {}"),
)


def ladder_bulletin(ladder: Ladder, today: str) -> Bulletin:
    season = ladder.season
    when = figures.season_span(season) if "" < season.last_day < today else f"at {day(today)}"
    nothing = BulletinSection("No games yet")
    sections = tuple(_ladder_sections(ladder, "Standings")) or (nothing,)
    return Bulletin("Club ladder", f"{figures.season_name(season)}, {when}", sections)


def night_bulletin(report: NightReport, *, with_ladder: bool) -> Bulletin:
    sections = [*_night_standings(report), *_highlights(report), *_games(report)]
    if report.night and report.night.playing:
        tables = (f"{joined(person.name for person in table.people)}." for table in report.night.playing)
        sections.append(BulletinSection("Results still to come", sentences=tuple(tables)))
    if with_ladder:
        sections += _ladder_sections(report.ladder, "The ladder after this night")
    return Bulletin(f"Club night, {day(report.date)}", figures.night_headline(report), tuple(sections))


def _ladder_sections(ladder: Ladder, heading: str) -> Iterator[BulletinSection]:
    groups = ladder.groups
    for number, (group, rows) in enumerate(groups.items(), 1):
        by_percentage = ladder.season.method == "percentage"
        lines = [
            _standing(row, str(ladder.ratings.of(row.person)) if ladder.ratings else "", by_percentage=by_percentage)
            for row in rows
        ]
        rule = [figures.ladder_rule(ladder)] if number == len(groups) else []
        yield table_section(figures.group_heading(heading, group, groups), _STANDING_COLUMNS, lines, rule)


def _night_standings(report: NightReport) -> Iterator[BulletinSection]:
    groups = report.groups
    for group, rows in groups.items():
        lines = []
        for row in rows:
            rated = report.rated.get(row.person.id)
            lines.append(_standing(row, f"{rated.after} ({rating_change(rated)})" if rated else ""))
        yield table_section(figures.group_heading("The night's standings", group, groups), _STANDING_COLUMNS, lines)


def _standing(row: LadderRow, rating: str, *, by_percentage: bool = False) -> BulletinRow:
    record = row.record
    return bulletin_row(
        str(row.rank or ""),
        row.person.name,
        f"{figures.decimal_wins(record.wins)}–{figures.decimal_wins(record.losses)}",
        f"{percentage(record):.1f}%" if by_percentage else "",
        signed(record.spread),
        rating,
    )


def _highlights(report: NightReport) -> Iterator[BulletinSection]:
    rows = []
    for kind, level in report.highlights.items():
        names = joined(dict.fromkeys(each.person.name for each in level))
        words = ", ".join(each.word for each in level if each.word)
        rows.append(bulletin_row(figures.RECORD_TITLES[kind], BulletinCell(names, words), str(level[0].value)))
    if rows:
        yield table_section("Best of the night", _HIGHLIGHT_COLUMNS, rows, figures.highlights_notes(report))


def _games(report: NightReport) -> Iterator[BulletinSection]:
    rows = []
    for result in report.played:
        first, *others = result.by_place
        names = [report.directory[score.player].name for score in (first, *others)]
        scores = "–".join(str(score.score) for score in (first, *others))
        note = ". ".join(figures.game_remarks(result, report.directory))
        rows.append(bulletin_row(names[0], scores, joined(names[1:]), note=note))
    if rows:
        yield table_section("Games", _GAME_COLUMNS, rows)

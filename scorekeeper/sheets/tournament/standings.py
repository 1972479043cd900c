"""The standings, and the parts of them that the report repeats."""

from collections.abc import Callable, Sequence

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.phrases import table_names
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.tournament import printouts as say
from scorekeeper.wording.tournament.guidance import result_echo

_TABLES_NAMED = 30

# Each tiebreak's heading, its name in a sentence, and its figure.
_TIEBREAKS: dict[str, tuple[str, str, Callable[[Standing], str]]] = {
    "spread": ("Spread", "spread", lambda row: say.signed(row.spread)),
    "head-to-head": (
        "Head\N{NO-BREAK SPACE}to head",
        "head-to-head wins",
        lambda row: "" if row.head_to_head is None else half_points(row.head_to_head),
    ),
    "total-points": ("Total points", "total points", lambda row: say.score(row.total_points)),
    "buchholz": ("Buchholz", "Buchholz (opponents’ wins)", lambda row: half_points(row.buchholz)),
}


def standings_listing(subject: Subject) -> Listing:
    ranked = division_standings(subject.event, subject.division.id, subject.number)
    columns, rows = ranking(subject, ranked)
    columns.append(Column("Last result", "centre", small=True))
    for cells, row in zip(rows, ranked, strict=True):
        cells.append(_last(row.last))
    if any(row.next for row in ranked):
        columns += [Column("Next opponent", small=True, grow=True), Column("Table", "centre", small=True)]
        for cells, row in zip(rows, ranked, strict=True):
            cells += _next(subject, row.next)
    latest = subject.number == len(subject.division.published)
    parts = [*unsettled(subject), Table(columns, rows), *(playoffs(subject) if latest else [])]
    key = [*ranking_key(subject, ranked), *say.dispute_key(row.last for row in ranked)]
    return subject.listing(f"Standings {subject.stage}", parts, key)


def ranking(subject: Subject, ranked: Sequence[Standing]) -> tuple[list[Column], list[list[str | Cell]]]:
    """Rank, name, record and tiebreaks. Where there are several tiebreaks, the one that settled a place is shaded."""
    order, capped = subject.event.settings.order, bool(say.cap_key(subject))
    shown = [name for name in dict.fromkeys((*order, "spread")) if any(map(_TIEBREAKS[name][2], ranked))]
    columns = [Column("Rank", "right", bold=True), Column("Name", bold=True, grow=True)]
    columns += [Column("Won–lost", "centre", bold=True), *(Column(_TIEBREAKS[name][0], "right") for name in shown)]
    columns += [Column("Without cap", "right", small=True)] * capped
    rows: list[list[str | Cell]] = []
    for row in ranked:
        rows.append([say.rank(row), say.player(row.entrant), say.won_lost(row.wins, row.losses)])
        for name in shown:
            settled = order != ("spread",) and row.decided_by == name
            rows[-1].append(Cell(_TIEBREAKS[name][2](row), bold=settled, shaded=settled))
        rows[-1] += [say.signed(row.true_spread)] * capped
    return columns, rows


def ranking_key(subject: Subject, ranked: Sequence[Standing]) -> list[str]:
    order = subject.event.settings.order
    key = [f"Ranked by {', then '.join(['wins', 'fewer losses', *(_TIEBREAKS[name][1] for name in order)])}."]
    if set(order) - {"spread"} and any(row.decided_by in order for row in ranked):
        key.append("The tiebreak that settled a place is shaded.")
    if any(row.decided_by is None for row in ranked):
        key.append("A rank with = is shared.")
    return [*key, *say.cap_key(subject)]


def unsettled(subject: Subject) -> list[ListingPart]:
    """The results that are still out or disputed, so that nobody takes the ranks for certain."""
    out = [f"{_tables(each.missing)} in round {each.number}" for each in subject.rounds if each.missing]
    disputes = [
        f"{' v '.join(map(subject.event.name, match.entrants))} in round {each.number}"
        for each in subject.rounds
        for match in each.matches
        if match.dispute is not None
    ]
    notices = {"No result yet from": out, "Disputed, and counted meanwhile:": disputes}
    return [Paragraph(f"{lead} {'; '.join(cases)}.", bold=True) for lead, cases in notices.items() if cases]


def _tables(matches: Sequence[Match]) -> str:
    return table_names(matches) if len(matches) <= _TABLES_NAMED else counted(len(matches), "table")


def playoffs(subject: Subject) -> list[ListingPart]:
    event, matches = subject.event, subject.division.playoffs
    if not matches:
        return []
    parts: list[ListingPart] = [Heading("Play-offs" if len(matches) > 1 else "Play-off")]
    for match in matches:
        players = " v ".join(map(event.name, match.entrants))
        echo = result_echo(event, match)
        said = echo if match.result and match.result.scores else f"{players}: {echo[0].lower()}{echo[1:]}"
        parts.append(Paragraph(said + " The result is disputed." * (match.dispute is not None), bold=True))
    return [*parts, Paragraph("A play-off does not change the standings.")]


def _last(line: ScorecardLine | None) -> str:
    if line is None:
        return ""
    played = f"{say.outcome(line)} {say.scores(line.score, line.against)}"
    return say.NO_GAME.get(line.kind, played) + say.disputed(line)


def _next(subject: Subject, line: ScorecardLine | None) -> list[str | Cell]:
    if line is None:
        return ["", ""]
    if line.kind in say.NO_GAME or not (line.match and line.opponent):
        return [say.NO_GAME.get(line.kind, "Bye"), ""]
    earlier = f"round {line.round}" if line.round < subject.number else ""
    return [Cell(subject.entrant(line.opponent).name, earlier), str(line.match.table)]

"""The standings, and the parts of them that the report repeats."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scorekeeper.core.phrases import half_points, ordinal
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.rulings import penalty_notices
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.tournament import guidance, labels, places
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.knockout import bracket_lines
from scorekeeper.wording.tournament.pairings import clinch_sentences

_MOST_WITH_TEAMS = 24  # With a line for the team under each name, more players would not fit one page.
# Each tiebreak as a column's heading, in the key where its name is not enough, and as a player's figure.
_HEADINGS = labels.TIEBREAK_NAMES | {"head-to-head": "Head\N{NO-BREAK SPACE}to head"}
_IN_KEY = {"head-to-head": "head-to-head wins", "buchholz": "Buchholz (opponents’ wins)"}
_FIGURES: dict[str, Callable[[Standing], str]] = {
    "spread": lambda row: words.signed_score(row.spread),
    "head-to-head": lambda row: "" if row.head_to_head is None else half_points(row.head_to_head),
    "total-points": lambda row: words.score(row.total_points),
    "buchholz": lambda row: half_points(row.buchholz),
}


def standings_listing(subject: Subject) -> Listing:
    ranked = division_standings(subject.event, subject.division.id, subject.number)
    columns, rows = ranking_table(subject, ranked)
    columns.append(Column("Last result", "centre", small=True))
    for cells, row in zip(rows, ranked, strict=True):
        cells.append(_last_result(row.last))
    if subject.has_teams and len(ranked) <= _MOST_WITH_TEAMS:
        columns[1] = replace(columns[1], stacked=True)
        for cells, row in zip(rows, ranked, strict=True):
            notes = filter(None, [row.entrant.team, name_cell(row.entrant).note])
            cells[1] = Cell(row.entrant.name, " · ".join(notes))
    if any(row.next for row in ranked):
        columns += [Column("Next opponent", small=True, grow=True, names=True), Column("Table", "centre", small=True)]
        for cells, row in zip(rows, ranked, strict=True):
            cells += _next_game(subject, row.next)
    latest = subject.number == len(subject.division.published)
    parts = [
        *unsettled_notices(subject),
        Table(columns, rows),
        *clinch_notices(subject),
        *_close_places(subject, ranked),
    ]
    parts += [*penalty_notices(subject), *(playoff_parts(subject) if latest else [])]
    key = [*ranking_key(subject, ranked), *words.dispute_key(row.last for row in ranked)]
    return subject.listing(f"Standings {subject.stage}", parts, key)


def ranking_table(subject: Subject, ranked: Sequence[Standing]) -> tuple[list[Column], list[list[str | Cell]]]:
    """Return the columns and rows of rank, name, record and tiebreaks, for the caller to add to."""
    order = subject.event.settings.order
    shown = [name for name in dict.fromkeys((*order, "spread")) if any(map(_FIGURES[name], ranked))]
    columns = [Column("Rank", "right", bold=True), Column("Name", bold=True, grow=True, names=True)]
    columns += [Column("Won–lost", "centre", bold=True), *(Column(_HEADINGS[name], "right") for name in shown)]
    capped = any(plan.cap for plan in subject.plan)
    if capped:
        columns.append(Column("Without cap", "right", small=True))
    rows = []
    for row in ranked:
        cells: list[str | Cell] = [words.rank(row), name_cell(row.entrant), words.won_lost(row.wins, row.losses)]
        for name in shown:
            settled_it = row.decided_by == name and order != ("spread",)
            cells.append(Cell(_FIGURES[name](row), bold=settled_it, shaded=settled_it))
        if capped:
            cells.append(words.signed_score(row.true_spread))
        rows.append(cells)
    return columns, rows


def ranking_key(subject: Subject, ranked: Sequence[Standing]) -> list[str]:
    order = subject.event.settings.order
    criteria = ["wins", "fewer losses", *(_IN_KEY.get(name, labels.TIEBREAK_NAMES[name].lower()) for name in order)]
    if any(row.finish for row in ranked):
        criteria.insert(0, "the knockout")
    key = [f"Ranked by {', then '.join(criteria)}."]
    if set(order) - {"spread"} and any(row.decided_by in order for row in ranked):
        key.append("The tiebreak that settled a place is shaded.")
    if any(row.decided_by is None for row in ranked):
        key.append("A rank with = is shared.")
    return [*key, *words.cap_key(subject.plan)]


def unsettled_notices(subject: Subject) -> list[ListingPart]:
    """Return notices of results that are still out or disputed, so that nobody takes the ranks for certain."""
    unfinished = [each for each in subject.rounds if each.missing]
    out = [f"{guidance.tables_or_count(each.missing, 30)} in round {each.number}" for each in unfinished]
    disputes = [
        f"{_versus(subject, match)} in round {each.number}"
        for each in subject.rounds
        for match in each.matches
        if match.dispute is not None
    ]
    notices = {"No result yet from": out, "Disputed, and counted meanwhile:": disputes}
    return [Paragraph(f"{lead} {'; '.join(cases)}.", bold=True) for lead, cases in notices.items() if cases]


def clinch_notices(subject: Subject) -> list[ListingPart]:
    clinched = clinch_sentences(subject.event, subject.division.id, subject.number)
    return [Paragraph(" ".join(clinched), bold=True)] if clinched else []


def bracket_parts(subject: Subject) -> list[ListingPart]:
    stages = bracket_lines(subject.event, subject.division.id, subject.number)
    rows = [[title if index == 0 else "", tie] for title, ties in stages for index, tie in enumerate(ties)]
    columns = [Column("Stage", bold=True), Column("Tie", grow=True)]
    return [Heading("Knockout"), Table(columns, rows)] if rows else []


def playoff_parts(subject: Subject) -> list[ListingPart]:
    matches = subject.division.playoffs
    if not matches:
        return []
    parts: list[ListingPart] = [Heading("Play-offs" if len(matches) > 1 else "Play-off")]
    for match in matches:
        text = guidance.result_echo(subject.event, match)
        if not (match.result and match.result.scores):  # Without scores, the result does not name both players.
            text = f"{_versus(subject, match)}: {text[0].lower()}{text[1:]}"
        if match.dispute is not None:
            text += " The result is disputed."
        parts.append(Paragraph(text, bold=True))
    return [*parts, Paragraph("A play-off does not change the standings.")]


def _close_places(subject: Subject, ranked: Sequence[Standing]) -> list[ListingPart]:
    """Return the reasons for the places that the record and the spread do not explain."""
    reasons = places.place_reasons(ranked, subject.event.settings.order)
    close = filter(places.has_unseen_reason, ranked)
    told = " ".join(f"{row.entrant.name} ({ordinal(row.rank)}): {reasons[row.entrant.id]}." for row in close)
    return [Paragraph(told)] if told else []


def _versus(subject: Subject, match: Match) -> str:
    return " v ".join(map(subject.event.name, match.entrants))


def _last_result(line: ScorecardLine | None) -> str:
    if line is None:
        return ""
    played = f"{words.outcome_letter(line)} {words.scores(line.score, line.against)}"
    return labels.SHORT_NO_GAME_NAMES.get(line.kind, played) + words.dispute_mark(line)


def _next_game(subject: Subject, line: ScorecardLine | None) -> list[str | Cell]:
    if line is None:
        return ["", ""]
    if line.kind in labels.SHORT_NO_GAME_NAMES or not (line.match and line.opponent):
        return [labels.SHORT_NO_GAME_NAMES.get(line.kind, "Bye"), ""]
    earlier = f"round {line.round}" if line.round < subject.number else ""
    return [Cell(subject.event.name(line.opponent), earlier), str(line.match.table)]

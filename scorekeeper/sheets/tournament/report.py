"""A division's report: prizes, teams, standings, rulings, statistics and ratings."""

from collections.abc import Sequence

from scorekeeper.core.phrases import counted
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.rulings import ruling_parts
from scorekeeper.sheets.tournament.standings import (
    bracket_parts,
    clinch_notices,
    playoff_parts,
    ranking_key,
    ranking_table,
    unsettled_notices,
)
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.sheets.tournament.teams import TEAM_KEY, teams_table
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.reports.statistics import DivisionStatistics, PlayedGame, division_statistics
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.places import place_reasons
from scorekeeper.wording.tournament.prizes import division_awards, prize_title
from scorekeeper.wording.tournament.ratings import estimate_note


def report_listing(subject: Subject) -> Listing:
    """Return the report, which is called final only once every round has all its results."""
    division = subject.division
    figures = division_statistics(subject.event, division.id)
    summary = f"{words.field_size(division.entrants)}, {counted(figures.games, 'game')} played."
    if figures.average_score is not None:
        summary += f" The average score is {figures.average_score:.1f}."
    parts: list[ListingPart] = [Paragraph(summary)]
    if not division.finished:
        caution = f"Not final: {counted(len(division.plan), 'round')} planned. Prizes and ranks may still change."
        parts.append(Paragraph(caution, bold=True))
    ranked = [player.standing for player in figures.players]
    key = ranking_key(subject, ranked)
    parts += [*unsettled_notices(subject), *clinch_notices(subject), *_prizes(subject), *bracket_parts(subject)]
    if subject.has_teams:
        parts += [Heading("Teams"), teams_table(subject), Paragraph(TEAM_KEY)]
    parts += [Heading("Final standings" if division.finished else "Standings so far"), _standings(subject, ranked)]
    parts += [*playoff_parts(subject), *ruling_parts(subject), *_records(subject, figures)]
    parts += _statistics(subject, figures)
    title = "Final report" if division.finished else "Report"
    return subject.listing(f"{title} {subject.stage}", parts, key, sizes=(10, 9))


def _prizes(subject: Subject) -> list[ListingPart]:
    prizes = subject.division.prizes
    if not prizes:
        return []
    awards = division_awards(subject.event, subject.division.id)
    rows: list[list[str | Cell]] = [
        [
            Cell(each.title, "shared" if each.shared else ""),
            each.winner,
            Cell(each.detail, each.reason),
            words.money(each.value),
        ]
        for each in awards
    ]
    awarded = {prize for award in awards for prize in award.prizes}
    rows += [[prize_title(prize), "–", "Not awarded", ""] for prize in prizes if prize not in awarded]
    columns = [Column("Prize"), Column("Winner", bold=True, names=True), Column("For", grow=True, stacked=True)]
    if any(prize.value for prize in prizes):
        columns.append(Column("Value", "right"))
    return [Heading("Prizes"), Table(columns, [row[: len(columns)] for row in rows])]


def _standings(subject: Subject, ranked: Sequence[Standing]) -> Table:
    """Return the standings, with each player's team and the reason for their place."""
    columns, rows = ranking_table(subject, ranked)
    reasons = place_reasons(ranked, subject.event.settings.order)
    has_teams = subject.has_teams
    for cells, row in zip(rows, ranked, strict=True):
        cells[2:2] = [row.entrant.team] if has_teams else []
        cells.append(reasons[row.entrant.id])
    columns[2:2] = [Column("Team", small=True, names=True)] if has_teams else []
    return Table([*columns, Column("Why", small=True, grow=True)], rows)


def _records(subject: Subject, figures: DivisionStatistics) -> list[ListingPart]:
    name = subject.event.name

    def game_row(record: str, points: int, game: PlayedGame) -> list[str]:
        sides = (f"{name(each)} {words.score(score)}" for each, score in zip(game.entrants, game.scores, strict=True))
        return [record, words.score(points), ", ".join(sides), str(game.round)]

    rows = [game_row("Widest margin", game.margin, game) for game in figures.widest]
    rows += [game_row("Narrowest margin", game.margin, game) for game in figures.narrowest]
    rows += [game_row("Highest combined score", sum(game.scores), game) for game in figures.highest_combined]
    rows += [["High word", str(top.points), f"{top.word}, by {name(top.entrant)}", ""] for top in figures.high_words]
    columns = [Column("Record"), Column("Points", "right", bold=True), Column("Game", grow=True)]
    return [Heading("Records"), Table([*columns, Column("Round", "right")], rows)] if rows else []


def _statistics(subject: Subject, figures: DivisionStatistics) -> list[ListingPart]:
    """Return each player's figures, with old and new ratings if the event has estimates."""
    players = figures.players
    by_heading = {
        "Games": [str(player.standing.games) for player in players],
        "Average for": [_average(player.average_for) for player in players],
        "Average against": [_average(player.average_against) for player in players],
        "High game": ["–" if player.high_game is None else words.score(player.high_game) for player in players],
        "Firsts": [str(player.firsts) for player in players],
        "Seconds": [str(player.seconds) for player in players],
    }
    note = "Byes, forfeits and play-offs are left out. Firsts and seconds count games whose start is known."
    if any(player.bingos for player in players):
        by_heading["Bingos"] = [str(player.bingos) for player in players]
    has_estimates = any(player.new_rating is not None for player in players)
    if has_estimates:
        by_heading["Old rating"] = [str(player.standing.entrant.rating or "unrated") for player in players]
        by_heading["Estimated rating"] = [str(player.new_rating or "–") for player in players]
        changes = (player.rating_change for player in players)
        by_heading["Change"] = ["–" if change is None else words.signed_score(change) for change in changes]
        note += f" {estimate_note(subject.event.settings)}"
    columns = [Column("Name", bold=True, grow=True, names=True), *(Column(heading, "right") for heading in by_heading)]
    rows = list(zip((player.standing.entrant.name for player in players), *by_heading.values(), strict=True))
    return [Heading("Statistics and ratings" if has_estimates else "Statistics"), Table(columns, rows), Paragraph(note)]


def _average(mean: float | None) -> str:
    return "–" if mean is None else f"{mean:.1f}"

"""A division's report: prizes, standings, ratings and statistics."""

from scorekeeper.core.phrases import counted
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.standings import playoff_parts, ranking_key, ranking_table, unsettled_notices
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.reports.statistics import DivisionStatistics, PlayedGame, division_statistics
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.prizes import division_awards, prize_title


def report_listing(subject: Subject) -> Listing:
    """Return the report, which is called final only once every round has all its results."""
    division = subject.division
    figures = division_statistics(subject.event, division.id)
    summary = f"{counted(len(figures.players), 'player')}, {counted(figures.games, 'game')} played."
    if figures.average_score is not None:
        summary += f" The average score is {figures.average_score:.1f}."
    parts: list[ListingPart] = [Paragraph(summary)]
    if not division.finished:
        caution = f"Not final: {counted(len(division.plan), 'round')} planned. Prizes and ranks may still change."
        parts.append(Paragraph(caution, bold=True))
    standings, key = _standings(subject, figures)
    heading = Heading("Final standings" if division.finished else "Standings so far")
    parts += [*unsettled_notices(subject), *_prizes(subject), heading, standings, *playoff_parts(subject)]
    parts += [*_records(subject, figures), *_statistics(figures)]
    title = "Final report" if division.finished else "Report"
    return subject.listing(f"{title} {subject.stage}", parts, key, sizes=(10, 9))


def _prizes(subject: Subject) -> list[ListingPart]:
    prizes = subject.division.prizes
    if not prizes:
        return []
    awards = division_awards(subject.event, subject.division.id)
    rows: list[list[str | Cell]] = [
        [Cell(each.title, "shared" if each.shared else ""), each.winner, each.detail, words.money(each.value)]
        for each in awards
    ]
    awarded = {prize for award in awards for prize in award.prizes}
    rows += [[prize_title(prize), "–", "Not awarded", ""] for prize in prizes if prize not in awarded]
    columns = [Column("Prize"), Column("Winner", bold=True), Column("For", grow=True)]
    if any(prize.value for prize in prizes):
        columns.append(Column("Value", "right"))
    return [Heading("Prizes"), Table(columns, [row[: len(columns)] for row in rows])]


def _standings(subject: Subject, figures: DivisionStatistics) -> tuple[Table, list[str]]:
    """Return the standings with old and new ratings, and their key."""
    ranked = [player.standing for player in figures.players]
    columns, rows = ranking_table(subject, ranked)
    key = ranking_key(subject, ranked)
    if any(player.new_rating is not None for player in figures.players):
        columns += [Column(heading, "right") for heading in ("Old rating", "Estimated rating", "Change")]
        key.append("New ratings are estimates by NASPA’s formula, and are not official.")
        for cells, row, player in zip(rows, ranked, figures.players, strict=True):
            if player.rating_change is None:
                cells += ["unrated", "–", "–"]
            else:
                cells += [str(row.entrant.rating), str(player.new_rating), words.signed_score(player.rating_change)]
    return Table(columns, rows), key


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


def _statistics(figures: DivisionStatistics) -> list[ListingPart]:
    headings = ["Games", "Average for", "Average against", "High game", "Firsts", "Seconds"]
    if any(player.bingos for player in figures.players):
        headings.append("Bingos")
    columns = [Column("Name", bold=True, grow=True), *(Column(heading, "right") for heading in headings)]
    rows = []
    for player in figures.players:
        averages = ["–" if mean is None else f"{mean:.1f}" for mean in (player.average_for, player.average_against)]
        high_game = "–" if player.high_game is None else words.score(player.high_game)
        counts = map(str, (player.firsts, player.seconds, player.bingos))
        rows.append([player.standing.entrant.name, str(player.standing.games), *averages, high_game, *counts])
    note = "Byes, forfeits and play-offs are left out. Firsts and seconds count games whose start is known."
    return [Heading("Statistics"), Table(columns, [row[: len(columns)] for row in rows]), Paragraph(note)]

"""A division's report: prizes, standings, ratings and statistics."""

from scorekeeper.core.phrases import counted
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.standings import playoffs, ranking, ranking_key, unsettled
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.reports.statistics import DivisionStatistics, division_statistics
from scorekeeper.wording.tournament import printouts as say
from scorekeeper.wording.tournament.prizes import division_awards, prize_title

_NAME = Column("Name", bold=True, grow=True)


def report(subject: Subject) -> Listing:
    """It is called final only once every round has all its results."""
    final, figures = subject.division.finished, division_statistics(subject.event, subject.division.id)
    summary = f"{counted(len(figures.players), 'player')}, {counted(figures.games, 'game')} played."
    summary += f" The average score is {figures.average_score:.1f}." if figures.average_score is not None else ""
    caution = f"Not final: {counted(len(subject.division.plan), 'round')} planned. Prizes and ranks may still change."
    table, key = _standings(subject, figures)
    parts = [
        Paragraph(summary),
        *([] if final else [Paragraph(caution, bold=True)]),
        *unsettled(subject),
        *_prizes(subject),
        Heading("Final standings" if final else "Standings so far"),
        table,
        *playoffs(subject),
        *_records(subject, figures),
        *_players(figures),
    ]
    return subject.listing(f"{'Final report' if final else 'Report'} {subject.stage}", parts, key, sizes=(10, 9))


def _prizes(subject: Subject) -> list[ListingPart]:
    prizes, won = subject.division.prizes, division_awards(subject.event, subject.division.id)
    if not prizes:
        return []
    valued = any(prize.value for prize in prizes)
    columns = [Column("Prize"), Column("Winner", bold=True), Column("For", grow=True)]
    rows: list[list[str | Cell]] = [
        [Cell(each.title, "shared" * each.shared), each.entrant.name, each.detail, *[say.money(each.value)] * valued]
        for each in won
    ]
    given = {prize for each in won for prize in each.prizes}
    rows += [[prize_title(prize), "–", "Not awarded", *[""] * valued] for prize in prizes if prize not in given]
    return [Heading("Prizes"), Table(columns + [Column("Value", "right")] * valued, rows)]


def _standings(subject: Subject, figures: DivisionStatistics) -> tuple[Table, list[str]]:
    """The standings with old and new ratings, and their key."""
    ranked = [each.standing for each in figures.players]
    (columns, rows), key = ranking(subject, ranked), ranking_key(subject, ranked)
    if any(each.new_rating is not None for each in figures.players):
        columns += [Column(heading, "right") for heading in ("Old rating", "Estimated rating", "Change")]
        key.append("New ratings are estimates by NASPA’s formula, and are not official.")
        for cells, each in zip(rows, figures.players, strict=True):
            old, change = each.standing.entrant.rating, each.rating_change
            cells += ["unrated", "–", "–"] if change is None else [str(old), str(each.new_rating), say.signed(change)]
    return Table(columns, rows), key


def _records(subject: Subject, figures: DivisionStatistics) -> list[ListingPart]:
    rows = []
    for title, games, sign in (
        ("Widest margin", figures.widest, -1),
        ("Narrowest margin", figures.narrowest, -1),
        ("Highest combined score", figures.highest_combined, 1),
    ):
        for game in games:
            sides = zip(map(subject.event.name, game.entrants), map(say.score, game.scores), strict=True)
            points = say.score(sum(game.scores) if sign > 0 else abs(game.scores[0] - game.scores[1]))
            rows.append([title, points, ", ".join(map(" ".join, sides)), str(game.round)])
    for high in figures.high_words:
        rows.append(["High word", str(high.points), f"{high.word}, by {subject.event.name(high.entrant)}", ""])
    columns = [Column("Record"), Column("Points", "right", bold=True), Column("Game", grow=True)]
    return [Heading("Records"), Table([*columns, Column("Round", "right")], rows)] if rows else []


def _players(figures: DivisionStatistics) -> list[ListingPart]:
    bingos = any(each.bingos for each in figures.players)
    headings = ["Games", "Average for", "Average against", "High game", "Firsts", "Seconds", *["Bingos"] * bingos]
    rows = []
    for each in figures.players:
        averages = ["–" if mean is None else f"{mean:.1f}" for mean in (each.average_for, each.average_against)]
        high = "–" if each.high_game is None else say.score(each.high_game)
        counts = map(str, [each.firsts, each.seconds, *[each.bingos] * bingos])
        rows.append([each.standing.entrant.name, str(each.standing.games), *averages, high, *counts])
    return [
        Heading("Statistics"),
        Table([_NAME, *(Column(heading, "right") for heading in headings)], rows),
        Paragraph("Byes, forfeits and play-offs are left out. Firsts and seconds count games whose start is known."),
    ]

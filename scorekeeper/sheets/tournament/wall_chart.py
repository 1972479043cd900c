"""Players against rounds. Rounds that do not fit across a page go on to further pages, with the names again."""

from dataclasses import replace
from math import ceil

from reportlab.lib.units import mm

from scorekeeper.core.priority import let_others_run
from scorekeeper.sheets.layout.listing import Listing
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.rulings import penalty_notices
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.reports import scorecards, standings
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.labels import SHORT_NO_GAME_NAMES

_MOST_ROUNDS_ACROSS = 8
_ROUND_WIDTH = 13 * mm
_KEY = "W won, L lost, T tied, v still to play; then the opponent’s number, and the player’s own score first."
_MARKS = "* The player started. Wins are shaded."


def spans_begun(subject: Subject) -> list[range]:
    """Return the numbers of the rounds on each chart, as far as the chart of the subject's round."""
    planned = max(1, len(subject.division.plan))
    across = ceil(planned / ceil(planned / _MOST_ROUNDS_ACROSS))
    firsts = range(1, max(1, subject.number) + 1, across)
    return [range(first, min(planned + 1, first + across)) for first in firsts]


def wall_chart_listing(subject: Subject, numbers: range) -> Listing:
    """Return the chart of some rounds. Players are in roster order, to find an opponent by."""
    division = subject.division
    until = min(numbers[-1], subject.number)
    cards = scorecards.division_scorecards(subject.event, division.id, until)
    lines = {(entrant, line.round): line for entrant, card in cards.items() for line in card if line.round in numbers}
    columns = [Column("No.", "right", bold=True), Column("Name", bold=True, grow=True, names=True)]
    columns += [Column(f"Round {number}", "centre", least=_ROUND_WIDTH) for number in numbers]
    columns += [Column("Won–lost\nSpread", "centre", bold=True), Column("Rank", "centre", bold=True)]
    rows: list[list[str | Cell]] = []
    for row in sorted(standings.division_standings(subject.event, division.id, until), key=lambda row: row.number):
        let_others_run()
        squares = [_square(subject, lines.get((row.entrant.id, number))) for number in numbers]
        record = Cell(words.won_lost(row.wins, row.losses), words.signed_score(row.spread))
        totals: list[str | Cell] = [record, words.rank(row)] if until else [Cell(" ", " "), ""]
        rows.append([str(row.number), name_cell(row.entrant), *squares, *totals])
    so_far = replace(subject, number=until)
    key = [_KEY, _MARKS, f"Records and ranks are those {so_far.stage}."] if until else [_KEY, _MARKS]
    key += words.cap_key(so_far.plan) + words.dispute_key(lines.values())
    is_one_of_several = len(numbers) < len(division.plan)
    span = f"of {words.rounds_named(numbers[0], numbers[-1])}" if is_one_of_several else subject.stage
    parts = [Table(columns, rows, ruled=True), *penalty_notices(so_far)]
    return subject.listing(f"Wall chart {span}", parts, key, sizes=(12, 11, 10, 9, 8))


def _square(subject: Subject, line: scorecards.ScorecardLine | None) -> Cell:
    if line is None:
        return Cell("")
    won = line.record.wins == 1
    mark = words.dispute_mark(line)
    if line.kind in SHORT_NO_GAME_NAMES:
        word = "W forfeit" if line.kind == "walkover" else SHORT_NO_GAME_NAMES[line.kind]
        return Cell(word + mark, "" if line.kind == "out" else words.signed_score(line.margin), bold=won, shaded=won)
    if line.opponent is None:
        return Cell("Bye")
    opponent = subject.roster_number(line.opponent) + ("*" if line.started else "") + mark
    if line.kind == "unplayed":
        return Cell(f"v {opponent}", " ")
    scores = words.scores(line.score, line.against)
    return Cell(f"{words.outcome_letter(line)} {opponent}", scores, bold=won, shaded=won)

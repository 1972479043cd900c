"""Players against rounds. Rounds that do not fit across a page go on to further pages, with the names again."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from reportlab.lib.units import mm

from scorekeeper.sheets.layout.listing import Listing
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.wording.tournament import printouts as say

_ACROSS = 8
_ROUND = 13 * mm
_KEY = (
    "W won, L lost, T tied, v still to play; then the opponent’s number, and the player’s own score first. "
    "* The player started. Wins are shaded."
)


def wall_chart(subject: Subject) -> Iterator[Listing]:
    """In order of number, so that an opponent is easy to find. A page of rounds that are all to come is left out."""
    event, division = subject.event, subject.division
    cards = division_scorecards(event, division.id, subject.number)
    lines = {(entrant, line.round): line for entrant, card in cards.items() for line in card}
    planned = max(1, len(division.plan))
    across = ceil(planned / ceil(planned / _ACROSS))
    for first in range(1, max(1, subject.number) + 1, across):
        numbers = range(first, min(planned, first + across - 1) + 1)
        until = min(numbers[-1], subject.number)
        columns = [
            Column("No.", "right", bold=True),
            Column("Name", bold=True, grow=True),
            *(Column(f"Round {number}", "centre", least=_ROUND) for number in numbers),
            Column("Won–lost\nSpread", "centre", bold=True),
            Column("Rank", "centre", bold=True),
        ]
        rows: list[list[str | Cell]] = []
        for row in sorted(division_standings(event, division.id, until), key=lambda row: row.number):
            squares = [_square(subject, lines.get((row.entrant.id, number))) for number in numbers]
            record = Cell(say.won_lost(row.wins, row.losses), say.signed(row.spread))
            totals: list[str | Cell] = [record, say.rank(row)] if until else [Cell(" ", " "), ""]
            rows.append([str(row.number), say.player(row.entrant), *squares, *totals])
        so_far = replace(subject, number=until)
        key = [_KEY, *([f"Records and ranks are those {so_far.stage}."] if until else [])]
        key += say.cap_key(so_far) + say.dispute_key(line for line in lines.values() if line.round in numbers)
        span = f"of {say.rounds_named(first, numbers[-1])}" if across < planned else subject.stage
        table = Table(columns, rows, ruled=True)
        yield subject.listing(f"Wall chart {span}", [table], key, sizes=(12, 11, 10, 9, 8))


def _square(subject: Subject, line: ScorecardLine | None) -> Cell:
    if line is None:
        return Cell("")
    won, mark = line.record.wins == 1, say.disputed(line)
    if line.kind in say.NO_GAME:
        word = "W forfeit" if line.kind == "walkover" else say.NO_GAME[line.kind]
        return Cell(word + mark, say.signed(line.margin), won, won)
    if line.opponent is None:
        return Cell("Bye")
    opponent = subject.number_of(line.opponent) + "*" * bool(line.started) + mark
    if line.kind == "unplayed":
        return Cell(f"v {opponent}", " ")
    return Cell(f"{say.outcome(line)} {opponent}", say.scores(line.score, line.against), won, won)

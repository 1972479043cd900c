"""The recount report: one page, with the result both ways, every mistake, the turns, the board and lines to sign."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.core.phrases import shortened
from scorekeeper.game.desk.findings import Findings
from scorekeeper.game.game import GameDetails
from scorekeeper.game.setup import Setup
from scorekeeper.sheets.desk.turns_and_board import turns_and_board
from scorekeeper.sheets.game.score_sheet import occasion_of
from scorekeeper.sheets.layout import pen
from scorekeeper.sheets.layout.blocks import height_of, masthead, signature_lines, stack_height, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf
from scorekeeper.sheets.layout.table import Cell, Column, Table, TableBlock, lay_out_table
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.wording import desk as words
from scorekeeper.wording.dates import time_with_zone
from scorekeeper.wording.game.handicaps import points_given, result_without
from scorekeeper.wording.game.results import explanation, tally_lines
from scorekeeper.wording.game.rules import rules_title

_GAP = 3.5 * mm
_NOTES_PRINTED = 4
_FINDING_SIZE = 9
_LONGEST_NAME = 60  # In a row of findings. The heading and the signatures have each name in full.


@dataclass(frozen=True)
class RecountReport:
    """What a report says. `setup` has the rules as the table played by them, and `notes` any warnings."""

    findings: Findings
    setup: Setup
    details: GameDetails
    game_id: str
    notes: Sequence[str] = ()


def recount_report(report: RecountReport, *, printed: datetime, paper: str = "a4") -> bytes:
    title = "Recount: " + " v ".join(seat.name for seat in report.findings.game.setup.seats)
    frame = PageFrame(title, (f"Game {report.game_id}", f"Printed {time_with_zone(printed)}"))
    return build_pdf((_printout(each, frame) for each in [report]), title=title, paper=paper, printed=printed)


def _printout(report: RecountReport, frame: PageFrame) -> Printout:
    """Lay the report out. To keep to one page the turns go first, then the board, and then the last findings."""
    findings = report.findings
    heading = list(_heading(report))
    captions = [*(f"Signature: {shortened(seat.name, 100)}" for seat in findings.game.setup.seats), "Director"]
    signatures = signature_lines(captions, left=0, gutter=5 * mm)
    room = frame.first_room - stack_height(heading) - height_of(signatures) - 2 * _GAP
    could_fit = max(int(room / _FINDING_SIZE), 0)  # A row is taller than its type.
    most = min(max(len(findings.mistakes), len(findings.differences)), could_fit)
    while stack_height(tables := list(_tables(findings, most))) > room and most:
        most -= 1
    blocks = [*heading, *tables]
    room -= stack_height(tables)
    if band := turns_and_board(findings, room - _GAP):
        blocks.append(with_gap(_GAP, band))
        room -= _GAP + height_of(band)
    return Printout(frame, [*blocks, with_gap(max(room, 0) + _GAP - 1, signatures)])


def _heading(report: RecountReport) -> Iterator[Flowable]:
    findings = report.findings
    game = findings.game
    yield from masthead("Recount report", occasion_of(report.details), pen.ACCENT)
    about = join_with_dots(to_markup(each) for each in (report.details.event or "", rules_title(report.setup)))
    yield with_gap(0.8 * mm, text_block(about, text_style(9, colour=pen.SOFT)))
    yield with_gap(2 * mm, fitted_text(to_markup(words.verdict(findings)), pen.WIDTH, (22, 18, 15, 12)))
    yield with_gap(2 * mm, TableBlock(lay_out_table(_result_table(findings), 10.5, 1.1 * mm)))
    if game.setup.has_handicaps:
        both_ways = shortened(f"{points_given(game.setup)} {result_without(game)}", 1_200)
        yield with_gap(1.5 * mm, text_block(f"<b>{to_markup(both_ways)}</b>", text_style(8.5)))
    sentences = [f"{game.setup.name(0)} started.", *explanation(game), words.guess_note(findings)]
    text = shortened(" ".join([*sentences, *report.notes[:_NOTES_PRINTED]]), 1_200)
    yield with_gap(1.5 * mm, text_block(to_markup(text), text_style(8.5)))


def _result_table(findings: Findings) -> Table:
    game = findings.game
    columns = [Column("Player", grow=True), Column("Ending", small=True, grow=True)]
    columns += [Column(words.paper_title(result), "right") for result in findings.on_paper]
    rows: list[list[str | Cell]] = []
    for seat, score in enumerate(game.scores):
        ending = ", ".join(f"{what} {points:+}" if points else what for what, points in tally_lines(game, seat))
        written = [Cell(str(each.scores[seat]), shaded=each.scores[seat] != score) for each in findings.on_paper]
        name = Cell(shortened(game.setup.name(seat), 100), bold=seat in game.winners)
        rows.append([name, ending, *written, Cell(str(score), bold=True)])
    return Table([*columns, Column("Right", "right")], rows)


def _tables(findings: Findings, most: int) -> Iterator[Flowable]:
    """Yield the mistakes, and the differences between the sheets, with at most so many rows of each."""
    yield from _table(words.mistake_rows(findings), most, "Mistake", ("Written", "Right"), words.NO_MISTAKES)
    if findings.has_both_sheets:
        differences = words.difference_rows(findings)
        yield from _table(differences, most, "Where the sheets differ", words.SHEET_TITLES, words.NO_DIFFERENCES)


def _table(
    rows: Sequence[words.FindingRow], most: int, heading: str, figures: Sequence[str], if_none: str
) -> Iterator[Flowable]:
    if rows[:most]:
        columns = [Column("Player"), Column("Turn", "right"), Column(heading, grow=True)]
        cells: list[list[str | Cell]] = [
            [shortened(row.player, _LONGEST_NAME), row.turn, Cell(row.what, row.detail), row.one, row.other]
            for row in rows[:most]
        ]
        table = Table([*columns, *(Column(each, "right", bold=each == "Right") for each in figures)], cells)
        yield with_gap(_GAP, TableBlock(lay_out_table(table, _FINDING_SIZE, 0.8 * mm)))
    if len(rows) > most or not rows:
        more = f"{heading}: {len(rows) - most} more are on the recount's page at the desk."
        yield with_gap(2 * mm, text_block(to_markup(more if rows else if_none), text_style(9)))

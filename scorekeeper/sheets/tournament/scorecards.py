"""A card for each player, as many to a page as fit whole. Rounds to come are left empty, for a pencil."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.layout.blocks import Figure, masthead, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout
from scorekeeper.sheets.layout.fonts import REGULAR
from scorekeeper.sheets.layout.pen import INK, SOFT, WIDTH
from scorekeeper.sheets.layout.table import Cell, Column, Table, TableBlock, lay_out_table
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, running_records
from scorekeeper.wording.tournament import printouts as say

_SETTINGS = ((10, 3.4), (10, 2), (9, 1))  # Type and padding: a card takes the first that keeps it to a page.
_MARGIN = 4 * mm  # On each side of a cutting line.
_COLUMNS = (
    Column("Round", "centre", bold=True),
    Column("Table", "centre"),
    Column("Opponent", grow=True),
    Column("1st/2nd", "centre", least=11 * mm),
    Column("Result", "centre", bold=True),
    Column("For", "right", least=11 * mm),
    Column("Against", "right"),
    Column("Spread", "right"),
    Column("Won–lost", "centre", bold=True, least=16 * mm),
    Column("Total spread", "right", bold=True, least=19 * mm),
)
_WENT = {True: "1st", False: "2nd", None: ""}


def scorecard_pages(subject: Subject) -> Printout:
    event, division = subject.event, subject.division
    frame = PageFrame(f"{event.settings.name} · {subject.label}: Scorecards", subject.foot, INK, headed=False)
    cards = division_scorecards(event, division.id, subject.number)
    blocks = []
    for entrant in division.entrants:
        card = cards[entrant.id]
        table, caption = Table(_COLUMNS, _rows(subject, card), ruled=True), _caption(subject, entrant, card)
        for size, padding in _SETTINGS:
            block = TableBlock(lay_out_table(table, size, padding), caption, frame.first_room)
            if block.height <= frame.first_room:
                break
        blocks.append(with_gap(_MARGIN, block))
    return Printout(frame, blocks)


def _caption(subject: Subject, entrant: Entrant, card: Sequence[ScorecardLine]) -> list[Flowable]:
    facts = [
        f"No. {subject.number_of(entrant.id)}",
        f"Rated {entrant.rating}" if entrant.rating else "Unrated",
        entrant.prize_class and f"Class {entrant.prize_class}",
        entrant.team,
        say.player(entrant).note.capitalize() if subject.number else "",
        " ".join([*say.cap_key(subject), *say.dispute_key(card)]),
    ]
    return [
        Figure(WIDTH, _MARGIN, lambda pen: pen.cutting_line(_MARGIN, WIDTH)),
        *masthead(subject.event.settings.name, (subject.label, f"Scorecard {subject.stage}")),
        with_gap(1.2 * mm, fitted_text(to_markup(entrant.name), WIDTH, (16, 13, 11))),
        text_block(join_with_dots(map(to_markup, facts)), text_style(8.5, REGULAR, SOFT)),
    ]


def _rows(subject: Subject, card: Sequence[ScorecardLine]) -> list[list[str | Cell]]:
    filled: dict[int, list[str | Cell]] = {}
    for line, so_far in zip(card, running_records(card), strict=True):
        match, cells = line.match, list[str | Cell]()
        opponent = subject.entrant(line.opponent) if line.opponent else None
        if line.kind in say.NO_GAME or not (match and opponent):
            named = Cell(say.NO_GAME.get(line.kind, "Bye"), f"v {opponent.name}" if opponent else "")
            result = "W" if line.record.wins else "L" if line.record.losses else ""
            cells += ["", named, "", result + say.disputed(line), "", ""]
        else:
            cells += [str(match.table), Cell(opponent.name, f"No. {subject.number_of(opponent.id)}")]
            cells.append(_WENT[line.started])
        if line.kind == "game":
            cells += [say.outcome(line) + say.disputed(line), say.score(line.score), say.score(line.against)]
        if line.kind != "unplayed":
            spread = Cell(say.signed(line.record.spread), "capped" * (line.record.spread != line.margin))
            cells += [spread, say.won_lost(so_far.wins, so_far.losses), say.signed(so_far.spread)]
        filled[line.round] = cells
    rows = [[str(number), *filled.get(number, [])] for number in range(1, len(subject.division.plan) + 1)]
    return [[*row, *[""] * (len(_COLUMNS) - len(row))] for row in rows]

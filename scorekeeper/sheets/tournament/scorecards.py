"""A card for each player, as many to a page as fit whole. Rounds to come are left empty, for a pencil."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.sheets.layout.blocks import Figure, grid, masthead, stack_height, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout
from scorekeeper.sheets.layout.fonts import REGULAR
from scorekeeper.sheets.layout.pen import INK, SOFT, WIDTH
from scorekeeper.sheets.layout.table import Cell, Column, Table, TableBlock, lay_out_table
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, running_records
from scorekeeper.wording.tournament import results as words
from scorekeeper.wording.tournament.labels import SHORT_NO_GAME_NAMES
from scorekeeper.wording.tournament.rulings import ruling_sentence

_SIZES_AND_PADDINGS = ((10, 3.4), (10, 2), (9, 1))  # A card takes the first that keeps it to a page.
_MARGIN = 4 * mm  # On each side of a cutting line.
_COLUMNS = (
    Column("Round", "centre", bold=True),
    Column("Table", "centre"),
    Column("Opponent", grow=True, names=True),
    Column("1st/2nd", "centre", least=11 * mm),
    Column("Result", "centre", bold=True),
    Column("For", "right", least=11 * mm),
    Column("Against", "right"),
    Column("Spread", "right"),
    Column("Won–lost", "centre", bold=True, least=16 * mm),
    Column("Total spread", "right", bold=True, least=19 * mm),
)


def scorecard_pages(subject: Subject, on_progress: OnProgress) -> Printout:
    frame = PageFrame(f"{subject.event.settings.name} · {subject.label}: Scorecards", subject.foot, INK, headed=False)
    cards = division_scorecards(subject.event, subject.division.id, subject.number)
    blocks: list[Flowable] = []
    all_rulings = subject.rulings
    for entrant in with_progress(subject.division.entrants, on_progress, every=5):
        table = Table(_COLUMNS, _rows(subject, cards[entrant.id]), ruled=True)
        caption = _caption(subject, entrant, cards[entrant.id])
        rulings = [
            with_gap(1 * mm, text_block(to_markup(ruling_sentence(subject.event, ruling)), text_style(9)))
            for ruling in all_rulings
            if entrant.id in ruling.entrants
        ]
        for size, padding in _SIZES_AND_PADDINGS:
            card = [TableBlock(lay_out_table(table, size, padding), caption, frame.first_room), *rulings]
            if fits_a_page := stack_height(card) <= frame.first_room:
                break
        if rulings and fits_a_page:
            card = [grid([[card]], [WIDTH])]
        blocks += [with_gap(_MARGIN, card[0]), *card[1:]]
    return Printout(frame, blocks)


def _caption(subject: Subject, entrant: Entrant, card: Sequence[ScorecardLine]) -> list[Flowable]:
    rating = f"Rated {entrant.rating}" if entrant.rating else "Unrated"
    prize_class = entrant.prize_class and f"Class {entrant.prize_class}"
    status = name_cell(entrant).note.capitalize() if subject.number else ""
    key = " ".join([*words.cap_key(subject.plan), *words.dispute_key(card)])
    facts = [f"No. {subject.roster_number(entrant.id)}", rating, prize_class, entrant.team, status, key]
    return [
        Figure(WIDTH, _MARGIN, lambda pen: pen.cutting_line(_MARGIN, WIDTH)),
        *masthead(subject.event.settings.name, (subject.label, f"Scorecard {subject.stage}")),
        with_gap(1.2 * mm, fitted_text(to_markup(entrant.name), WIDTH, (16, 13, 11))),
        text_block(join_with_dots(map(to_markup, facts)), text_style(8.5, REGULAR, SOFT)),
    ]


def _rows(subject: Subject, card: Sequence[ScorecardLine]) -> list[list[str | Cell]]:
    """Return a row for every round of the plan, filled in as far as is known."""
    rows: list[list[str | Cell]] = [[str(number)] for number in range(1, len(subject.division.plan) + 1)]
    for line, so_far in zip(card, running_records(card), strict=True):
        row = rows[line.round - 1]
        row += _game_cells(subject, line)
        if line.kind != "unplayed":
            row += [_spread_cell(line), words.won_lost(so_far.wins, so_far.losses), words.signed_score(so_far.spread)]
    return [[*row, *[""] * (len(_COLUMNS) - len(row))] for row in rows]


def _spread_cell(line: ScorecardLine) -> Cell:
    notes = ["capped"] if line.game_spread != line.margin else []
    if line.penalty:
        notes.append(f"{words.signed_score(line.penalty)} penalty")
    return Cell(words.signed_score(line.game_spread), ", ".join(notes))


def _game_cells(subject: Subject, line: ScorecardLine) -> list[str | Cell]:
    """Return the cells from Table to Against. A game that is still to be played has only the first three."""
    opponent = subject.event.entrant(line.opponent) if line.opponent else None
    if line.kind in SHORT_NO_GAME_NAMES or not (line.match and opponent):
        reason = Cell(SHORT_NO_GAME_NAMES.get(line.kind, "Bye"), f"v {opponent.name}" if opponent else "")
        result = words.outcome_letter(line) if line.record.wins or line.record.losses else ""
        return ["", reason, "", result + words.dispute_mark(line), "", ""]
    named = Cell(opponent.name, f"No. {subject.roster_number(opponent.id)}")
    cells: list[str | Cell] = [str(line.match.table), named, {True: "1st", False: "2nd", None: ""}[line.started]]
    if line.kind == "game":
        result = words.outcome_letter(line) + words.dispute_mark(line)
        cells += [result, words.score(line.score), words.score(line.against)]
    return cells

"""The lower part of a recount report: every turn with its right score, beside the final board."""

from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.core.phrases import shortened
from scorekeeper.game.desk.findings import Findings
from scorekeeper.sheets.game.board_figure import BOARD_MARGIN, SMALLEST_SQUARE, board_figure
from scorekeeper.sheets.layout.blocks import Figure, grid
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import FAINT, INK, SOFT, WIDTH, Pen
from scorekeeper.wording.desk import turn_label

_GUTTER = 4 * mm
_USUAL_SIDE = 80 * mm
_NUMBERS = 5.5 * mm  # The width of the turns' numbers, and then of a score or a total.
_FIGURE = 7 * mm
_NARROWEST_COLUMN = 38 * mm
_LOWEST_ROW, _HIGHEST_ROW = 3.3 * mm, 5.4 * mm


def turns_and_board(findings: Findings, room: float) -> Flowable | None:
    """Return as much as fits in this height: the turns beside the board, or else the board alone, or nothing."""
    game = findings.game
    layout = game.setup.rules.board
    seats = len(game.setup.seats)
    smallest = BOARD_MARGIN + layout.size * SMALLEST_SQUARE
    if room < smallest:
        return None
    side = min(room, max(_USUAL_SIDE, smallest))
    board = board_figure(layout, game.state.board, side)
    width = WIDTH - side - _GUTTER
    rows = ceil(len(findings.turns) / seats) + 1
    if rows * _LOWEST_ROW > room or (width - _NUMBERS) / seats < _NARROWEST_COLUMN:
        return grid([[None, board, None]], [(WIDTH - side) / 2, side, (WIDTH - side) / 2])
    turns = _turns(findings, width, rows, min(room / rows, _HIGHEST_ROW))
    return grid([[turns, None, board]], [width, _GUTTER, side])


def _turns(findings: Findings, width: float, rows: int, row_height: float) -> Figure:
    """Return a column of turns for each seat. A turn with a mistake is shaded, and in bold."""
    setup = findings.game.setup
    column = (width - _NUMBERS) / len(setup.seats)
    height = rows * row_height
    marked = findings.turns_with_mistakes

    def paint(pen: Pen) -> None:
        for index, (turn, total) in enumerate(zip(findings.turns, findings.totals, strict=True)):
            line, seat = divmod(index, len(setup.seats))
            left, bottom = _NUMBERS + seat * column, height - (line + 2) * row_height
            right, middle = left + column - 1.5 * mm, bottom + row_height / 2
            if index in marked:
                pen.box(left, bottom, column, row_height, fill=FAINT)
            font = BOLD if index in marked else REGULAR
            label = turn_label(turn) + (f" {turn.extra:+}" if turn.extra else "")
            pen.write(left + 1 * mm, middle, label, font, within=column - 2 * _FIGURE - 2 * mm)
            pen.write(right - _FIGURE, middle, str(turn.points), font, align="right", within=_FIGURE - 1 * mm)
            pen.write(right, middle, str(total), font, colour=SOFT, align="right", within=_FIGURE - 1 * mm)
            if seat == 0:
                pen.write(_NUMBERS - 1.5 * mm, middle, str(line + 1), colour=SOFT, align="right")
                pen.rule(0, bottom, width, bottom, FAINT)
        for seat, each in enumerate(setup.seats):
            left = _NUMBERS + seat * column
            name = shortened(each.name, 36)
            pen.write(left + 1 * mm, height - row_height / 2, name, BOLD, within=column - 2.5 * mm)
            pen.rule(left, 0, left, height)
        pen.rule(0, height - row_height, width, height - row_height, INK, 0.6)

    return Figure(width, height, paint)

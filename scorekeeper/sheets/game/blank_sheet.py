"""An empty score sheet, for a pencil."""

from collections.abc import Iterator

from reportlab.lib.units import mm

from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.sheets.game.board_figure import board_figure
from scorekeeper.sheets.game.tile_tracker import tile_tracker
from scorekeeper.sheets.layout.blocks import Figure, height_of, paint_write_in_lines, signature_lines, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import Pen
from scorekeeper.sheets.layout.theme import ACCENT, HEIGHT, INK, SOFT, TINT, WHITE, WIDTH

_ROWS, _ROW = 22, 7.5 * mm
_ENDING = ("Subtotal", "− Unplayed", "+ Tiles gained", "− Overtime", "Final score")
_ENDING_ROW = 5.6 * mm
_NAME, _LABELS = 8 * mm, 4.2 * mm
_NUMBERS, _GUTTER, _PAD, _GAP = 5 * mm, 2 * mm, 1.3 * mm, 2 * mm


def blank_sheet(*, seats: int, tile_set: TileSet, board: BoardLayout | None = None, paper: str = "a4") -> bytes:
    """One page for two to four seats; with `board`, a second that holds its grid."""
    if not 2 <= seats <= 4:
        raise ValueError(f"A sheet is for two to four seats, not {seats}.")
    return build_pdf(_printouts(seats, tile_set, board), title="Score sheet", paper=paper)


def _printouts(seats: int, tile_set: TileSet, board: BoardLayout | None) -> Iterator[Printout]:
    top, table = Figure(WIDTH, 6.5 * mm, _paint_title), _table(seats)
    result = Figure(WIDTH, 7 * mm, lambda pen: paint_write_in_lines(pen, _NUMBERS, [("Winner", 4), ("Spread", 1)]))
    signing = signature_lines(["Signature"] * seats, left=_NUMBERS, gutter=_GUTTER)
    tiles = tile_tracker(tile_set, HEIGHT - sum(map(height_of, (top, table, result, signing))) - 2 * _GAP)
    blocks = [top, with_gap(_GAP, table), with_gap(_GAP, tiles), result, signing]
    if board:
        blocks.append(board_figure(board, {}, WIDTH))
    yield Printout(PageFrame("The board" if board else "Score sheet"), blocks)


def _paint_title(pen: Pen) -> None:
    pen.write(0, 2.2 * mm, "Score sheet", BOLD, 15, colour=ACCENT)
    paint_write_in_lines(pen, 34 * mm, [("Event", 4.5), ("Date", 2.5), ("Round", 1), ("Table", 1)])


def _table(seats: int) -> Figure:
    width = (WIDTH - _NUMBERS + _GUTTER) / seats - _GUTTER
    ending = len(_ENDING) * _ENDING_ROW
    top = ending + _ROWS * _ROW

    def paint(pen: Pen) -> None:
        for row in range(_ROWS):
            pen.write(_NUMBERS - 1.5 * mm, top - (row + 0.5) * _ROW, str(row + 1), colour=SOFT, align="right")
        for seat in range(seats):
            pen.saveState()
            pen.translate(_NUMBERS + seat * (width + _GUTTER), 0)
            _paint_seat(pen, width, ending, top, wide=seats == 2)
            pen.restoreState()

    return Figure(WIDTH, top + _LABELS + _NAME, paint)


def _paint_seat(pen: Pen, width: float, ending: float, top: float, *, wide: bool) -> None:
    figures = (14 if wide else 10) * mm
    total, score = width - figures, width - 2 * figures + (0 if wide else 1 * mm)
    columns = [("Square", 0.0), ("Words", 12 * mm)] if wide else [("Words", 0.0)]
    pen.box(total, ending, figures, top - ending, fill=TINT)
    pen.box(0, top, width, _LABELS, fill=ACCENT)
    for label, x in (*columns, ("Score", score), ("Total", total)):
        pen.write(x + _PAD * 0.7, top + _LABELS / 2, label, BOLD, colour=WHITE)
        pen.rule(x, 0 if x == total else ending, x, top)
    for row in range(1, _ROWS):
        pen.rule(0, ending + row * _ROW, width, ending + row * _ROW)
    for row, label in enumerate(reversed(_ENDING)):
        pen.rule(0, (row + 1) * _ENDING_ROW, width, (row + 1) * _ENDING_ROW)
        pen.write(_PAD, (row + 0.5) * _ENDING_ROW, label, REGULAR if row else BOLD)
    pen.rule(0, ending, width, ending, ACCENT, 0.9)
    pen.box(0, 0, width, top + _LABELS + _NAME, edge=ACCENT, weight=0.7)
    pen.box(total, 0, figures, _ENDING_ROW, edge=ACCENT, weight=1.4)
    names = top + _LABELS + _NAME
    pen.write(_PAD, names - 2.2 * mm, "Name", colour=SOFT)
    pen.write(width - _PAD, names - 2.2 * mm, "Starts", colour=SOFT, align="right")
    pen.box(width - _PAD - 3 * mm, names - 7.1 * mm, 3 * mm, 3 * mm, edge=INK)

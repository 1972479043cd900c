"""An empty score sheet for a pencil, with every tile of the set to cross off and a box for each blank's letter."""

from collections.abc import Iterator
from typing import NamedTuple

from reportlab.lib.units import mm

from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.tiles import BLANK, TileSet
from scorekeeper.sheets.game.board_figure import board_figure
from scorekeeper.sheets.layout import document, fonts
from scorekeeper.sheets.layout.blocks import Figure, height_of, paint_write_in_lines, signature_lines, with_gap
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, HEIGHT, INK, SOFT, TINT, WHITE, WIDTH, Pen, text_width

_ROWS = 22
_ROW_HEIGHT = 7.5 * mm
_ENDING = ("Subtotal", "− Unplayed", "+ Tiles gained", "− Overtime", "Final score")
_ENDING_ROW_HEIGHT = 5.6 * mm
_NUMBERS_WIDTH = 5 * mm
_GUTTER = 2 * mm
_PAD = 1.3 * mm
_GAP = 2 * mm
_BLANKS = "Blanks"

# A seat's column from the bottom up: the ending, the turns, their labels and the name.
_LABELS_HEIGHT = 4.2 * mm
_ENDING_TOP = len(_ENDING) * _ENDING_ROW_HEIGHT
_TURNS_TOP = _ENDING_TOP + _ROWS * _ROW_HEIGHT
_TABLE_HEIGHT = _TURNS_TOP + _LABELS_HEIGHT + 8 * mm


def blank_sheet(*, seats: int, tile_set: TileSet, board: BoardLayout | None = None, paper: str = "a4") -> bytes:
    """Return a PDF of one page for two to four seats. With `board`, a second page holds its grid."""
    if not 2 <= seats <= 4:
        raise ValueError(f"A sheet is for two to four seats, not {seats}.")
    return document.build_pdf(_printouts(seats, tile_set, board), title="Score sheet", paper=paper)


def _printouts(seats: int, tile_set: TileSet, board: BoardLayout | None) -> Iterator[document.Printout]:
    """Yield the one printout. This is a generator because `build_pdf` must run it while it holds the fonts."""
    top = Figure(WIDTH, 6.5 * mm, _paint_title)
    table = Figure(WIDTH, _TABLE_HEIGHT, lambda pen: _paint_table(pen, seats))
    labels = [("Winner", 4), ("Spread", 1)]
    result = Figure(WIDTH, 7 * mm, lambda pen: paint_write_in_lines(pen, _NUMBERS_WIDTH, labels))
    signatures = signature_lines(["Signature"] * seats, left=_NUMBERS_WIDTH, gutter=_GUTTER)
    tiles = _tile_tracker(tile_set, HEIGHT - sum(map(height_of, (top, table, result, signatures))) - 2 * _GAP)
    blocks = [top, with_gap(_GAP, table), with_gap(_GAP, tiles), result, signatures]
    if board:
        blocks.append(board_figure(board, {}, WIDTH))
    yield document.Printout(document.PageFrame("The board" if board else "Score sheet"), blocks)


def _paint_title(pen: Pen) -> None:
    pen.write(0, 2.2 * mm, "Score sheet", fonts.BOLD, 15, colour=ACCENT)
    paint_write_in_lines(pen, 34 * mm, [("Event", 4.5), ("Date", 2.5), ("Round", 1), ("Table", 1)])


def _paint_table(pen: Pen, seats: int) -> None:
    width = (WIDTH - _NUMBERS_WIDTH + _GUTTER) / seats - _GUTTER
    for row in range(_ROWS):
        middle = _TURNS_TOP - (row + 0.5) * _ROW_HEIGHT
        pen.write(_NUMBERS_WIDTH - 1.5 * mm, middle, str(row + 1), colour=SOFT, align="right")
    for seat in range(seats):
        pen.saveState()
        pen.translate(_NUMBERS_WIDTH + seat * (width + _GUTTER), 0)
        _paint_seat(pen, width, wide=seats == 2)
        pen.restoreState()


def _paint_seat(pen: Pen, width: float, *, wide: bool) -> None:
    """Paint one seat's column. Only a `wide` one has a place for each play's square."""
    total_width = (14 if wide else 10) * mm
    total_x = width - total_width
    score_x = width - 2 * total_width + (0 if wide else 1 * mm)
    columns = [("Square", 0.0), ("Words", 12 * mm)] if wide else [("Words", 0.0)]
    pen.box(total_x, _ENDING_TOP, total_width, _TURNS_TOP - _ENDING_TOP, fill=TINT)
    pen.box(0, _TURNS_TOP, width, _LABELS_HEIGHT, fill=ACCENT)
    for label, x in (*columns, ("Score", score_x), ("Total", total_x)):
        pen.write(x + _PAD * 0.7, _TURNS_TOP + _LABELS_HEIGHT / 2, label, fonts.BOLD, colour=WHITE)
        pen.rule(x, 0 if x == total_x else _ENDING_TOP, x, _TURNS_TOP)
    for row in range(1, _ROWS):
        pen.rule(0, _ENDING_TOP + row * _ROW_HEIGHT, width, _ENDING_TOP + row * _ROW_HEIGHT)
    for row, label in enumerate(reversed(_ENDING)):
        pen.rule(0, (row + 1) * _ENDING_ROW_HEIGHT, width, (row + 1) * _ENDING_ROW_HEIGHT)
        pen.write(_PAD, (row + 0.5) * _ENDING_ROW_HEIGHT, label, fonts.REGULAR if row else fonts.BOLD)
    pen.rule(0, _ENDING_TOP, width, _ENDING_TOP, ACCENT, 0.9)
    pen.box(0, 0, width, _TABLE_HEIGHT, edge=ACCENT, weight=0.7)
    pen.box(total_x, 0, total_width, _ENDING_ROW_HEIGHT, edge=ACCENT, weight=1.4)
    pen.write(_PAD, _TABLE_HEIGHT - 2.2 * mm, "Name", colour=SOFT)
    pen.write(width - _PAD, _TABLE_HEIGHT - 2.2 * mm, "Starts", colour=SOFT, align="right")
    pen.box(width - _PAD - 3 * mm, _TABLE_HEIGHT - 7.1 * mm, 3 * mm, 3 * mm, edge=INK)


class _TileGroup(NamedTuple):
    """The copies of one letter, side by side from `x` in one line."""

    letter: str
    copies: int
    tile_width: float
    x: float


def _tile_tracker(tile_set: TileSet, height: float) -> Figure:
    """Return the tiles to cross off, in the largest type that fits `height`. If none does, the figure is taller."""
    for size in (12, 11, 10, 9, 8):
        lines = _tile_lines(tile_set, size)
        if len(lines) * size * 1.6 <= height:
            break
    height = max(height, len(lines) * size * 1.3)
    line_height = height / len(lines)
    box_height = line_height - 2

    def paint(pen: Pen) -> None:
        for number, line in enumerate(lines, 1):
            bottom = height - number * line_height + 1
            middle = bottom + box_height / 2
            end = line[-1].x + line[-1].copies * line[-1].tile_width
            scale = WIDTH / end if end > 0.75 * WIDTH else 1  # A line that is nearly full is widened to the right edge.
            for group in line:
                x, width = group.x * scale, group.tile_width * scale
                lefts = [x + copy * width for copy in range(group.copies)]
                if group.letter != BLANK:
                    pen.box(x, bottom, group.copies * width, box_height, fill=TINT, edge=FAINT, radius=2)
                    for left in lefts:
                        pen.write(left + width / 2, middle, group.letter, fonts.BOLD, size, align="centre")
                else:
                    pen.write(x - 1 * mm, middle, _BLANKS, colour=SOFT, align="right")
                    for left in lefts:
                        pen.box(left + 2, bottom, width - 2, box_height, edge=INK, radius=2)

    return Figure(WIDTH, height, paint)


def _tile_lines(tile_set: TileSet, size: float) -> list[list[_TileGroup]]:
    """Set the letters out in lines. One with more copies than a line holds goes on in the next."""
    lines: list[list[_TileGroup]] = [[]]
    x = 0.0
    for letter, all_copies in tile_set.counts.items():
        tile_width = 7 * mm if letter == BLANK else max(size * 0.7, text_width(letter, fonts.BOLD, size)) + size * 0.35
        label_width = text_width(_BLANKS) + 2 * mm if letter == BLANK else 0
        per_line = int((WIDTH - label_width) // tile_width)
        for done in range(0, all_copies, per_line):
            copies = min(per_line, all_copies - done)
            if x + label_width + copies * tile_width > WIDTH:
                lines.append([])
                x = 0
            lines[-1].append(_TileGroup(letter, copies, tile_width, x + label_width))
            x += label_width + copies * tile_width + size * 0.4
    return lines

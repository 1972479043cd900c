"""A board with its coordinates, its premiums and any tiles on it."""

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm

from scorekeeper.game.equipment.board import Board, BoardLayout, column_name
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.sheets.layout import blocks, fonts
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, INK, RULE, SMALLEST_SIZE, SOFT, WHITE, Pen

BOARD_MARGIN = 4.2 * mm  # The room for the letters above the board and the numbers beside it.
SMALLEST_SQUARE = 3.9 * mm  # What a circled letter of the smallest type needs.

_TILE = HexColor("#f3dba2")
_TILE_EDGE = HexColor("#33290f")
_PREMIUM_INK = HexColor("#5d6469")
# The rulebook's colours, made pale. Each square is lettered as well.
_PREMIUMS = {
    "2L": HexColor("#e9f3fc"), "3L": HexColor("#e2f4e3"), "4L": HexColor("#dbf0ee"),
    "2W": HexColor("#fdebeb"), "3W": HexColor("#fee4d0"), "4W": HexColor("#eee3f5"),
}  # fmt: skip


def board_figure(layout: BoardLayout, board: Board, side: float) -> blocks.Figure:
    inner = side - BOARD_MARGIN
    square = inner / layout.size

    def bottom_left(row: int, column: int) -> tuple[float, float]:
        return BOARD_MARGIN + column * square, inner - (row + 1) * square

    def paint(pen: Pen) -> None:
        for row in range(layout.size):
            x, y = bottom_left(row, row)
            pen.write(x + square / 2, inner + 2 * mm, column_name(row), colour=SOFT, align="centre")
            pen.write(BOARD_MARGIN - 1 * mm, y + square / 2, str(row + 1), colour=SOFT, align="right")
            for column in range(layout.size):
                if (row, column) not in board:
                    label = layout.premium((row, column)).label
                    paint_premium(pen, *bottom_left(row, column), square, label, centre=(row, column) == layout.centre)
        lines = [line * square for line in range(layout.size + 1)]
        pen.setStrokeColor(FAINT if board else RULE)
        pen.setLineWidth(0.4)
        pen.grid([BOARD_MARGIN + line for line in lines], lines)
        pen.box(BOARD_MARGIN, 0, inner, inner, edge=ACCENT, weight=0.9)
        for at, tile in sorted(board.items()):
            paint_tile(pen, *bottom_left(*at), square, tile)

    return blocks.Figure(side, side, paint)


def paint_premium(pen: Pen, x: float, y: float, side: float, label: str, *, centre: bool = False) -> None:
    """Paint an empty square. `label` is its premium, such as 2L, or empty if it has none."""
    if label:
        pen.box(x, y, side, side, fill=_PREMIUMS[label])
    if centre:
        pen.star(x + side / 2, y + side / 2, side * 0.36, _PREMIUM_INK)
    elif label:
        pen.write(x + side / 2, y + side / 2, label, colour=_PREMIUM_INK, align="centre", within=side * 0.8)


def paint_tile(pen: Pen, x: float, y: float, side: float, tile: Tile) -> None:
    """Paint a tile. A blank's letter is in a ring, and the 3-point blank's is white on a black disc."""
    pen.box(x, y, side, side, fill=_TILE, edge=_TILE_EDGE, weight=0.65)
    size, within = (side * 0.68, side * 0.86) if tile.kind == "letter" else (side * 0.58, side * 0.68)
    size = SMALLEST_SIZE if len(tile.letter) > 1 else max(SMALLEST_SIZE, size)
    if tile.kind != "letter":
        pen.setFillColor(INK if tile.kind == "power" else WHITE)
        pen.setStrokeColor(INK)
        pen.circle(x + side / 2, y + side / 2, side * 0.45, stroke=1, fill=1)
    colour = WHITE if tile.kind == "power" else INK
    pen.write(x + side / 2, y + side / 2, tile.letter, fonts.BOLD, size, colour=colour, align="centre", within=within)

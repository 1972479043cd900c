"""Blocks, the pieces that are stacked to fill a page: drawings, grids, the masthead and lines to write on."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, cast

import segno
from reportlab.lib.colors import Color, black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from scorekeeper.core.errors import MalformedError
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import HEIGHT, INK, SOFT, WIDTH, Pen, text_width
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup

_MAX_ADDRESS = 300  # Bytes. The QR code of a longer one has squares too fine for a phone to read off a slip.

GridCell = Flowable | Sequence[Flowable] | None  # One block, a stack of blocks, or nothing.

# Turns off ReportLab's table defaults: its padding, and a font that would not be embedded.
BARE_TABLE_STYLE = [
    ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
]


class Figure(Flowable):
    """A drawing of a fixed size. `paint` draws it, measuring from its bottom left corner."""

    def __init__(self, width: float, height: float, paint: Callable[[Pen], None]) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.paint = paint

    def draw(self) -> None:
        self.paint(cast(Pen, self.canv))


def grid(rows: Sequence[Sequence[GridCell]], widths: Sequence[float], align: Literal["TOP", "MIDDLE"] = "TOP") -> Table:
    """Return blocks side by side, with no lines or padding, that stay together on one page."""
    cells = [[cell or [] for cell in row] for row in rows]
    return Table(cells, widths, style=[*BARE_TABLE_STYLE, ("VALIGN", (0, 0), (-1, -1), align)], splitByRow=0)


def with_gap(gap: float, block: Flowable) -> Flowable:
    """Give the block a gap above it, and return it. The first block of a page or column loses its gap."""
    block.spaceBefore = gap
    return block


def height_of(block: Flowable, width: float = WIDTH) -> float:
    return block.wrap(width, HEIGHT)[1]


def stack_height(blocks: Iterable[Flowable], width: float = WIDTH) -> float:
    """Return the height of blocks one under another. Measuring stops once they are taller than a page."""
    height = 0.0
    for index, block in enumerate(blocks):
        height += height_of(block, width) + (block.getSpaceBefore() if index > 0 else 0)
        if height > HEIGHT:
            break
    return height


def masthead(name: str, occasion: Sequence[str], colour: Color = INK) -> list[Flowable]:
    """Return the top line of a printout: `name` on the left and `occasion` on the right, over a heavy rule."""
    gutter = 4 * mm
    right_width = min(WIDTH * 0.5, text_width(join_with_dots(occasion), REGULAR, 9.5) + 2)
    left_width = WIDTH - right_width - gutter
    left = fitted_text(to_markup(name), left_width, (13, 11), BOLD, colour)
    right = text_block(join_with_dots(map(to_markup, occasion)), text_style(9.5, REGULAR, INK, right=True))
    rule = Figure(WIDTH, 1.2, lambda pen: pen.box(0, 0, WIDTH, 1.2, fill=colour))
    return [grid([[left, None, right]], [left_width, gutter, right_width], "MIDDLE"), with_gap(0.6 * mm, rule)]


def signature_lines(captions: Sequence[str], *, left: float, gutter: float) -> Flowable:
    """Return a line to sign on for each caption. They share the width from `left`, to lie under the seats' columns."""
    width = (WIDTH - left + gutter) / len(captions) - gutter
    line = Figure(width, 8 * mm, lambda pen: pen.rule(0, 1, width, 1, INK, 0.6))
    cells: list[GridCell] = []
    for caption in captions:
        cells += [None, [line, text_block(to_markup(caption), text_style(colour=SOFT))]]
    return grid([cells], [left, width] + [gutter, width] * (len(captions) - 1))


def paint_write_in_lines(pen: Pen, x: float, labels: Sequence[tuple[str, float]], right: float = WIDTH) -> None:
    """Paint labels from `x` to `right`, each with a line to write on, which takes its share of the spare width."""
    after_label = 1.3 * mm
    after_line = 3.5 * mm
    room = right + after_line - x - sum(text_width(label) + after_label + after_line for label, _ in labels)
    all_shares = sum(share for _, share in labels)
    for label, share in labels:
        pen.write(x, 1.3 * mm, label, colour=SOFT)
        start = x + text_width(label) + after_label
        end = start + room * share / all_shares
        pen.rule(start, 0.3, end, 0.3, INK, 0.5)
        x = end + after_line


def paint_qr_code(pen: Pen, x: float, y: float, side: float, address: str) -> None:
    """Paint a square code with its bottom left corner at (x, y). `side` includes the margin that a scanner needs."""
    if len(address.encode()) > _MAX_ADDRESS:
        raise MalformedError(f"An address of over {_MAX_ADDRESS} bytes is too long for a QR code. Use a shorter one.")
    rows = [bytes(row) for row in segno.make_qr(address, error="m").matrix_iter(border=4)]
    path = pen.beginPath()  # One path, filled once, leaves no hairlines between the squares.
    for up, row in enumerate(reversed(rows)):
        for dark_run in re.finditer(b"\x01+", row):
            path.rect(dark_run.start(), up, len(dark_run[0]), 1)
    pen.saveState()
    pen.transform(side / len(rows), 0, 0, side / len(rows), x, y)
    pen.setFillColor(black)
    pen.drawPath(path, stroke=0, fill=1)
    pen.restoreState()

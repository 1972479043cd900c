"""Tables of plain text, of any length: cells wrap, and the heading row repeats on every page.

ReportLab's own table needs a paragraph for each cell that may wrap, which is too slow for 30,000 cells.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, cast

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.layout.blocks import height_of, stack_height
from scorekeeper.sheets.layout.fonts import BOLD, CAP_HEIGHT, REGULAR
from scorekeeper.sheets.layout.pen import INK, SHARE_BEFORE, SMALLEST_SIZE, SOFT, WHITE, WIDTH, Align, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, wrap_lines

_SHADE = HexColor("#e2e2e2")  # The background of a marked cell.
_INSET = 1.1 * mm  # Between a cell's text and each of its sides.
_EXTRA_WIDTH = 3 * mm  # What each column takes of any spare width, before the rest goes to those that grow.
_BEFORE_NOTE = 1.8 * mm
_UNDER_CAPTION = 1.5 * mm
_TALLEST_ROW = 120 * mm  # A taller row is cut into several, so that it can go on over a page.


@dataclass(frozen=True)
class Column:
    """A column is as wide as its text, and at least `least` points. Spare width goes to those that `grow`."""

    heading: str
    align: Align = "left"
    bold: bool = False
    small: bool = False
    grow: bool = False
    least: float = 0


class Cell(NamedTuple):
    """A cell that is more than plain text."""

    text: str
    note: str = ""  # In small type: after the text if the column is aligned left and has room, and else under it.
    bold: bool = False
    shaded: bool = False


@dataclass(frozen=True)
class Table:
    """Rows with a cell for each column. `ruled` draws lines between the columns too."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str | Cell]]
    ruled: bool = False


class _Line(NamedTuple):
    x: float
    text: str
    font: str
    size: float
    colour: Color
    note: str = ""  # Follows the text on the same line.
    note_size: float = 0


class _Row(NamedTuple):
    cells: list[list[_Line]]  # The lines of each cell, ready to draw.
    shaded_columns: list[int]
    height: float


@dataclass(frozen=True)
class TableLayout:
    """A table set in one size of type. `edges` are the columns' sides. `padding` is above and below each row's text."""

    edges: Sequence[float]
    head: _Row
    rows: Sequence[_Row]
    ruled: bool
    padding: float

    @property
    def lines(self) -> int:
        return sum(max(1, *map(len, row.cells)) for row in self.rows)


def lay_out_table(table: Table, size: float, padding: float) -> TableLayout:
    """Fit a table to the width of the page, in type of this size."""
    cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    widths, inset = _fill_page(table.columns, _natural_widths(table.columns, cells, size))
    edges = list(accumulate(widths, initial=0.0))

    def lay_out_row(columns: Sequence[Column], row: Sequence[Cell], size: float, ink: Color) -> Iterator[_Row]:
        """Yield the row, in several parts if it is taller than `_TALLEST_ROW`."""
        whole = [
            _cell_lines(column, cell, left + inset, width - 2 * inset, size, ink)
            for column, cell, left, width in zip(columns, row, edges[:-1], widths, strict=True)
        ]
        shaded_columns = [index for index, cell in enumerate(row) if cell.shaded]
        most_lines = int(_TALLEST_ROW / (size * LEADING))
        for start in range(0, max(1, *map(len, whole)), most_lines):
            part = [lines[start : start + most_lines] for lines in whole]
            yield _Row(part, shaded_columns, max(size * LEADING, *map(_height, part)))

    head_columns = [Column(column.heading, column.align, bold=True) for column in table.columns]
    (head,) = lay_out_row(head_columns, [Cell(column.heading) for column in table.columns], _small_size(size), WHITE)
    rows = [part for row in cells for part in lay_out_row(table.columns, row, size, INK)]
    return TableLayout(edges, head, rows, table.ruled, padding)


def _small_size(size: float) -> float:
    return max(SMALLEST_SIZE, round(size * 0.75))


def _font_and_size(column: Column, cell: Cell, size: float) -> tuple[str, float]:
    font = BOLD if column.bold or cell.bold else REGULAR
    return font, _small_size(size) if column.small else size


def _cell_width(column: Column, cell: Cell, size: float) -> float:
    """Return the width at which a cell does not wrap."""
    width = text_width(cell.text, *_font_and_size(column, cell, size))
    if not cell.note:
        return width
    note_width = text_width(cell.note, REGULAR, _small_size(size))
    return width + _BEFORE_NOTE + note_width if column.align == "left" else max(width, note_width)


def _natural_widths(columns: Sequence[Column], rows: Sequence[Sequence[Cell]], size: float) -> list[float]:
    """Return the widths at which no cell wraps. Headings break between their words if room is short."""
    widest_cells = [
        max((_cell_width(column, cell, size) for cell in {row[index] for row in rows}), default=0)
        for index, column in enumerate(columns)
    ]
    for heading_breaks in ("\n", "[ \n]"):
        widths = []
        for column, widest_cell in zip(columns, widest_cells, strict=True):
            pieces = re.split(heading_breaks, column.heading)
            heading = max(text_width(piece, BOLD, _small_size(size)) for piece in pieces)
            widths.append(max(column.least, max(heading, widest_cell) + 2 * _INSET + 0.01))
        if sum(widths) + _EXTRA_WIDTH / 2 * len(widths) <= WIDTH:
            break
    return widths


def _fill_page(columns: Sequence[Column], widths: list[float]) -> tuple[list[float], float]:
    """Narrow or widen the columns to fill the page. Return their widths, and how far their text is inset."""
    # The widest columns are narrowed first, so that figures stay whole.
    narrowest_first = sorted(widths)
    for index, width in enumerate(narrowest_first):
        equal_share = (WIDTH - sum(narrowest_first[:index])) / (len(widths) - index)
        if equal_share < width:
            return [min(each, equal_share) for each in widths], _INSET
    extra = min(_EXTRA_WIDTH, (WIDTH - sum(widths)) / len(widths))
    growing = [index for index, column in enumerate(columns) if column.grow] or [widths.index(max(widths))]
    growth = (WIDTH - sum(widths) - extra * len(widths)) / len(growing)
    widened = [width + extra + (growth if index in growing else 0) for index, width in enumerate(widths)]
    return widened, _INSET + extra / 2


def _cell_lines(column: Column, cell: Cell, left: float, width: float, size: float, ink: Color) -> list[_Line]:
    def wrap(text: str, font: str, size: float, colour: Color) -> Iterator[_Line]:
        for line in wrap_lines(text, font, size, width):
            x = left + (width - text_width(line, font, size)) * SHARE_BEFORE[column.align]
            yield _Line(x, line, font, size, colour)

    lines = list(wrap(cell.text, *_font_and_size(column, cell, size), ink))
    if not cell.note:
        return lines
    if column.align == "left" and len(lines) == 1 and _cell_width(column, cell, size) <= width:
        return [lines[0]._replace(note=cell.note, note_size=_small_size(size))]
    return [*lines, *wrap(cell.note, REGULAR, _small_size(size), SOFT)]


def _height(lines: Sequence[_Line]) -> float:
    return sum(line.size for line in lines) * LEADING


class TableBlock(Flowable):
    """A table under its `caption`, which repeats with the heading row. One no taller than `whole` is never split."""

    def __init__(self, layout: TableLayout, caption: Sequence[Flowable] = (), whole: float = 0) -> None:
        super().__init__()
        self.layout = layout
        self.caption = caption
        self.whole = whole
        caption_height = stack_height(caption) + _UNDER_CAPTION if caption else 0
        self.head_height = layout.head.height + 5
        row_heights = (row.height + 2 * layout.padding for row in layout.rows)
        # How far under the block's top the heading row ends, and then how far each row does.
        self.depths = [caption_height + depth for depth in accumulate(row_heights, initial=self.head_height)]
        self.width, self.height = WIDTH, self.depths[-1]

    def split(self, width: float, height: float) -> list[Flowable]:
        fitting = bisect_right(self.depths, height) - 1
        if fitting < 1 or self.height <= self.whole:
            return []
        parts = self.layout.rows[:fitting], self.layout.rows[fitting:]
        return [TableBlock(replace(self.layout, rows=rows), self.caption) for rows in parts]

    def draw(self) -> None:
        pen = cast(Pen, self.canv)
        layout = self.layout
        y = self.height
        for index, block in enumerate(self.caption):
            y -= height_of(block) + (block.getSpaceBefore() if index > 0 else 0)
            block.drawOn(pen, 0, y)
        bottoms = [self.height - depth for depth in self.depths]
        pen.box(0, bottoms[0], WIDTH, self.head_height, fill=INK)
        _write_row(pen, layout.head, bottoms[0] + self.head_height / 2)
        for row, top, bottom in zip(layout.rows, bottoms, bottoms[1:], strict=False):
            for column in row.shaded_columns:
                left, right = layout.edges[column : column + 2]
                pen.box(left, bottom, right - left, top - bottom, fill=_SHADE)
            _write_row(pen, row, (top + bottom) / 2)
        for bottom in bottoms[1:-1]:
            pen.rule(0, bottom, WIDTH, bottom)
        if layout.ruled:
            for x in layout.edges:
                pen.rule(x, 0, x, bottoms[0])
        pen.rule(0, 0, WIDTH, 0, INK, 0.9)


def _write_row(pen: Pen, row: _Row, middle: float) -> None:
    """Write each cell's lines, centred on the height `middle`."""
    for lines in row.cells:
        top = middle + _height(lines) / 2
        for line in lines:
            y = top - line.size * LEADING / 2
            top -= line.size * LEADING
            pen.write(line.x, y, line.text, line.font, line.size, colour=line.colour)
            if line.note:
                x = line.x + text_width(line.text, line.font, line.size) + _BEFORE_NOTE
                to_baseline = (line.size - line.note_size) * CAP_HEIGHT / 2
                pen.write(x, y - to_baseline, line.note, REGULAR, line.note_size, colour=SOFT)

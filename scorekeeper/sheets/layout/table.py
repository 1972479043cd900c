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

from scorekeeper.core.priority import let_others_run
from scorekeeper.sheets.layout import widths
from scorekeeper.sheets.layout.blocks import height_of, stack_height
from scorekeeper.sheets.layout.fonts import BOLD, CAP_HEIGHT, REGULAR
from scorekeeper.sheets.layout.pen import INK, SHARE_BEFORE, SMALLEST_SIZE, SOFT, WHITE, WIDTH, Align, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, TIGHTEST, partner_lines, widest_word, wrap_lines

_SHADE = HexColor("#e2e2e2")  # The background of a marked cell.
_BEFORE_NOTE = 1.8 * mm
_UNDER_CAPTION = 1.5 * mm
_TALLEST_ROW = 120 * mm  # A taller row is cut into several, so that it can go on over a page.
_LONG_NAME_SCALE = 0.7  # How far a long name shrinks to stay on one line.
_MOST_FOR_ONE_WORD = 40 * mm  # What a column may claim so that a long name's widest word is not cut.


@dataclass(frozen=True)
class Column:
    """A column is as wide as its text, and at least `least` points. Spare width goes to those that `grow`."""

    heading: str
    align: Align = "left"
    bold: bool = False
    small: bool = False
    grow: bool = False
    least: float = 0
    names: bool = False  # A name that is much longer than the others shrinks or wraps, and the column does not widen.
    stacked: bool = False  # Notes always go under the text.

    @property
    def notes_follow(self) -> bool:
        return self.align == "left" and not self.stacked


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
    within: float | None = None  # The width to which it is squeezed, if it is wider.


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
    lines: int  # How many lines the rows take, long names apart. A squeezed line counts twice.


def lay_out_table(table: Table, size: float, padding: float) -> TableLayout:
    """Fit a table to the width of the page, in type of this size."""
    cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    least_inset = widths.RULED_INSET if table.ruled else widths.LEAST_INSET
    by_column = [{row[index] for row in cells} for index in range(len(table.columns))]
    long_names = [_long_names(column, each, size) for column, each in zip(table.columns, by_column, strict=True)]
    # Headings break between their words if room is short.
    for heading_breaks in ("\n", "[ \n]"):
        needs = [_need(*each, size, heading_breaks) for each in zip(table.columns, by_column, long_names, strict=True)]
        if widths.spare_width(needs, least_inset + 0.4 * mm) >= sum(need.full - need.usual for need in needs):
            break
    column_widths, inset = widths.fill_page(needs, least_inset)
    edges = list(accumulate(column_widths, initial=0.0))
    boxes = [(left + inset, width - 2 * inset) for left, width in zip(edges, column_widths, strict=False)]

    rows: list[_Row] = []
    line_count = 0
    for row in cells:
        let_others_run()
        whole = []
        most_lines = 1
        for column, cell, box, long in zip(table.columns, row, boxes, long_names, strict=True):
            own_size = (
                _shrunk_size(column, cell, box[1], size) if cell in long else _font_and_size(column, cell, size)[1]
            )
            whole.append(_cell_lines(column, cell, box, own_size, _small_size(size), INK))
            if cell not in long:
                most_lines = max(most_lines, sum(2 if line.within else 1 for line in whole[-1]))
        line_count += most_lines
        rows += _row_parts(whole, [index for index, cell in enumerate(row) if cell.shaded], size)
    small = _small_size(size)
    headings = [
        _cell_lines(Column("", column.align, bold=True), Cell(column.heading), box, small, small, WHITE)
        for column, box in zip(table.columns, boxes, strict=True)
    ]
    (head,) = _row_parts(headings, [], small)
    return TableLayout(edges, head, rows, table.ruled, padding, line_count)


def _row_parts(cells: list[list[_Line]], shaded_columns: list[int], size: float) -> Iterator[_Row]:
    """Yield a row, in several parts if it is taller than `_TALLEST_ROW`."""
    most_lines = int(_TALLEST_ROW / (size * LEADING))
    for start in range(0, max(1, *map(len, cells)), most_lines):
        part = [lines[start : start + most_lines] for lines in cells]
        yield _Row(part, shaded_columns, max(size * LEADING, *map(_height, part)))


def _small_size(size: float) -> float:
    return max(SMALLEST_SIZE, round(size * 0.75))


def _font_and_size(column: Column, cell: Cell, size: float) -> tuple[str, float]:
    font = BOLD if column.bold or cell.bold else REGULAR
    return font, _small_size(size) if column.small else size


def _cell_width(column: Column, cell: Cell, size: float) -> float:
    """Return the width at which a cell does not wrap."""
    let_others_run()
    width = text_width(cell.text, *_font_and_size(column, cell, size))
    if not cell.note:
        return width
    note_width = text_width(cell.note, REGULAR, _small_size(size))
    return width + _BEFORE_NOTE + note_width if column.notes_follow else max(width, note_width)


def _long_names(column: Column, cells: set[Cell], size: float) -> set[Cell]:
    if not column.names:
        return set()
    width_of = {cell: _cell_width(column, cell, size) for cell in cells}
    limit = widths.long_name_limit(list(width_of.values()), _font_and_size(column, Cell(""), size)[1])
    return {cell for cell, width in width_of.items() if width > limit}


def _need(column: Column, cells: set[Cell], long: set[Cell], size: float, heading_breaks: str) -> widths.ColumnNeed:
    heading = [text_width(piece, BOLD, _small_size(size)) for piece in re.split(heading_breaks, column.heading)]
    squeezed = [min(_MOST_FOR_ONE_WORD, TIGHTEST * widest_word(cell.text, BOLD, SMALLEST_SIZE)) for cell in long]
    ordinary = [_cell_width(column, cell, size) for cell in cells - long]
    usual = max([column.least - 2 * widths.RULED_INSET, *heading, *squeezed, *ordinary]) + 0.01
    full = max([usual, *(_cell_width(column, cell, size) + 0.01 for cell in long)])
    return widths.ColumnNeed(usual, full, column.grow)


def _shrunk_size(column: Column, cell: Cell, width: float, size: float) -> float:
    """Return a long name's size: the largest that keeps it to one line, or else one at which its words fit."""
    font, own_size = _font_and_size(column, cell, size)
    smallest_on_one_line = max(SMALLEST_SIZE, own_size * _LONG_NAME_SCALE)
    on_one_line = (width - 0.01) / text_width(cell.text, font, 1) if cell.text else own_size
    if on_one_line >= smallest_on_one_line:
        return min(own_size, on_one_line)
    return max(SMALLEST_SIZE, min(smallest_on_one_line, (width - 0.01) / widest_word(cell.text, font, 1)))


def _cell_lines(
    column: Column, cell: Cell, box: tuple[float, float], size: float, note_size: float, ink: Color
) -> list[_Line]:
    """Return a cell's lines. `box` is where its text begins, and how wide it may be."""
    left, width = box
    font = BOLD if column.bold or cell.bold else REGULAR

    def wrap(text: str, font: str, size: float, colour: Color) -> Iterator[_Line]:
        for line in wrap_lines(text, font, size, width):
            spare = width - text_width(line, font, size)
            x = left + max(0, spare) * SHARE_BEFORE[column.align]
            yield _Line(x, line, font, size, colour, within=width if spare < 0 else None)

    too_wide = column.names and text_width(cell.text, font, size) > width
    lines = list(wrap(partner_lines(cell.text) if too_wide else cell.text, font, size, ink))
    if not cell.note:
        return lines
    note_size = min(note_size, size)
    if column.notes_follow and lines:
        last = lines[-1]
        if text_width(last.text, font, size) + _BEFORE_NOTE + text_width(cell.note, REGULAR, note_size) <= width:
            return [*lines[:-1], last._replace(note=cell.note, note_size=note_size)]
    return [*lines, *wrap(cell.note, REGULAR, note_size, SOFT)]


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
    let_others_run()
    for lines in row.cells:
        top = middle + _height(lines) / 2
        for line in lines:
            y = top - line.size * LEADING / 2
            top -= line.size * LEADING
            pen.write(line.x, y, line.text, line.font, line.size, colour=line.colour, within=line.within)
            if line.note:
                x = line.x + text_width(line.text, line.font, line.size) + _BEFORE_NOTE
                to_baseline = (line.size - line.note_size) * CAP_HEIGHT / 2
                pen.write(x, y - to_baseline, line.note, REGULAR, line.note_size, colour=SOFT)

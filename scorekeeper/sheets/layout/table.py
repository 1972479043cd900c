"""Tables of plain text, of any length: cells wrap, and the heading row repeats on every page.

ReportLab's own table needs a paragraph for each cell that may wrap, which is too slow for 30,000 cells.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, cast

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.layout.blocks import height_of, stack_height
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import CAP_HEIGHT, SHARE_BEFORE, SMALLEST_SIZE, Align, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, wrap_lines
from scorekeeper.sheets.layout.theme import INK, SHADE, SOFT, WHITE, WIDTH

_INSET = 1.1 * mm  # Between a cell's text and each of its sides.
_AIR = 3 * mm  # What each column takes of any spare width, before the rest goes to those that grow.
_BEFORE_NOTE = 1.8 * mm
_UNDER_CAPTION = 1.5 * mm
_TALLEST = 120 * mm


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
    """Text with more to it. `note` is in small type: after the text if that is set left and leaves room, else under."""

    text: str
    note: str = ""
    bold: bool = False
    shaded: bool = False


@dataclass(frozen=True)
class Table:
    """Rows with a cell for each column. `ruled` draws lines between the columns too."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str | Cell]]
    ruled: bool = False


class _Span(NamedTuple):
    """Where a column's text goes."""

    left: float
    room: float


class _Run(NamedTuple):
    """A line of a cell, `down` from the middle of its row."""

    x: float
    down: float
    text: str
    font: str
    size: float
    colour: Color


class _Row(NamedTuple):
    runs: list[_Run]
    shaded: list[int]
    height: float
    lines: int


@dataclass(frozen=True)
class TableLayout:
    """A table set in one size of type. `padding` is above and below the text of each row."""

    edges: Sequence[float]
    head: _Row
    rows: Sequence[_Row]
    ruled: bool
    padding: float

    @property
    def head_height(self) -> float:
        return self.head.height + 5

    @property
    def lines(self) -> int:
        return sum(row.lines for row in self.rows)

    def depths(self) -> list[float]:
        """How far under the top the heading row ends, and then each row."""
        return list(accumulate((row.height + 2 * self.padding for row in self.rows), initial=self.head_height))


def _small(size: float) -> float:
    return max(SMALLEST_SIZE, round(size * 0.75))


def _type(column: Column, cell: Cell, size: float) -> tuple[str, float]:
    return BOLD if column.bold or cell.bold else REGULAR, _small(size) if column.small else size


def _cells(table: Table) -> list[list[Cell]]:
    return [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]


def _needed(column: Column, cell: Cell, size: float) -> float:
    width = text_width(cell.text, *_type(column, cell, size))
    if not cell.note:
        return width
    note = text_width(cell.note, REGULAR, _small(size))
    return width + _BEFORE_NOTE + note if column.align == "left" else max(width, note)


def _natural_widths(table: Table, size: float) -> list[float]:
    """What each column needs so that no cell wraps. Headings break between their words if room is short."""
    rows = _cells(table)
    cells = [
        max((_needed(column, cell, size) for cell in {row[at] for row in rows}), default=0)
        for at, column in enumerate(table.columns)
    ]
    for breaks in ("\n", "[ \n]"):
        widths = []
        for column, needed in zip(table.columns, cells, strict=True):
            heading = max(text_width(piece, BOLD, _small(size)) for piece in re.split(breaks, column.heading))
            widths.append(max(column.least, max(heading, needed) + 2 * _INSET + 0.01))
        if sum(widths) + _AIR / 2 * len(widths) <= WIDTH:
            break
    return widths


def _widths(table: Table, size: float) -> tuple[list[float], float]:
    """Widths that fill the page, and the cells' inset. The widest columns give way first, so figures stay whole."""
    widths = _natural_widths(table, size)
    for at, width in enumerate(narrowest := sorted(widths)):
        if (share := (WIDTH - sum(narrowest[:at])) / (len(widths) - at)) < width:
            return [min(each, share) for each in widths], _INSET
    air = min(_AIR, (WIDTH - sum(widths)) / len(widths))
    growing = [at for at, column in enumerate(table.columns) if column.grow] or [widths.index(max(widths))]
    rest = (WIDTH - sum(widths) - air * len(widths)) / len(growing)
    return [width + air + rest * (at in growing) for at, width in enumerate(widths)], _INSET + air / 2


def _lines(column: Column, span: _Span, cell: Cell, size: float, ink: Color) -> list[list[_Run]]:
    """A cell's lines, each of one run, or of two where the note is beside the text."""
    (font, points), small = _type(column, cell, size), _small(size)

    def set_in(words: str, font: str, size: float, colour: Color) -> Iterator[list[_Run]]:
        for line in wrap_lines(words, font, size, span.room):
            x = span.left + (span.room - text_width(line, font, size)) * SHARE_BEFORE[column.align]
            yield [_Run(x, 0, line, font, size, colour)]

    lines = list(set_in(cell.text, font, points, ink))
    if cell.note and column.align == "left" and len(lines) == 1 and _needed(column, cell, size) <= span.room:
        x = span.left + text_width(cell.text, font, points) + _BEFORE_NOTE
        return [[*lines[0], _Run(x, (points - small) * CAP_HEIGHT / 2, cell.note, REGULAR, small, SOFT)]]
    return [*lines, *set_in(cell.note, REGULAR, small, SOFT)] if cell.note else lines


def _rows(
    columns: Sequence[Column], spans: Sequence[_Span], cells: Sequence[Cell], size: float, ink: Color
) -> Iterator[_Row]:
    """One row; or several, where it is so tall that it may have to go over a page."""
    stacks = [_lines(column, span, cell, size, ink) for column, span, cell in zip(columns, spans, cells, strict=True)]
    shaded, most = [at for at, cell in enumerate(cells) if cell.shaded], int(_TALLEST / (size * LEADING))
    for start in range(0, max(1, *map(len, stacks)), most):
        runs, tallest, parts = [], size * LEADING, [stack[start : start + most] for stack in stacks]
        for lines in parts:
            height = sum(line[0].size for line in lines) * LEADING
            top, tallest = -height / 2, max(tallest, height)
            for line in lines:
                middle, top = top + line[0].size * LEADING / 2, top + line[0].size * LEADING
                runs += [run._replace(down=run.down + middle) if middle else run for run in line]
        yield _Row(runs, shaded, tallest, max(1, *map(len, parts)))


def lay_out_table(table: Table, size: float, padding: float) -> TableLayout:
    widths, inset = _widths(table, size)
    edges = list(accumulate(widths, initial=0.0))
    spans = [_Span(edge + inset, width - 2 * inset) for edge, width in zip(edges, widths, strict=False)]
    plain = [Column(column.heading, column.align, bold=True) for column in table.columns]
    (head,) = _rows(plain, spans, [Cell(column.heading) for column in plain], _small(size), WHITE)
    rows = [row for cells in _cells(table) for row in _rows(table.columns, spans, cells, size, INK)]
    return TableLayout(edges, head, rows, table.ruled, padding)


class TableBlock(Flowable):
    """A table under its `caption`, which repeats with the heading row. One no taller than `whole` is never split."""

    def __init__(self, layout: TableLayout, caption: Sequence[Flowable] = (), whole: float = 0) -> None:
        super().__init__()
        self.layout, self.caption, self.whole = layout, caption, whole
        above = stack_height(caption) + _UNDER_CAPTION if caption else 0
        self.depths = [above + depth for depth in layout.depths()]
        self.width, self.height = WIDTH, self.depths[-1]

    def split(self, width: float, height: float) -> list[Flowable]:
        fitting, rows = bisect_right(self.depths, height) - 1, self.layout.rows
        if fitting < 1 or self.height <= self.whole:
            return []
        return [TableBlock(replace(self.layout, rows=part), self.caption) for part in (rows[:fitting], rows[fitting:])]

    def draw(self) -> None:
        pen, layout, y = cast(Pen, self.canv), self.layout, self.height
        for at, block in enumerate(self.caption):
            y -= height_of(block) + (block.getSpaceBefore() if at else 0)
            block.drawOn(pen, 0, y)
        floors = [self.height - depth for depth in self.depths]
        pen.box(0, floors[0], WIDTH, layout.head_height, fill=INK)
        _write(pen, layout.head, floors[0] + layout.head_height / 2)
        for row, top, bottom in zip(layout.rows, floors, floors[1:], strict=False):
            for at in row.shaded:
                pen.box(layout.edges[at], bottom, layout.edges[at + 1] - layout.edges[at], top - bottom, fill=SHADE)
            _write(pen, row, (top + bottom) / 2)
        for floor in floors[1:-1]:
            pen.rule(0, floor, WIDTH, floor)
        for x in layout.edges if layout.ruled else ():
            pen.rule(x, 0, x, floors[0])
        pen.rule(0, 0, WIDTH, 0, INK, 0.9)


def _write(pen: Pen, row: _Row, middle: float) -> None:
    for run in row.runs:
        pen.write(run.x, middle - run.down, run.text, run.font, run.size, colour=run.colour)

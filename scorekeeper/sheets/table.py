"""Tables of plain text, of any length: cells wrap, and the heading row repeats on every page.

ReportLab's own table needs a paragraph for each cell that may wrap, which is too slow for 30,000 cells.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, cast

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import height_of, stack_height
from scorekeeper.sheets.fonts import BOLD, REGULAR
from scorekeeper.sheets.ink import INK, SHADE, SOFT, WHITE
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.pen import SHARE_BEFORE, SMALLEST, Align, Pen, text_width
from scorekeeper.sheets.text import LEADING, broken

_INSET = 1.1 * mm  # Between a cell's text and each of its sides.
_AIR = 3.5 * mm  # What each column takes of any spare width, before the rest goes to those that grow.
_BEFORE_NOTE = 1.8 * mm
_UNDER_CAPTION = 1.5 * mm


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
    wraps: bool


@dataclass(frozen=True)
class Layout:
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
    def wrapped_rows(self) -> int:
        return sum(row.wraps for row in self.rows)

    def depths(self) -> list[float]:
        """How far under the top the heading row ends, and then each row."""
        return list(accumulate((row.height + 2 * self.padding for row in self.rows), initial=self.head_height))


def _small(size: float) -> float:
    return max(SMALLEST, round(size * 0.75))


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


def natural_widths(table: Table, size: float) -> list[float]:
    """What each column needs so that no cell wraps. A heading may still break between its words."""
    widths, rows = [], _cells(table)
    for at, column in enumerate(table.columns):
        words = [text_width(word, BOLD, _small(size)) for word in column.heading.split(" ")]
        cells = [_needed(column, cell, size) for cell in {row[at] for row in rows}]
        widths.append(max(column.least, max(words + cells) + 2 * _INSET + 0.01))
    return widths


def _widths(table: Table, size: float) -> list[float]:
    """Widths that fill the page. Where it is too narrow, the widest columns give way, so figures stay whole."""
    widths = natural_widths(table, size)
    for at, width in enumerate(narrowest := sorted(widths)):
        if (share := (WIDTH - sum(narrowest[:at])) / (len(widths) - at)) < width:
            return [min(each, share) for each in widths]
    air = min(_AIR, (WIDTH - sum(widths)) / len(widths))
    growing = [at for at, column in enumerate(table.columns) if column.grow] or [widths.index(max(widths))]
    rest = (WIDTH - sum(widths) - air * len(widths)) / len(growing)
    return [width + air + rest * (at in growing) for at, width in enumerate(widths)]


def _row(columns: Sequence[Column], edges: Sequence[float], cells: Sequence[Cell], size: float, ink: Color) -> _Row:
    runs: list[_Run] = []
    tallest, wraps = size * LEADING, False
    for column, cell, left, right in zip(columns, cells, edges[:-1], edges[1:], strict=True):
        room, (font, points), small = right - left - 2 * _INSET, _type(column, cell, size), _small(size)
        fits = _needed(column, cell, size) <= room
        beside = fits and column.align == "left"
        lines = [(line, font, points, ink) for line in broken(cell.text, font, points, room)]
        beside = beside and len(lines) == 1
        lines += [] if beside else [(line, REGULAR, small, SOFT) for line in broken(cell.note, REGULAR, small, room)]
        height = sum(line[2] for line in lines) * LEADING
        down = -height / 2
        for line, face, tall, colour in lines:
            x = left + _INSET + (room - text_width(line, face, tall)) * SHARE_BEFORE[column.align]
            runs.append(_Run(x, down + tall * LEADING / 2, line, face, tall, colour))
            down += tall * LEADING
        if beside and cell.note:
            x = left + _INSET + text_width(cell.text, font, points) + _BEFORE_NOTE
            runs.append(_Run(x, (points - small) * 0.355, cell.note, REGULAR, small, SOFT))
        tallest, wraps = max(tallest, height), wraps or not fits
    return _Row(runs, [at for at, cell in enumerate(cells) if cell.shaded], tallest, wraps)


def laid_out(table: Table, size: float, padding: float) -> Layout:
    edges = list(accumulate(_widths(table, size), initial=0.0))
    plain = [Column(column.heading, column.align, bold=True) for column in table.columns]
    head = _row(plain, edges, [Cell(column.heading) for column in plain], _small(size), WHITE)
    rows = [_row(table.columns, edges, cells, size, INK) for cells in _cells(table)]
    return Layout(edges, head, rows, table.ruled, padding)


class TableBlock(Flowable):
    """A table under its `caption`, which repeats with the heading row. One no taller than `whole` is never split."""

    def __init__(self, layout: Layout, caption: Sequence[Flowable] = (), whole: float = 0) -> None:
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

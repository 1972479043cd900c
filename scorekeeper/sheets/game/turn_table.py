"""The table of turns: a column for each seat, from its name down to its final score."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from scorekeeper.core.phrases import signed
from scorekeeper.game.actions import Overtime, Resign
from scorekeeper.sheets.game.content import SeatColumn, SheetContent
from scorekeeper.sheets.game.marks import BINGO_RADIUS, cross_words, main_word
from scorekeeper.sheets.game.rows import TurnCell, TurnRow
from scorekeeper.sheets.layout.blocks import BARE_TABLE_STYLE, Figure, height_of
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, Text, fitted_text, text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import ACCENT, FAINT, INK, RULE, SOFT, TINT, WHITE, WIDTH

_SIZE = 8.5
_LINE = _SIZE * LEADING
_PAD = 1.3 * mm
_MARGIN = 1.1  # Above and below the lines of a row.
GUTTER = 2.5 * mm
_LABELS = 4.2 * mm
_FINAL = 7.6 * mm


class TurnTable:
    """A turn's main word, score and total share its first line.

    With two seats the other words follow on that line. With more, rows are `stacked`: the other words go on a second
    line. Four columns are so narrow that the square goes there too.
    """

    def __init__(self, content: SheetContent) -> None:
        self.content, cells = content, content.cells
        self.stacked = len(content.columns) > 2
        self.square_below = len(content.columns) > 3
        self.usual_rows = 10 if self.stacked else 22
        self.spare_height = _LINE * (2 if self.stacked else 1) + 2 * _MARGIN
        self.turns = max((row.number or 0 for row in content.rows), default=0)
        self.numbers = max(5 * mm, text_width(str(self.turns)) + 2 * mm)
        self.width = (WIDTH - self.numbers + GUTTER) / len(content.columns) - GUTTER
        self.square = 7.5 * mm if any(cell.square for cell in cells) else 0
        self.total = max([6.5 * mm, *(text_width(str(cell.total), BOLD, _SIZE) for cell in cells)]) + 2 * _PAD
        self.head = self._head()
        self.rows = [self._row(row) for row in content.rows]
        self.ending = self._ending()

    @property
    def height(self) -> float:
        """With no spare rows."""
        return sum(row.height for row in (self.head, *self.rows, self.ending))

    @property
    def usual_spare(self) -> int:
        """The empty rows that bring the table to its usual length."""
        return max(0, self.usual_rows - self.turns)

    def block(self, spare: int) -> Flowable:
        """The table with so many empty rows. It repeats the names on each page that it runs to."""
        empty = [self._row(TurnRow(self.turns + 1 + at, (None,) * len(self.content.columns))) for at in range(spare)]
        rows = [self.head, *self.rows, *empty, self.ending]
        return Table([[row] for row in rows], [WIDTH], [row.height for row in rows], BARE_TABLE_STYLE, repeatRows=1)

    def _left(self, seat: int) -> float:
        return self.numbers + seat * (self.width + GUTTER)

    def _head(self) -> Figure:
        columns, inner = self.content.columns, self.width - 2 * _PAD
        names = [fitted_text(to_markup(column.name), inner, (10.5, 9, 8.5), BOLD, WHITE) for column in columns]
        goals = _LINE if any(column.goal for column in columns) else 0
        bar = max(10.5 * LEADING, *(name.height for name in names)) + goals + 3

        def paint(pen: Pen) -> None:
            for seat, (column, name) in enumerate(zip(columns, names, strict=True)):
                left, right = self._left(seat), self._left(seat) + self.width
                pen.box(left, _LABELS, self.width, bar, fill=ACCENT)
                name.drawOn(pen, left + _PAD, _LABELS + goals + (bar - goals - name.height) / 2 + 0.4)
                if column.goal:
                    pen.write(left + _PAD, _LABELS + 7, column.goal, colour=WHITE, within=inner)
                pen.box(right - self.total, 0, self.total, _LABELS, fill=TINT)
                pen.write(left + _PAD, _LABELS / 2, "Play", colour=SOFT)
                pen.write(right - self.total - _PAD, _LABELS / 2, "Score", colour=SOFT, align="right")
                pen.write(right - _PAD, _LABELS / 2, "Total", colour=SOFT, align="right")

        return Figure(WIDTH, _LABELS + bar, paint)

    def _row(self, row: TurnRow) -> Figure:
        written = [self._written(cell) if cell else [] for cell in row.cells]
        needed = max(sum(max(_LINE, part.height) for part in parts) for parts in written) + 2 * _MARGIN
        height = max(self.spare_height, needed)

        def paint(pen: Pen) -> None:
            if row.number:
                pen.write(self.numbers - 1.5 * mm, _middle(height), str(row.number), colour=SOFT, align="right")
            for seat, (cell, parts) in enumerate(zip(row.cells, written, strict=True)):
                left, right = self._left(seat), self._left(seat) + self.width
                pen.box(right - self.total, 0, self.total, height, fill=TINT)
                pen.rule(left, height, right, height, RULE if row.number else FAINT, 0.3)
                if cell:
                    self._paint_cell(pen, cell, parts, left, height)

        return Figure(WIDTH, height, paint)

    def _written(self, cell: TurnCell) -> list[Text]:
        """A cell's words in one paragraph, or in two when rows are stacked."""
        main, rest = main_word(cell), cross_words(cell)
        room = self.width - _PAD - self.total
        first, second = self._indents(cell)
        score = text_width(_score(cell), REGULAR, _SIZE) + 2 * _PAD + (2.4 * BINGO_RADIUS if cell.bingo else 0)
        if self.stacked:
            parts = [(main, room - first - score), (rest, room - second)]
        else:
            parts = [(f"{main}\N{NO-BREAK SPACE} {rest}" if rest else main, room - first - score)]
        blocks = [text_block(markup, text_style(_SIZE)) for markup, _ in parts]
        for block, (_, width) in zip(blocks, parts, strict=True):
            height_of(block, width)
        return blocks

    def _indents(self, cell: TurnCell) -> tuple[float, float]:
        """The room that is left for the square before the main word, and before the words under it."""
        indent = self.square if cell.square or not self.stacked else 0
        return 0 if self.square_below else indent, indent

    def _paint_cell(self, pen: Pen, cell: TurnCell, parts: Sequence[Text], left: float, height: float) -> None:
        right, top, middle = left + self.width, height - _MARGIN, _middle(height)
        if cell.square:
            down = parts[0].height if self.square_below else 0
            pen.write(left + _PAD, middle - down, cell.square, REGULAR, _SIZE, colour=SOFT)
        for part, indent in zip(parts, self._indents(cell), strict=False):
            top -= part.height
            part.drawOn(pen, left + _PAD + indent, top)
        if score := _score(cell):
            end = right - self.total - _PAD
            pen.write(end, middle, score, REGULAR, _SIZE, align="right")
            pen.write(right - _PAD, middle, str(cell.total), BOLD, _SIZE, align="right")
            if cell.bingo:
                pen.star(end - text_width(score, REGULAR, _SIZE) - 1.4 * BINGO_RADIUS, middle, BINGO_RADIUS, ACCENT)

    def _ending(self) -> Figure:
        sums = [self._sum(column) for column in self.content.columns]
        height = max(sum(label.height + _MARGIN for label, _ in lines) for lines in sums) + _FINAL + 4

        def paint(pen: Pen) -> None:
            for seat, (column, lines) in enumerate(zip(self.content.columns, sums, strict=True)):
                left, right, top = self._left(seat), self._left(seat) + self.width, height - 1
                pen.rule(left, height, right, height, ACCENT, 0.9)
                for label, figure in lines:
                    label.drawOn(pen, left + _PAD, top - _MARGIN - label.height)
                    pen.write(right - _PAD, _middle(top), figure, REGULAR, _SIZE, align="right")
                    top -= label.height + _MARGIN
                self._paint_final(pen, column, left)

        return Figure(WIDTH, height, paint)

    def _sum(self, column: SeatColumn) -> list[tuple[Text, str]]:
        if not self.content.finished:
            return []
        lines = [("Subtotal", str(column.subtotal)), *((said, signed(points)) for said, points in column.ending)]
        blocks = [(text_block(to_markup(said), text_style(_SIZE)), figure) for said, figure in lines]
        for block, figure in blocks:
            height_of(block, self.width - 3 * _PAD - text_width(figure, REGULAR, _SIZE))
        return blocks

    def _paint_final(self, pen: Pen, column: SeatColumn, left: float) -> None:
        box = min(self.width * 0.4, 22 * mm)
        fill, colour, middle = ACCENT if column.won else None, WHITE if column.won else INK, _FINAL / 2
        pen.box(left + self.width - box, 0.5, box - 0.5, _FINAL - 1, fill=fill, edge=ACCENT, weight=1, radius=2)
        centre = left + self.width - box / 2
        pen.write(centre, middle, str(column.final), BOLD, 14, colour=colour, align="centre", within=box - 2 * _PAD)
        pen.write(left + _PAD, middle, "Final score" if self.content.finished else "Score so far", BOLD, 9.5)


def _score(cell: TurnCell) -> str:
    """What a line scored, with its sign if it is not a turn; nothing for a line that never scores."""
    if isinstance(cell.line.action, Overtime | Resign):
        return ""
    return str(cell.line.points) if cell.line.uses_turn else signed(cell.line.points)


def _middle(top: float) -> float:
    """The height of the middle of the capitals in a row's first line."""
    return top - _MARGIN - _SIZE * 0.645

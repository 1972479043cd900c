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
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, INK, RULE, SOFT, TINT, WHITE, WIDTH, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, Text, fitted_text, text_block, text_style, to_markup

_FONT_SIZE = 8.5
_LINE_HEIGHT = _FONT_SIZE * LEADING
_PAD = 1.3 * mm
_MARGIN = 1.1  # Above and below the lines of a row.
GUTTER = 2.5 * mm
_LABELS_HEIGHT = 4.2 * mm
_FINAL_HEIGHT = 7.6 * mm


class TurnTable:
    """The table of one game's turns, measured and ready to draw.

    A turn's main word, score and total share its first line. With two seats the other words follow on that line.
    With more, rows are `stacked`: the other words go on a second line. Four columns are so narrow that the square goes
    there too.
    """

    def __init__(self, content: SheetContent) -> None:
        self.content = content
        cells = content.cells
        self.stacked = len(content.columns) > 2
        self.square_below = len(content.columns) > 3
        self.usual_rows = 10 if self.stacked else 22
        self.row_height = _LINE_HEIGHT * (2 if self.stacked else 1) + 2 * _MARGIN
        self.turns = max((row.number or 0 for row in content.rows), default=0)
        self.numbers_width = max(5 * mm, text_width(str(self.turns)) + 2 * mm)
        self.column_width = (WIDTH - self.numbers_width + GUTTER) / len(content.columns) - GUTTER
        self.square_width = 7.5 * mm if any(cell.square for cell in cells) else 0
        self.total_width = (
            max([6.5 * mm, *(text_width(str(cell.total), BOLD, _FONT_SIZE) for cell in cells)]) + 2 * _PAD
        )
        self.head = self._head()
        self.rows = [self._row(row) for row in content.rows]
        self.ending = self._ending()

    @property
    def height(self) -> float:
        """The height of the table without any empty rows."""
        return sum(row.height for row in (self.head, *self.rows, self.ending))

    def empty_rows_within(self, height: float) -> int:
        """Return how many empty rows fit in `height`, up to those that bring the table to its usual length."""
        return max(0, min(self.usual_rows - self.turns, int(height // self.row_height)))

    def block(self, empty_rows: int) -> Flowable:
        """Return the table with some empty rows added. It repeats the names on each page that it runs to."""
        no_cells = (None,) * len(self.content.columns)
        empty = [self._row(TurnRow(self.turns + 1 + index, no_cells)) for index in range(empty_rows)]
        rows = [self.head, *self.rows, *empty, self.ending]
        return Table([[row] for row in rows], [WIDTH], [row.height for row in rows], BARE_TABLE_STYLE, repeatRows=1)

    def _edges(self, seat: int) -> tuple[float, float]:
        """Return the left and right edges of a seat's column."""
        left = self.numbers_width + seat * (self.column_width + GUTTER)
        return left, left + self.column_width

    def _head(self) -> Figure:
        columns = self.content.columns
        inner = self.column_width - 2 * _PAD
        names = [fitted_text(to_markup(column.name), inner, (10.5, 9, 8.5), BOLD, WHITE) for column in columns]
        goals = _LINE_HEIGHT if any(column.goal for column in columns) else 0
        bar = max(10.5 * LEADING, *(name.height for name in names)) + goals + 3

        def paint(pen: Pen) -> None:
            for seat, (column, name) in enumerate(zip(columns, names, strict=True)):
                left, right = self._edges(seat)
                pen.box(left, _LABELS_HEIGHT, self.column_width, bar, fill=ACCENT)
                name.drawOn(pen, left + _PAD, _LABELS_HEIGHT + goals + (bar - goals - name.height) / 2 + 0.4)
                if column.goal:
                    pen.write(left + _PAD, _LABELS_HEIGHT + 7, column.goal, colour=WHITE, within=inner)
                pen.box(right - self.total_width, 0, self.total_width, _LABELS_HEIGHT, fill=TINT)
                pen.write(left + _PAD, _LABELS_HEIGHT / 2, "Play", colour=SOFT)
                pen.write(right - self.total_width - _PAD, _LABELS_HEIGHT / 2, "Score", colour=SOFT, align="right")
                pen.write(right - _PAD, _LABELS_HEIGHT / 2, "Total", colour=SOFT, align="right")

        return Figure(WIDTH, _LABELS_HEIGHT + bar, paint)

    def _row(self, row: TurnRow) -> Figure:
        paragraphs = [self._paragraphs(cell) if cell else [] for cell in row.cells]
        needed = max(sum(max(_LINE_HEIGHT, part.height) for part in parts) for parts in paragraphs) + 2 * _MARGIN
        height = max(self.row_height, needed)

        def paint(pen: Pen) -> None:
            if row.number:
                pen.write(
                    self.numbers_width - 1.5 * mm,
                    _first_line_middle(height),
                    str(row.number),
                    colour=SOFT,
                    align="right",
                )
            for seat, (cell, parts) in enumerate(zip(row.cells, paragraphs, strict=True)):
                left, right = self._edges(seat)
                pen.box(right - self.total_width, 0, self.total_width, height, fill=TINT)
                pen.rule(left, height, right, height, RULE if row.number else FAINT, 0.3)
                if cell:
                    self._paint_cell(pen, cell, parts, left, height)

        return Figure(WIDTH, height, paint)

    def _paragraphs(self, cell: TurnCell) -> list[Text]:
        """Return a cell's words, measured, in one paragraph, or in two when rows are stacked."""
        main = main_word(cell)
        rest = cross_words(cell)
        room = self.column_width - _PAD - self.total_width
        first_indent, second_indent = self._indents(cell)
        score = (
            text_width(_score_text(cell), REGULAR, _FONT_SIZE) + 2 * _PAD + (2.4 * BINGO_RADIUS if cell.bingo else 0)
        )
        if self.stacked:
            return [_measured(main, room - first_indent - score), _measured(rest, room - second_indent)]
        return [_measured(f"{main}\N{NO-BREAK SPACE} {rest}" if rest else main, room - first_indent - score)]

    def _indents(self, cell: TurnCell) -> tuple[float, float]:
        """Return the room that is left for the square before the main word, and before the words under it."""
        indent = self.square_width if cell.square or not self.stacked else 0
        return (0, indent) if self.square_below else (indent, indent)

    def _paint_cell(self, pen: Pen, cell: TurnCell, parts: Sequence[Text], left: float, height: float) -> None:
        right = left + self.column_width
        top = height - _MARGIN
        middle = _first_line_middle(height)
        if cell.square:
            down = parts[0].height if self.square_below else 0
            pen.write(left + _PAD, middle - down, cell.square, REGULAR, _FONT_SIZE, colour=SOFT)
        for part, indent in zip(parts, self._indents(cell), strict=False):
            top -= part.height
            part.drawOn(pen, left + _PAD + indent, top)
        if score := _score_text(cell):
            end = right - self.total_width - _PAD
            pen.write(end, middle, score, REGULAR, _FONT_SIZE, align="right")
            pen.write(right - _PAD, middle, str(cell.total), BOLD, _FONT_SIZE, align="right")
            if cell.bingo:
                pen.star(
                    end - text_width(score, REGULAR, _FONT_SIZE) - 1.4 * BINGO_RADIUS, middle, BINGO_RADIUS, ACCENT
                )

    def _ending(self) -> Figure:
        sums = [self._ending_lines(column) for column in self.content.columns]
        height = max(sum(label.height + _MARGIN for label, _ in lines) for lines in sums) + _FINAL_HEIGHT + 4

        def paint(pen: Pen) -> None:
            for seat, (column, lines) in enumerate(zip(self.content.columns, sums, strict=True)):
                left, right = self._edges(seat)
                top = height - 1
                pen.rule(left, height, right, height, ACCENT, 0.9)
                for label, figure in lines:
                    label.drawOn(pen, left + _PAD, top - _MARGIN - label.height)
                    pen.write(right - _PAD, _first_line_middle(top), figure, REGULAR, _FONT_SIZE, align="right")
                    top -= label.height + _MARGIN
                self._paint_final(pen, column, left)

        return Figure(WIDTH, height, paint)

    def _ending_lines(self, column: SeatColumn) -> list[tuple[Text, str]]:
        """Return the label and the figure of each line from a finished seat's subtotal down to its final score."""
        if not self.content.finished:
            return []
        lines = [("Subtotal", str(column.subtotal)), *((label, signed(points)) for label, points in column.ending)]
        room = self.column_width - 3 * _PAD
        return [
            (_measured(to_markup(label), room - text_width(figure, REGULAR, _FONT_SIZE)), figure)
            for label, figure in lines
        ]

    def _paint_final(self, pen: Pen, column: SeatColumn, left: float) -> None:
        box = min(self.column_width * 0.4, 22 * mm)
        fill = ACCENT if column.won else None
        colour = WHITE if column.won else INK
        middle = _FINAL_HEIGHT / 2
        pen.box(
            left + self.column_width - box,
            0.5,
            box - 0.5,
            _FINAL_HEIGHT - 1,
            fill=fill,
            edge=ACCENT,
            weight=1,
            radius=2,
        )
        centre = left + self.column_width - box / 2
        pen.write(centre, middle, str(column.final), BOLD, 14, colour=colour, align="centre", within=box - 2 * _PAD)
        pen.write(left + _PAD, middle, "Final score" if self.content.finished else "Score so far", BOLD, 9.5)


def _measured(markup: str, width: float) -> Text:
    """Return a paragraph that is already broken into lines, so that its height is known."""
    block = text_block(markup, text_style(_FONT_SIZE))
    height_of(block, width)
    return block


def _score_text(cell: TurnCell) -> str:
    """Return what a line scored, with its sign if it is not a turn. A line that never scores has no figure."""
    if isinstance(cell.line.action, Overtime | Resign):
        return ""
    return str(cell.line.points) if cell.line.uses_turn else signed(cell.line.points)


def _first_line_middle(top: float) -> float:
    """Return the height of the middle of the capitals in a row's first line."""
    return top - _MARGIN - _FONT_SIZE * 0.645

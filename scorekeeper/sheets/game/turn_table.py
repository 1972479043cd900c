"""The table of turns: a column for each seat, from its name down to its final score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from scorekeeper.core.phrases import signed
from scorekeeper.core.priority import let_others_run
from scorekeeper.sheets.game.content import SheetContent, TurnCell
from scorekeeper.sheets.game.marks import BINGO_RADIUS, main_word_markup, other_words_markup
from scorekeeper.sheets.layout.blocks import BARE_TABLE_STYLE, Figure, height_of
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, INK, RULE, SOFT, TINT, WHITE, WIDTH, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, Text, fitted_text, text_block, text_style, to_markup
from scorekeeper.wording.game.results import tally_lines

GUTTER = 2.5 * mm  # Between two seats' columns.
_SIZE = 8.5  # Of the type.
_LINE_HEIGHT = _SIZE * LEADING
_PAD = 1.3 * mm  # Beside the text of a row.
_MARGIN = 1.1  # Above and below it.
_LABELS_HEIGHT = 4.2 * mm
_FINAL_HEIGHT = 7.6 * mm


class TurnTable:
    """The table of one game's turns, measured and ready to draw."""

    def __init__(self, content: SheetContent) -> None:
        self.game = content.game
        self.turns = content.turns
        self.seats = range(len(content.names))
        self.stacked = len(self.seats) > 2  # The other words go under the main word, and not after it.
        self.square_below = len(self.seats) > 3  # Four columns are so narrow that the square goes there too.
        self.row_height = _LINE_HEIGHT * (2 if self.stacked else 1) + 2 * _MARGIN
        self.numbers_width = max(5 * mm, text_width(str(self.turns)) + 2 * mm)
        self.column_width = (WIDTH - self.numbers_width + GUTTER) / len(self.seats) - GUTTER
        self.square_width = 7.5 * mm if any(cell.square for cell in content.cells) else 0
        totals = [*self.game.setup.handicaps, *(cell.total for cell in content.cells)]
        total_widths = [text_width(str(total), BOLD, _SIZE) for total in totals]
        self.total_width = max([6.5 * mm, *total_widths]) + 2 * _PAD
        start = [self._handicap_row()] if self.game.setup.has_handicaps else []
        self.rows = [self._head(), *start, *self._turn_rows(content.cells)]
        self.ending = self._ending()
        self.height = sum(row.height for row in self.rows) + self.ending.height  # Without any empty rows.

    def empty_rows_within(self, height: float) -> int:
        """Return how many empty rows fit in `height`, up to those that bring the table to its usual length."""
        usual_rows = 10 if self.stacked else 22
        return max(0, min(usual_rows - self.turns, int(height // self.row_height)))

    def block(self, empty_rows: int) -> Flowable:
        """Return the table with some empty rows added. It repeats the names on each page that it runs to."""
        empty = [self._row(self.turns + 1 + index, [None] * len(self.seats)) for index in range(empty_rows)]
        rows = [*self.rows, *empty, self.ending]
        return Table([[row] for row in rows], [WIDTH], [row.height for row in rows], BARE_TABLE_STYLE, repeatRows=1)

    def _edges(self, seat: int) -> tuple[float, float]:
        """Return the left and right edges of a seat's column."""
        left = self.numbers_width + seat * (self.column_width + GUTTER)
        return left, left + self.column_width

    def _head(self) -> Figure:
        """Return a bar with each seat's name and any Finish Line target, over the labels of its column."""
        seats = self.game.setup.seats
        inner = self.column_width - 2 * _PAD
        names = [fitted_text(to_markup(seat.name), inner, (10.5, 9, 8.5), BOLD, WHITE) for seat in seats]
        names_height = max(10.5 * LEADING, *(name.height for name in names)) + 3
        target_height = _LINE_HEIGHT if any(seat.target is not None for seat in seats) else 0

        def paint(pen: Pen) -> None:
            for index, (seat, name) in enumerate(zip(seats, names, strict=True)):
                left, right = self._edges(index)
                pen.box(left, _LABELS_HEIGHT, self.column_width, names_height + target_height, fill=ACCENT)
                name.drawOn(pen, left + _PAD, _LABELS_HEIGHT + target_height + (names_height - name.height) / 2 + 0.4)
                if seat.target is not None:
                    target = f"{seat.level.title()}, target {seat.target}"
                    pen.write(left + _PAD, _LABELS_HEIGHT + 7, target, colour=WHITE, within=inner)
                pen.box(right - self.total_width, 0, self.total_width, _LABELS_HEIGHT, fill=TINT)
                pen.write(left + _PAD, _LABELS_HEIGHT / 2, "Play", colour=SOFT)
                pen.write(right - self.total_width - _PAD, _LABELS_HEIGHT / 2, "Score", colour=SOFT, align="right")
                pen.write(right - _PAD, _LABELS_HEIGHT / 2, "Total", colour=SOFT, align="right")

        return Figure(WIDTH, _LABELS_HEIGHT + names_height + target_height, paint)

    def _handicap_row(self) -> Figure:
        """Return the row above the first turn, with the points that each seat starts with."""
        height = _LINE_HEIGHT + 2 * _MARGIN
        middle = _first_line_middle(height)

        def paint(pen: Pen) -> None:
            for seat, handicap in enumerate(self.game.setup.handicaps):
                left, right = self._edges(seat)
                pen.box(right - self.total_width, 0, self.total_width, height, fill=TINT)
                pen.rule(left, height, right, height, RULE, 0.3)
                if handicap:
                    indent = 0 if self.stacked else self.square_width
                    pen.write(left + _PAD + indent, middle, "Handicap", REGULAR, _SIZE)
                    pen.write(right - self.total_width - _PAD, middle, signed(handicap), REGULAR, _SIZE, align="right")
                pen.write(right - _PAD, middle, str(handicap), BOLD, _SIZE, align="right")

        return Figure(WIDTH, height, paint)

    def _turn_rows(self, cells: Sequence[TurnCell]) -> Iterator[Figure]:
        """Yield a numbered row for each turn and, under it, rows for what else happened before the seats' next."""
        turns = {(cell.turn, cell.seat): cell for cell in cells if cell.line.uses_turn}
        others = defaultdict(list)
        for cell in cells:
            if not cell.line.uses_turn:
                others[cell.turn, cell.seat].append(cell)
        for turn in range(self.turns + 1):
            if turn:
                yield self._row(turn, [turns.get((turn, seat)) for seat in self.seats])
            for row in zip_longest(*(others[turn, seat] for seat in self.seats)):
                yield self._row(None, row)

    def _row(self, number: int | None, cells: Sequence[TurnCell | None]) -> Figure:
        let_others_run()
        paragraphs = [self._paragraphs(cell) if cell else [] for cell in cells]
        needed = max(sum(max(_LINE_HEIGHT, part.height) for part in parts) for parts in paragraphs) + 2 * _MARGIN
        height = max(self.row_height, needed)

        def paint(pen: Pen) -> None:
            if number:
                middle = _first_line_middle(height)
                pen.write(self.numbers_width - 1.5 * mm, middle, str(number), colour=SOFT, align="right")
            for seat, (cell, parts) in enumerate(zip(cells, paragraphs, strict=True)):
                left, right = self._edges(seat)
                pen.box(right - self.total_width, 0, self.total_width, height, fill=TINT)
                pen.rule(left, height, right, height, RULE if number else FAINT, 0.3)
                if cell:
                    self._paint_cell(pen, cell, parts, height)

        return Figure(WIDTH, height, paint)

    def _paragraphs(self, cell: TurnCell) -> list[Text]:
        """Return a cell's words, measured, in one paragraph, or in two when rows are stacked."""
        main, rest = main_word_markup(cell), other_words_markup(cell)
        room = self.column_width - _PAD - self.total_width
        first_indent, second_indent = self._indents(cell)
        star_width = 2.4 * BINGO_RADIUS if cell.bingo else 0
        first_room = room - first_indent - (text_width(cell.score, REGULAR, _SIZE) + 2 * _PAD + star_width)
        if self.stacked:
            return [_measured(main, first_room), _measured(rest, room - second_indent)]
        return [_measured(f"{main}\N{NO-BREAK SPACE} {rest}" if rest else main, first_room)]

    def _indents(self, cell: TurnCell) -> tuple[float, float]:
        """Return the room that is left for the square before the main word, and before the words under it."""
        indent = self.square_width if cell.square or not self.stacked else 0
        return (0, indent) if self.square_below else (indent, indent)

    def _paint_cell(self, pen: Pen, cell: TurnCell, parts: Sequence[Text], height: float) -> None:
        left, right = self._edges(cell.seat)
        top = height - _MARGIN
        middle = _first_line_middle(height)
        if cell.square:
            down = parts[0].height if self.square_below else 0
            pen.write(left + _PAD, middle - down, cell.square, REGULAR, _SIZE, colour=SOFT)
        for part, indent in zip(parts, self._indents(cell), strict=False):
            top -= part.height
            part.drawOn(pen, left + _PAD + indent, top)
        if cell.score:
            end = right - self.total_width - _PAD
            pen.write(end, middle, cell.score, REGULAR, _SIZE, align="right")
            pen.write(right - _PAD, middle, str(cell.total), BOLD, _SIZE, align="right")
            if cell.bingo:
                pen.star(end - text_width(cell.score, size=_SIZE) - 1.4 * BINGO_RADIUS, middle, BINGO_RADIUS, ACCENT)

    def _ending(self) -> Figure:
        """Return the foot of the table: each seat's final score, and above it how that came from the subtotal."""
        tallies = [list(self._tally(seat)) for seat in self.seats]
        height = max(sum(label.height + _MARGIN for label, _ in tally) for tally in tallies) + _FINAL_HEIGHT + 4

        def paint(pen: Pen) -> None:
            for seat, tally in enumerate(tallies):
                left, right = self._edges(seat)
                top = height - 1
                pen.rule(left, height, right, height, ACCENT, 0.9)
                for label, points in tally:
                    label.drawOn(pen, left + _PAD, top - _MARGIN - label.height)
                    pen.write(right - _PAD, _first_line_middle(top), points, REGULAR, _SIZE, align="right")
                    top -= label.height + _MARGIN
                self._paint_final_score(pen, seat)

        return Figure(WIDTH, height, paint)

    def _tally(self, seat: int) -> Iterator[tuple[Text, str]]:
        """Yield the label and the points of a seat's subtotal and of what is added to it, if the game is finished."""
        if self.game.outcome:
            added = [(label, signed(points)) for label, points in tally_lines(self.game, seat)]
            for label, points in [("Subtotal", str(self.game.state.points[seat])), *added]:
                room = self.column_width - 3 * _PAD - text_width(points, REGULAR, _SIZE)
                yield _measured(to_markup(label), room), points

    def _paint_final_score(self, pen: Pen, seat: int) -> None:
        left, right = self._edges(seat)
        width = min(self.column_width * 0.4, 22 * mm)
        fill, ink = (ACCENT, WHITE) if seat in self.game.winners else (None, INK)
        middle = _FINAL_HEIGHT / 2
        score = str(self.game.scores[seat])
        pen.box(right - width, 0.5, width - 0.5, _FINAL_HEIGHT - 1, fill=fill, edge=ACCENT, weight=1, radius=2)
        pen.write(right - width / 2, middle, score, BOLD, 14, colour=ink, align="centre", within=width - 2 * _PAD)
        pen.write(left + _PAD, middle, "Final score" if self.game.outcome else "Score so far", BOLD, 9.5)


def _measured(markup: str, width: float) -> Text:
    """Return a paragraph that is already broken into lines, so that its height is known."""
    block = text_block(markup, text_style(_SIZE))
    height_of(block, width)
    return block


def _first_line_middle(top: float) -> float:
    """Return the height of the middle of the capitals in a row's first line."""
    return top - _MARGIN - _SIZE * 0.645

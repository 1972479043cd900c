"""The band under the turns: the final board and, beside it, the chart, the best plays, the key and the notes."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count
from math import ceil

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.sheets.game.board_figure import BOARD_MARGIN, SMALLEST_SQUARE, board_figure
from scorekeeper.sheets.game.content import SheetContent
from scorekeeper.sheets.game.marks import key_to_marks, main_word_markup
from scorekeeper.sheets.layout.blocks import Figure, GridCell, grid, height_of, stack_height, with_gap
from scorekeeper.sheets.layout.fonts import BOLD
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, INK, RULE, SOFT, WIDTH, Pen, text_width
from scorekeeper.sheets.layout.text import heading_block, text_block, text_style, to_markup

_GUTTER = 6 * mm
_GAP = 1.8 * mm
_SHORTEST_CHART = 20 * mm
_TALLEST_CHART = 42 * mm
# Only a correction of many turns is longer. It is set in pieces, as a paragraph is measured anew for each page.
_LONGEST_NOTE = 4_000
_WIDEST_BOARD = 106 * mm
_SAMPLE_WIDTH = 8 * mm  # Of the piece of a seat's line that is the chart's legend.
# The colour and the dashes of each seat's line in the chart. The dashes tell the lines apart in black and white.
_SEAT_COLOURS = (ACCENT, HexColor("#b4481c"), HexColor("#24559c"), INK)
_SEAT_DASHES: tuple[list[float], ...] = ([], [3.5, 2.6], [0.1, 2.4], [6, 2.6, 0.1, 2.6])


class ReviewBand:
    """A picture with a column of text beside it. The picture is the board, or the chart if there is no board."""

    def __init__(self, content: SheetContent, notes: Sequence[str]) -> None:
        self.content = content
        self.layout = content.game.setup.rules.board
        if content.board is not None:
            squares = (SMALLEST_SQUARE, 4.2 * mm, 6 * mm)
            heights = [min(_WIDEST_BOARD, BOARD_MARGIN + self.layout.size * square) for square in squares]
        else:
            heights = [30 * mm, 45 * mm, 70 * mm] if content.turns else [0, 0, 0]
        self.smallest, self.usual, self.largest = heights  # Of the picture.
        self.notes = _note_blocks(notes)
        self.see_overleaf = [_heading("Notes"), with_gap(1, text_block("Overleaf.", text_style(colour=SOFT)))]
        self._chart_room = _SHORTEST_CHART if content.turns and content.board is not None else 0  # Kept above the text.
        self._blocks_beside = cache(self._best_plays_and_key)  # Fitting asks for the same widths many times.

    def usual_height(self, notes: Sequence[Flowable]) -> float:
        """Return the height of the band with its picture at the usual size and `notes` beside it."""
        return max(self.usual, self._text_height(self.usual, notes) + self._chart_room)

    def band_within(self, height: float, notes: Sequence[Flowable]) -> Flowable | None:
        """Return the band with the largest picture that lets it fit `height`, or None if it cannot fit."""
        for side in (min(height, self.largest), min(height, self.usual), self.smallest):
            if self.smallest <= side <= height and self._text_height(side, notes) + self._chart_room <= height:
                return self.band(side, notes)
        return None

    def band(self, side: float, notes: Sequence[Flowable]) -> Flowable:
        """Return the band with a picture that is `side` high."""
        beside_width = self._width_beside(side)
        picture_width = WIDTH - beside_width - _GUTTER
        beside = [*self._blocks_beside(beside_width), *notes]
        picture: GridCell = None
        if self.content.board is not None:
            picture = board_figure(self.layout, self.content.board, side)
            if self.content.turns:
                spare = side - self._text_height(side, notes)
                beside = self._chart(beside_width, min(_TALLEST_CHART, max(self._chart_room, spare))) + beside
        elif self.content.turns:
            picture = self._chart(picture_width, side)
        return grid([[picture, None, beside]], [picture_width, _GUTTER, beside_width])

    def _width_beside(self, side: float) -> float:
        return WIDTH - _GUTTER - (WIDTH / 2 if self.content.board is None else side)

    def _text_height(self, side: float, notes: Sequence[Flowable]) -> float:
        width = self._width_beside(side)
        return stack_height([*self._blocks_beside(width), *notes], width) + _GAP

    def _chart(self, width: float, height: float) -> list[Flowable]:
        heading = _heading("Totals, turn by turn")
        series = [self.content.running_totals(seat) for seat in range(len(self.content.names))]
        height -= height_of(heading, width)
        return [heading, Figure(width, height, lambda pen: _paint_chart(pen, series, width, height))]

    def _best_plays_and_key(self, width: float) -> list[Flowable]:
        blocks = [_heading("Best plays"), self._best_plays(width)] if self.content.turns else []
        key = key_to_marks(self.content, width)
        return [*blocks, _heading("Key"), key] if key else blocks

    def _best_plays(self, width: float) -> Flowable:
        """Return a row for each seat. It begins with a sample of the seat's line, so it is the chart's legend too."""
        standing = [cell for cell in self.content.cells if isinstance(cell.line, PlayLine) and not cell.withdrawn]
        rows = []
        for seat, name in enumerate(self.content.names):
            play = "<i>No play</i>"
            if own := [cell for cell in standing if cell.seat == seat]:
                cell = max(own, key=lambda cell: cell.line.points)
                words = f"{cell.square} {main_word_markup(cell)} for " if cell.words else ""
                play = f"{words}<b>{cell.line.points}</b> in turn {cell.turn}"
            ends = [(0.7, 1.6 * mm), (_SAMPLE_WIDTH - 2 * mm, 1.6 * mm)]
            sample = Figure(_SAMPLE_WIDTH, 3.4 * mm, partial(_paint_seat_line, seat, ends))
            rows.append([sample, text_block(to_markup(name)), None, text_block(play)])
        names_width = min(max(map(text_width, self.content.names)) + 1, width * 0.5)
        plays_width = width - _SAMPLE_WIDTH - names_width - 3 * mm
        return with_gap(1, grid(rows, [_SAMPLE_WIDTH, names_width, 3 * mm, plays_width]))


def _note_blocks(notes: Sequence[str]) -> list[Flowable]:
    if not notes:
        return []
    style = text_style(indent=text_width(str(len(notes)), BOLD) + 1.8 * mm)
    blocks = [_heading("Notes")]
    for number, note in enumerate(notes, 1):
        pieces = textwrap.wrap(note, _LONGEST_NOTE) if len(note) > _LONGEST_NOTE else [note]
        for index, piece in enumerate(pieces):
            let_others_run()
            blocks.append(with_gap(1, text_block(to_markup(piece), style, number=str(number) if index == 0 else None)))
    return blocks


def _heading(title: str) -> Flowable:
    return with_gap(_GAP, heading_block(title, 8.5, ACCENT))


def _paint_chart(pen: Pen, series: Sequence[Sequence[int]], width: float, height: float) -> None:
    """Paint a line chart. Each series is one seat's total before the first turn and after each."""
    turns = max(1, len(series[0]) - 1)
    low = min(0, *map(min, series))
    high = max(10, *map(max, series))
    bottom = 4.2 * mm
    plot_height = height - bottom - 1.6 * mm
    score_step = _round_step(high - low, min(6, plot_height / (3.4 * mm)))
    gridlines = range(ceil(low / score_step) * score_step, high + 1, score_step)
    left = max(text_width(str(score)) for score in gridlines) + 1.5 * mm
    plot_width = width - left - text_width(str(turns)) / 2

    def x_of(turn: int) -> float:
        return left + plot_width * turn / turns

    def y_of(total: int) -> float:
        return bottom + plot_height * (total - low) / (high - low)

    for score in gridlines:
        pen.rule(left, y_of(score), x_of(turns), y_of(score), FAINT if score else RULE)
        pen.write(left - 1.5 * mm, y_of(score), str(score), colour=SOFT, align="right")
    turn_step = _round_step(turns, plot_width / (9 * mm))
    for turn in range(turn_step, turns + 1, turn_step):
        pen.write(x_of(turn), 1.5 * mm, str(turn), colour=SOFT, align="centre")
    for seat, totals in enumerate(series):
        _paint_seat_line(seat, [(x_of(turn), y_of(total)) for turn, total in enumerate(totals)], pen)


def _round_step(span: int, most: float) -> int:
    """Return the least round number that crosses `span` in `most` steps or fewer."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span / step <= most)


def _paint_seat_line(seat: int, points: Sequence[tuple[float, float]], pen: Pen) -> None:
    path = pen.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    pen.setStrokeColor(_SEAT_COLOURS[seat])
    pen.setLineWidth(1.3)
    pen.setLineCap(1)
    pen.setLineJoin(1)
    pen.setDash(_SEAT_DASHES[seat])
    pen.drawPath(path)

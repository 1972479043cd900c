"""The band under the turns: the final board and, beside it, the chart, the best plays, the key and the notes."""

import textwrap
from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.game.board_figure import SMALLEST_SQUARE, board_figure, board_side
from scorekeeper.sheets.game.chart import SAMPLE, chart, sample
from scorekeeper.sheets.game.content import SheetContent
from scorekeeper.sheets.game.marks import key, main_word
from scorekeeper.sheets.layout.blocks import GridCell, grid, height_of, stack_height, with_gap
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import text_width
from scorekeeper.sheets.layout.text import text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import ACCENT, SOFT, WIDTH

_GUTTER = 6 * mm
_GAP = 1.8 * mm
_SHORTEST_CHART, _TALLEST_CHART = 20 * mm, 42 * mm
# Only a correction of many turns is longer. It is set in pieces, as a paragraph is measured anew for each page.
_LONGEST_NOTE = 4_000
_WIDEST_BOARD = 106 * mm


class ReviewBand:
    """With no board, the chart takes its place. `smallest`, `usual` and `largest` are heights of that picture."""

    def __init__(self, content: SheetContent) -> None:
        self.content = content
        self.played = any(row.number for row in content.rows)
        self.smallest, self.usual, self.largest = (30 * mm, 45 * mm, 70 * mm) if self.played else (0.0, 0.0, 0.0)
        if content.board is not None:
            self.smallest, self.usual, self.largest = (
                min(_WIDEST_BOARD, board_side(content.layout, square)) for square in (SMALLEST_SQUARE, 4.2 * mm, 6 * mm)
            )
        look = text_style(indent=text_width(str(len(content.notes)), BOLD) + 1.8 * mm)
        notes = [
            with_gap(1, text_block(to_markup(piece), look, number=None if at else str(number)))
            for number, note in enumerate(content.notes, 1)
            for at, piece in enumerate(textwrap.wrap(note, _LONGEST_NOTE) if len(note) > _LONGEST_NOTE else [note])
        ]
        self.notes = [_heading("Notes"), *notes] if notes else []
        self.overleaf = [_heading("Notes"), with_gap(1, text_block("Overleaf.", text_style(8, REGULAR, SOFT)))]
        self._beside: dict[float, list[Flowable]] = {}

    def needed(self, notes: Sequence[Flowable]) -> float:
        """The height of the band with its picture at the usual size and `notes` beside it."""
        return max(self.usual, self._words_height(self.usual, notes) + self._least_chart)

    def within(self, height: float, notes: Sequence[Flowable]) -> Flowable | None:
        """The band in so much height, with the picture as large as that allows; None if it cannot be done."""
        for side in (min(height, self.largest), min(height, self.usual), self.smallest):
            if self.smallest <= side <= height and self._words_height(side, notes) + self._least_chart <= height:
                return self.band(side, notes)
        return None

    def band(self, side: float, notes: Sequence[Flowable]) -> Flowable:
        board, width = self.content.board, self._width(side)
        words = [*self._summary(width), *notes]
        picture: GridCell = None
        if board is not None:
            picture = board_figure(self.content.layout, board, side)
            if self.played:
                spare = side - self._words_height(side, notes)
                words = [*self._chart(width, min(_TALLEST_CHART, max(self._least_chart, spare))), *words]
        elif self.played:
            picture = self._chart(WIDTH - width - _GUTTER, side)
        return grid([[picture, None, words]], [WIDTH - width - _GUTTER, _GUTTER, width])

    @property
    def _least_chart(self) -> float:
        return _SHORTEST_CHART if self.played and self.content.board is not None else 0

    def _width(self, side: float) -> float:
        return WIDTH - _GUTTER - (WIDTH / 2 if self.content.board is None else side)

    def _words_height(self, side: float, notes: Sequence[Flowable]) -> float:
        width = self._width(side)
        return stack_height([*self._summary(width), *notes], width) + _GAP

    def _chart(self, width: float, height: float) -> list[Flowable]:
        heading = _heading("Totals, turn by turn")
        series = [column.totals for column in self.content.columns]
        return [heading, chart(series, width, height - height_of(heading, width))]

    def _summary(self, width: float) -> list[Flowable]:
        if width not in self._beside:
            marks = key(self.content, width)
            best = [_heading("Best plays"), self._best_plays(width)] if self.played else []
            self._beside[width] = [*best, *([_heading("Key"), *marks] if marks else [])]
        return self._beside[width]

    def _best_plays(self, width: float) -> Flowable:
        """Each seat's row begins with its line, which makes this the chart's legend too."""
        rows = []
        for seat, column in enumerate(self.content.columns):
            play = "<i>No play</i>"
            if column.best:
                turn, cell = column.best
                words = f"{cell.square} {main_word(cell)} for " if cell.words else ""
                play = f"{words}<b>{cell.line.points}</b> in turn {turn}"
            rows.append([sample(seat), text_block(to_markup(column.name)), None, text_block(play)])
        longest = max(text_width(column.name) for column in self.content.columns) + 1
        names = min(longest, width * 0.5)
        return with_gap(1, grid(rows, [SAMPLE, names, 3 * mm, width - SAMPLE - names - 3 * mm]))


def _heading(title: str) -> Flowable:
    heading = text_block(title, text_style(8.5, BOLD, ACCENT))
    heading.keepWithNext = True
    return with_gap(_GAP, heading)

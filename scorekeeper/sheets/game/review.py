"""The band under the turns: the final board and, beside it, the chart, the best plays, the key and the notes."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.game.board_figure import SMALLEST_SQUARE, board_figure, board_side
from scorekeeper.sheets.game.chart import SAMPLE_WIDTH, line_sample, totals_chart
from scorekeeper.sheets.game.content import SheetContent
from scorekeeper.sheets.game.marks import key_to_marks, main_word
from scorekeeper.sheets.layout.blocks import GridCell, grid, height_of, stack_height, with_gap
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import ACCENT, SOFT, WIDTH, text_width
from scorekeeper.sheets.layout.text import text_block, text_style, to_markup

_GUTTER = 6 * mm
_GAP = 1.8 * mm
_SHORTEST_CHART = 20 * mm
_TALLEST_CHART = 42 * mm
# Only a correction of many turns is longer. It is set in pieces, as a paragraph is measured anew for each page.
_LONGEST_NOTE = 4_000
_WIDEST_BOARD = 106 * mm


class PictureSizes(NamedTuple):
    """The heights that the band's picture may have."""

    smallest: float
    usual: float
    largest: float


class ReviewBand:
    """A picture with a column of text beside it. The picture is the board, or the chart if there is no board."""

    def __init__(self, content: SheetContent) -> None:
        self.content = content
        self.has_turns = any(row.number for row in content.rows)
        if content.board is not None:
            sides = (board_side(content.layout, square) for square in (SMALLEST_SQUARE, 4.2 * mm, 6 * mm))
            self.sizes = PictureSizes(*(min(_WIDEST_BOARD, side) for side in sides))
        else:
            self.sizes = PictureSizes(30 * mm, 45 * mm, 70 * mm) if self.has_turns else PictureSizes(0, 0, 0)
        self.notes = _notes(content.notes)
        self.notes_overleaf = [_heading("Notes"), with_gap(1, text_block("Overleaf.", text_style(8, REGULAR, SOFT)))]
        # The room that is kept for a chart above the text.
        self._least_chart = _SHORTEST_CHART if self.has_turns and content.board is not None else 0
        self._summaries: dict[float, list[Flowable]] = {}

    def usual_height(self, notes: Sequence[Flowable]) -> float:
        """Return the height of the band with its picture at the usual size and `notes` beside it."""
        return max(self.sizes.usual, self._text_height(self.sizes.usual, notes) + self._least_chart)

    def band_within(self, height: float, notes: Sequence[Flowable]) -> Flowable | None:
        """Return the band with the largest picture that lets it fit `height`, or None if it cannot fit."""
        smallest, usual, largest = self.sizes
        for side in (min(height, largest), min(height, usual), smallest):
            if smallest <= side <= height and self._text_height(side, notes) + self._least_chart <= height:
                return self.band(side, notes)
        return None

    def band(self, side: float, notes: Sequence[Flowable]) -> Flowable:
        """Return the band with a picture that is `side` high."""
        text_room = self._text_room(side)
        picture_width = WIDTH - text_room - _GUTTER
        beside = [*self._summary(text_room), *notes]
        picture: GridCell = None
        if self.content.board is not None:
            picture = board_figure(self.content.layout, self.content.board, side)
            if self.has_turns:
                spare = side - self._text_height(side, notes)
                beside = [*self._chart(text_room, min(_TALLEST_CHART, max(self._least_chart, spare))), *beside]
        elif self.has_turns:
            picture = self._chart(picture_width, side)
        return grid([[picture, None, beside]], [picture_width, _GUTTER, text_room])

    def _text_room(self, side: float) -> float:
        """Return the width that is left beside a picture that is `side` high."""
        return WIDTH - _GUTTER - (WIDTH / 2 if self.content.board is None else side)

    def _text_height(self, side: float, notes: Sequence[Flowable]) -> float:
        width = self._text_room(side)
        return stack_height([*self._summary(width), *notes], width) + _GAP

    def _chart(self, width: float, height: float) -> list[Flowable]:
        heading = _heading("Totals, turn by turn")
        series = [column.totals for column in self.content.columns]
        return [heading, totals_chart(series, width, height - height_of(heading, width))]

    def _summary(self, width: float) -> list[Flowable]:
        """Return the best plays and the key. They are kept for each width, since fitting asks for them many times."""
        if width not in self._summaries:
            blocks = [_heading("Best plays"), self._best_plays(width)] if self.has_turns else []
            if key := key_to_marks(self.content, width):
                blocks += [_heading("Key"), key]
            self._summaries[width] = blocks
        return self._summaries[width]

    def _best_plays(self, width: float) -> Flowable:
        """Return a row for each seat. It begins with a sample of the seat's line, so it is the chart's legend too."""
        rows = []
        for seat, column in enumerate(self.content.columns):
            play = "<i>No play</i>"
            if column.best:
                turn, cell = column.best
                words = f"{cell.square} {main_word(cell)} for " if cell.words else ""
                play = f"{words}<b>{cell.line.points}</b> in turn {turn}"
            rows.append([line_sample(seat), text_block(to_markup(column.name)), None, text_block(play)])
        longest = max(text_width(column.name) for column in self.content.columns) + 1
        names = min(longest, width * 0.5)
        return with_gap(1, grid(rows, [SAMPLE_WIDTH, names, 3 * mm, width - SAMPLE_WIDTH - names - 3 * mm]))


def _notes(notes: Sequence[str]) -> list[Flowable]:
    if not notes:
        return []
    style = text_style(indent=text_width(str(len(notes)), BOLD) + 1.8 * mm)
    blocks = [_heading("Notes")]
    for number, note in enumerate(notes, 1):
        pieces = textwrap.wrap(note, _LONGEST_NOTE) if len(note) > _LONGEST_NOTE else [note]
        for index, piece in enumerate(pieces):
            blocks.append(with_gap(1, text_block(to_markup(piece), style, number=str(number) if index == 0 else None)))
    return blocks


def _heading(title: str) -> Flowable:
    heading = text_block(title, text_style(8.5, BOLD, ACCENT))
    heading.keepWithNext = True
    return with_gap(_GAP, heading)

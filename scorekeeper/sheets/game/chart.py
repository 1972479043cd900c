"""The running totals as a line chart. Each seat has its own dashes, so the lines differ without colour."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm

from scorekeeper.sheets.layout.blocks import Figure
from scorekeeper.sheets.layout.pen import ACCENT, FAINT, INK, RULE, SOFT, Pen, text_width

SAMPLE_WIDTH = 8 * mm

# The colour and the dash pattern of each seat's line.
_STROKES: tuple[tuple[Color, list[float]], ...] = (
    (ACCENT, []),
    (HexColor("#b4481c"), [3.5, 2.6]),
    (HexColor("#24559c"), [0.1, 2.4]),
    (INK, [6, 2.6, 0.1, 2.6]),
)
_BOTTOM_MARGIN = 4.2 * mm
_TOP_MARGIN = 1.6 * mm


def totals_chart(series: Sequence[Sequence[int]], width: float, height: float) -> Figure:
    """Return the chart. Each series is one seat's total before the first turn and after each."""
    turns = max(1, len(series[0]) - 1)
    low = min(0, *map(min, series))
    high = max(10, *map(max, series))
    plot_height = height - _BOTTOM_MARGIN - _TOP_MARGIN
    step = _round_step(high - low, min(6, plot_height / (3.4 * mm)))
    levels = range(ceil(low / step) * step, high + 1, step)
    left = max(text_width(str(level)) for level in levels) + 1.5 * mm
    plot_width = width - left - text_width(str(turns)) / 2

    def x_of(turn: int) -> float:
        return left + plot_width * turn / turns

    def y_of(total: int) -> float:
        return _BOTTOM_MARGIN + plot_height * (total - low) / (high - low)

    def paint(pen: Pen) -> None:
        for level in levels:
            pen.rule(left, y_of(level), x_of(turns), y_of(level), FAINT if level else RULE)
            pen.write(left - 1.5 * mm, y_of(level), str(level), colour=SOFT, align="right")
        every = _round_step(turns, plot_width / (9 * mm))
        for turn in range(every, turns + 1, every):
            pen.write(x_of(turn), 1.5 * mm, str(turn), colour=SOFT, align="centre")
        for seat, totals in enumerate(series):
            _stroke(pen, seat, [(x_of(turn), y_of(total)) for turn, total in enumerate(totals)])

    return Figure(width, height, paint)


def line_sample(seat: int) -> Figure:
    """Return a piece of a seat's line, as tall as a line of small text."""
    return Figure(
        SAMPLE_WIDTH, 3.4 * mm, lambda pen: _stroke(pen, seat, [(0.7, 1.6 * mm), (SAMPLE_WIDTH - 2 * mm, 1.6 * mm)])
    )


def _round_step(span: int, most: float) -> int:
    """Return the least round number that crosses `span` in `most` steps or fewer."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span / step <= most)


def _stroke(pen: Pen, seat: int, points: Sequence[tuple[float, float]]) -> None:
    colour, dashes = _STROKES[seat]
    path = pen.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    pen.setStrokeColor(colour)
    pen.setLineWidth(1.3)
    pen.setLineCap(1)
    pen.setLineJoin(1)
    pen.setDash(dashes)
    pen.drawPath(path)

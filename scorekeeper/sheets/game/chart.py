"""The running totals as a line chart. Each seat has its own dashes, so the lines differ without colour."""

from collections.abc import Iterator, Sequence
from itertools import count

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm

from scorekeeper.sheets.layout.blocks import Figure
from scorekeeper.sheets.layout.pen import Pen, text_width
from scorekeeper.sheets.layout.theme import ACCENT, FAINT, INK, RULE, SOFT

SAMPLE = 8 * mm

_STROKES: tuple[tuple[Color, list[float]], ...] = (
    (ACCENT, []),
    (HexColor("#b4481c"), [3.5, 2.6]),
    (HexColor("#24559c"), [0.1, 2.4]),
    (INK, [6, 2.6, 0.1, 2.6]),
)
_BELOW, _ABOVE = 4.2 * mm, 1.6 * mm


def chart(series: Sequence[Sequence[int]], width: float, height: float) -> Figure:
    """Each series is one seat's total before the first turn and after each."""
    turns, plot = max(1, len(series[0]) - 1), height - _BELOW - _ABOVE
    low, high = min(0, *map(min, series)), max(10, *map(max, series))
    step = _step(high - low, min(6, plot / (3.4 * mm)))
    levels = range(-(-low // step) * step, high + 1, step)
    left = max(text_width(str(level)) for level in levels) + 1.5 * mm
    across = width - left - text_width(str(turns)) / 2

    def at(turn: int, total: int) -> tuple[float, float]:
        return left + across * turn / turns, _BELOW + plot * (total - low) / (high - low)

    def paint(pen: Pen) -> None:
        for level in levels:
            pen.rule(*at(0, level), *at(turns, level), FAINT if level else RULE)
            pen.write(left - 1.5 * mm, at(0, level)[1], str(level), colour=SOFT, align="right")
        every = _step(turns, across / (9 * mm))
        for turn in range(every, turns + 1, every):
            pen.write(at(turn, 0)[0], 1.5 * mm, str(turn), colour=SOFT, align="centre")
        for seat, totals in enumerate(series):
            _stroke(pen, seat, [at(turn, total) for turn, total in enumerate(totals)])

    return Figure(width, height, paint)


def sample(seat: int) -> Figure:
    """A piece of a seat's line, as tall as a line of small text."""
    return Figure(SAMPLE, 3.4 * mm, lambda pen: _stroke(pen, seat, [(0.7, 1.6 * mm), (SAMPLE - 2 * mm, 1.6 * mm)]))


def _step(span: int, most: float) -> int:
    """The least round number that crosses `span` in `most` steps or fewer."""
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

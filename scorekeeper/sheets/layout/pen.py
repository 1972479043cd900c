"""A canvas with the few strokes that printouts are made of."""

from functools import lru_cache
from math import cos, pi, sin
from typing import Literal

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.sheets.layout.fonts import REGULAR, STAND_IN, font_runs
from scorekeeper.sheets.layout.theme import INK, RULE

SMALLEST_SIZE = 8.0  # No text is set in fewer points than this.
CAP_HEIGHT = 0.71

Align = Literal["left", "centre", "right"]
SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=8192)
def text_width(text: str, font: str = REGULAR, size: float = SMALLEST_SIZE) -> float:
    return sum(stringWidth(run, cid or font, size) for cid, run in font_runs(text))


class Pen(Canvas):
    """`stood_in` says that the page shows a stand-in for a character that no font has."""

    stood_in = False

    def write(
        self,
        x: float,
        middle: float,
        text: str,
        font: str = REGULAR,
        size: float = SMALLEST_SIZE,
        *,
        colour: Color = INK,
        align: Align = "left",
        within: float | None = None,
    ) -> None:
        """A few characters whose capitals are centred on the height `middle`, narrowed if wider than `within`."""
        width = text_width(text, font, size)
        scale = within / width if within and width > within else 1
        line = self.beginText(x - width * scale * SHARE_BEFORE[align], middle - size * CAP_HEIGHT / 2)
        line.setFillColor(colour)
        if scale < 1:
            line.setHorizScale(100 * scale)
        for cid, run in font_runs(text):
            self.stood_in |= STAND_IN in run
            line.setFont(cid or font, size)
            line.textOut(run)
        if scale < 1:
            line.setHorizScale(100)
        self.drawText(line)

    def rule(self, x1: float, y1: float, x2: float, y2: float, colour: Color = RULE, weight: float = 0.4) -> None:
        self.setStrokeColor(colour)
        self.setLineWidth(weight)
        self.line(x1, y1, x2, y2)

    def cutting_line(self, y: float, width: float) -> None:
        self.setDash(4, 3)
        self.rule(0, y, width, y, INK)
        self.setDash()

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: Color | None = None,
        edge: Color | None = None,
        weight: float = 0.5,
        radius: float = 0,
    ) -> None:
        if fill is not None:
            self.setFillColor(fill)
        if edge is not None:
            self.setStrokeColor(edge)
            self.setLineWidth(weight)
        if radius:
            self.roundRect(x, y, width, height, radius, stroke=edge is not None, fill=fill is not None)
        else:
            self.rect(x, y, width, height, stroke=edge is not None, fill=fill is not None)

    def star(self, x: float, y: float, radius: float, colour: Color = INK) -> None:
        """A five-pointed star. Roboto has none, and a drawn one needs no font of the reader's."""
        path = self.beginPath()
        for corner in range(10):
            reach, angle = radius * (0.42 if corner % 2 else 1), corner * pi / 5
            (path.lineTo if corner else path.moveTo)(x + reach * sin(angle), y + reach * (cos(angle) - 0.1))
        path.close()
        self.setFillColor(colour)
        self.drawPath(path, stroke=0, fill=1)

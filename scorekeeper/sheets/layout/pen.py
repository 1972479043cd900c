"""What every printout is drawn with: the page size, the colours, and a canvas with a few strokes."""

from functools import cached_property, lru_cache
from math import cos, pi, sin
from typing import Literal, NamedTuple

from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.sheets.layout.fonts import CAP_HEIGHT, REGULAR, STAND_IN, font_runs

rl_config.useA85 = False  # Pages stay binary. Encoding them as ASCII is slow, and makes a file a quarter larger.

PAPERS = {"a4": A4, "letter": LETTER}

# The printed area. It fits both papers and is centred on each, so one layout serves both.
WIDTH = 186 * mm
HEIGHT = 255 * mm

# Text is dark and tints are pale, so a black-and-white print loses nothing.
INK = HexColor("#16191b")  # Ordinary text.
SOFT = HexColor("#4a5055")  # Notes and captions.
RULE = HexColor("#9aa2a6")  # Lines between rows.
FAINT = HexColor("#d3d8d9")  # Lines that should hardly show.
TINT = HexColor("#f1f4f2")  # A pale background.
ACCENT = HexColor("#17453a")  # The green of a score sheet's headings.
WHITE = HexColor("#ffffff")

SMALLEST_SIZE = 8.0  # No text is set in fewer points than this.

Align = Literal["left", "centre", "right"]
SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}  # How much of a line lies left of the point it is aligned on.


@lru_cache(maxsize=8192)
def text_width(text: str, font: str = REGULAR, size: float = SMALLEST_SIZE) -> float:
    return sum(stringWidth(run, cid_font or font, size) for cid_font, run in font_runs(text))


class _MadeLine(NamedTuple):
    operators: str  # Those of PDF that write the line at the origin.
    has_stand_in: bool


class Pen(Canvas):
    """A ReportLab canvas. `drew_stand_in` says that the page has a stand-in for a character that no font has."""

    drew_stand_in = False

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
        """Write one line, with its capitals centred on the height `middle`. If wider than `within`, it is squeezed."""
        width = text_width(text, font, size)
        scale = within / width if within and width > within else 1
        left, baseline = x - width * scale * SHARE_BEFORE[align], middle - size * CAP_HEIGHT / 2
        key = text, font, size, colour
        line = self._made_lines.get(key) or self._made_lines.setdefault(key, self._make_line(*key))
        self.drew_stand_in |= line.has_stand_in
        self.addLiteral(f"q {scale:.4f} 0 0 1 {left:.3f} {baseline:.3f} cm {line.operators} Q")

    def _make_line(self, text: str, font: str, size: float, colour: Color) -> _MadeLine:
        line = self.beginText(0, 0)
        line.setFillColor(colour)
        runs = font_runs(text)
        for cid_font, run in runs:
            line.setFont(cid_font or font, size)
            line.textOut(run)
        return _MadeLine(line.getCode(), any(STAND_IN in run.text for run in runs))

    @cached_property
    def _made_lines(self) -> dict[tuple[str, str, float, Color], _MadeLine]:
        """Tables repeat their texts, and making one is slow. The operators hold only in this PDF, for its fonts."""
        return {}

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
        """Draw a rectangle that is filled, outlined or both. `radius` rounds its corners."""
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
        """Draw a five-pointed star. Roboto has none, and a drawn one needs no font of the reader's."""
        path = self.beginPath()
        for corner, reach in enumerate([radius, radius * 0.42] * 5):
            angle = corner * pi / 5
            go_to = path.moveTo if corner == 0 else path.lineTo
            go_to(x + reach * sin(angle), y + reach * (cos(angle) - 0.1))
        path.close()
        self.setFillColor(colour)
        self.drawPath(path, stroke=0, fill=1)

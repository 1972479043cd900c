"""Text that wraps: any characters, printed as typed, in as many lines as they need."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import cast

from reportlab.lib.colors import Color
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Paragraph

from scorekeeper.sheets.layout.fonts import BOLD, REGULAR, STAND_IN, font_runs
from scorekeeper.sheets.layout.pen import SMALLEST_SIZE, Pen, text_width
from scorekeeper.sheets.layout.theme import INK

LEADING = 1.22


def to_markup(text: str) -> str:
    """Markup that prints `text` as it is. Everything that a person wrote goes through here."""
    lines = (font_runs(line) for line in re.split(r"\s*[\r\n]\s*", text.strip()))
    return "<br/>".join(
        "".join(f'<font name="{cid}">{escape(run)}</font>' if cid else escape(run, quote=False) for cid, run in runs)
        for runs in lines
    )


def join_with_dots(parts: Iterable[str | None]) -> str:
    """The parts that are there, with a dot between each two."""
    return "\N{NO-BREAK SPACE} · \N{NO-BREAK SPACE}".join(filter(None, parts))


def wrap_lines(text: str, font: str, size: float, width: float) -> list[str]:
    """Plain text in lines for a pen, none wider than `width`. A word is cut only if it is wider than a line."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        if text_width(paragraph, font, size) <= width:
            lines.append(paragraph)
            continue
        lines.append("")
        for word in filter(None, paragraph.split(" ")):
            gap = " " if lines[-1] else ""
            for piece in [word] if text_width(word, font, size) <= width else word:
                if lines[-1] and text_width(lines[-1] + gap + piece, font, size) > width:
                    lines.append(piece)
                else:
                    lines[-1] += gap + piece
                gap = ""
    return lines


@cache
def text_style(
    size: float = SMALLEST_SIZE, font: str = REGULAR, colour: Color = INK, *, right: bool = False, indent: float = 0
) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=size * LEADING,
        textColor=colour,
        alignment=TA_RIGHT if right else TA_LEFT,
        leftIndent=indent,
        bulletFontName=BOLD,
        bulletFontSize=size,
        spaceShrinkage=0,
        allowOrphans=1,
        strikeWidth=0.5,
        strikeOffset=size / 3,
        underlineWidth=0.5,
    )


class Text(Flowable):
    """A paragraph that is broken into lines once for each width, and tells the page of any stand-in."""

    def __init__(self, paragraph: Paragraph, stands_in: bool) -> None:
        super().__init__()
        self.paragraph, self.stands_in = paragraph, stands_in

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if abs(width - self.width) > 1e-6:
            self.width, self.height = self.paragraph.wrap(width, height)
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.width = 0  # A paragraph forgets its lines when it cannot be split.
        return [Text(cast(Paragraph, part), self.stands_in) for part in self.paragraph.split(width, height)]

    def draw(self) -> None:
        cast(Pen, self.canv).stood_in |= self.stands_in
        self.paragraph.drawOn(self.canv, 0, 0)


def text_block(markup: str, look: ParagraphStyle | None = None, *, number: str | None = None) -> Text:
    """`number` hangs in the style's indent."""
    return Text(Paragraph(markup, look or text_style(), bulletText=number), STAND_IN in markup)


def fitted_text(markup: str, width: float, sizes: Iterable[float], font: str = BOLD, colour: Color = INK) -> Text:
    """The text at the first size that keeps it to one line; failing that, at the last, in several lines."""
    for size in sizes:
        block = text_block(markup, text_style(size, font, colour))
        if block.wrap(width, 0)[1] < 2 * size:
            break
    return block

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

from scorekeeper.sheets.layout.fonts import BOLD, REGULAR, STAND_IN, FontRun, font_runs
from scorekeeper.sheets.layout.pen import INK, SMALLEST_SIZE, Pen, text_width

LEADING = 1.22  # The height of a line, as a share of the size of type.
TIGHTEST = 0.6  # The share of its width to which a word may be squeezed.

_AFTER_HYPHEN = re.compile("(?<=-)")


def to_markup(text: str) -> str:
    """Return ReportLab markup that prints `text` as it is. Everything that a person typed must go through here."""
    lines = re.split(r"\s*[\r\n]\s*", text.strip())
    return "<br/>".join("".join(map(_run_markup, font_runs(line))) for line in lines)


def _run_markup(run: FontRun) -> str:
    return f'<font name="{run.cid_font}">{escape(run.text)}</font>' if run.cid_font else escape(run.text, quote=False)


def join_with_dots(parts: Iterable[str | None]) -> str:
    """Join the parts that are not empty, with a dot between each two."""
    return "\N{NO-BREAK SPACE} · \N{NO-BREAK SPACE}".join(filter(None, parts))


def wrap_lines(text: str, font: str, size: float, width: float) -> list[str]:
    """Break plain text into lines, to be written `within` this width.

    A word that is wider breaks at a hyphen, or else has a line to itself, on which the pen will squeeze it. Only one
    that is too wide even for that is cut.
    """
    lines: list[str] = []
    for paragraph in text.splitlines():
        if text_width(paragraph, font, size) <= width:
            lines.append(paragraph)
            continue
        lines.append("")
        for word in filter(None, paragraph.split(" ")):
            gap = " " if lines[-1] else ""
            parts = [word] if text_width(word, font, size) <= width else _AFTER_HYPHEN.split(word)
            squeezable = [text_width(part, font, size) * TIGHTEST <= width for part in parts]
            pieces = [
                piece for part, whole in zip(parts, squeezable, strict=True) for piece in ([part] if whole else part)
            ]
            for piece in pieces:
                if lines[-1] and text_width(lines[-1] + gap + piece, font, size) > width:
                    lines.append(piece)
                else:
                    lines[-1] += gap + piece
                gap = ""
    return lines


def widest_word(text: str, font: str, size: float) -> float:
    """Return the width of the widest part of a text that `wrap_lines` keeps whole."""
    parts = (part for word in text.split() for part in _AFTER_HYPHEN.split(word))
    return max((text_width(part, font, size) for part in parts), default=0)


def partner_lines(name: str) -> str:
    """Return `Ada Moss & Ben Vale` with a line for each of the two, and any other name as it is."""
    return name.replace(" & ", " &\n") if name.count(" & ") == 1 else name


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
    """A paragraph that is broken into lines once for each width, and tells the pen if it has a stand-in."""

    def __init__(self, paragraph: Paragraph, has_stand_in: bool) -> None:
        super().__init__()
        self.paragraph = paragraph
        self.has_stand_in = has_stand_in

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if abs(width - self.width) > 1e-6:
            self.width, self.height = self.paragraph.wrap(width, height)
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.width = 0  # A paragraph forgets its lines when it cannot be split.
        return [Text(cast(Paragraph, part), self.has_stand_in) for part in self.paragraph.split(width, height)]

    def draw(self) -> None:
        cast(Pen, self.canv).drew_stand_in |= self.has_stand_in
        self.paragraph.drawOn(self.canv, 0, 0)


def text_block(markup: str, style: ParagraphStyle | None = None, *, number: str | None = None) -> Text:
    """Return a paragraph. `number`, for an item of a list, hangs in the style's indent."""
    return Text(Paragraph(markup, style or text_style(), bulletText=number), STAND_IN in markup)


def heading_block(text: str, size: float, colour: Color = INK) -> Text:
    block = text_block(to_markup(text), text_style(size, BOLD, colour))
    block.keepWithNext = True
    return block


def fitted_text(markup: str, width: float, sizes: Iterable[float], font: str = BOLD, colour: Color = INK) -> Text:
    """Return the text at the first size that keeps it to one line, or else at the last size, in several lines."""
    for size in sizes:
        block = text_block(markup, text_style(size, font, colour))
        _, height = block.wrap(width, 0)
        if height < 2 * size:
            break
    return block

"""The pieces that a page is stacked from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, cast

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import Pen, text_width
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import HEIGHT, INK, SOFT, WIDTH

GridCell = Flowable | Sequence[Flowable] | None

# A table style that adds nothing of its own: no padding, and no font that would not be embedded.
BARE_TABLE_STYLE = [
    ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
]


class Figure(Flowable):
    """A drawing of a fixed size, painted from its own bottom left corner."""

    def __init__(self, width: float, height: float, paint: Callable[[Pen], None]) -> None:
        super().__init__()
        self.width, self.height, self.paint = width, height, paint

    def draw(self) -> None:
        self.paint(cast(Pen, self.canv))


def grid(
    rows: Sequence[Sequence[GridCell]], widths: Sequence[float], align: Literal["TOP", "MIDDLE"] = "TOP"
) -> Flowable:
    """Blocks side by side, with no lines or padding, that stay together on one page."""
    cells = [[cell or [] for cell in row] for row in rows]
    return Table(cells, widths, style=[*BARE_TABLE_STYLE, ("VALIGN", (0, 0), (-1, -1), align)], splitByRow=0)


def with_gap(gap: float, block: Flowable) -> Flowable:
    """The block, with a gap above it unless it is the first of its page or column."""
    block.spaceBefore = gap
    return block


def height_of(block: Flowable, width: float = WIDTH) -> float:
    return block.wrap(width, HEIGHT)[1]


def stack_height(blocks: Iterable[Flowable], width: float = WIDTH) -> float:
    """The height of blocks one under another. Measuring stops once they are known to be taller than a page."""
    height = 0.0
    for at, block in enumerate(blocks):
        height += height_of(block, width) + (block.getSpaceBefore() if at else 0)
        if height > HEIGHT:
            break
    return height


def masthead(name: str, occasion: Sequence[str], colour: Color = INK) -> list[Flowable]:
    """`name` on the left and `occasion` on the right, over a heavy rule."""
    right = min(WIDTH * 0.5, text_width(join_with_dots(occasion), REGULAR, 9.5) + 2)
    left = WIDTH - right - 4 * mm
    whose = fitted_text(to_markup(name), left, (13, 11), BOLD, colour)
    when = text_block(join_with_dots(map(to_markup, occasion)), text_style(9.5, REGULAR, INK, right=True))
    return [
        grid([[whose, None, when]], [left, 4 * mm, right], "MIDDLE"),
        with_gap(0.6 * mm, Figure(WIDTH, 1.2, lambda pen: pen.box(0, 0, WIDTH, 1.2, fill=colour))),
    ]


_ROOM, _PAD = 8 * mm, 1.3 * mm


def signature_lines(captions: Sequence[str], *, left: float, gutter: float) -> Flowable:
    """Lines of equal length from `left` to the right edge, so that each can lie under its seat's column."""
    width = (WIDTH - left + gutter) / len(captions) - gutter
    line = Figure(width, _ROOM, lambda pen: pen.rule(0, 1, width, 1, INK, 0.6))
    cells: list[GridCell] = []
    for caption in captions:
        cells += [None, [line, text_block(to_markup(caption), text_style(8, REGULAR, SOFT))]]
    return grid([cells], [left, width, *[gutter, width] * (len(captions) - 1)])


def paint_write_in_lines(pen: Pen, x: float, labels: Sequence[tuple[str, float]], right: float = WIDTH) -> None:
    """Labels from `x` to `right`, each with a line to write on whose length is its share of the rest."""
    gap = 3.5 * mm
    lines = right + gap - x - sum(text_width(label) + _PAD + gap for label, _ in labels)
    for label, share in labels:
        pen.write(x, 1.3 * mm, label, colour=SOFT)
        start = x + text_width(label) + _PAD
        x = start + lines * share / sum(share for _, share in labels) + gap
        pen.rule(start, 0.3, x - gap, 0.3, INK, 0.5)

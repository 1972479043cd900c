"""The pieces that a page is stacked from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, cast

from reportlab.platypus import Flowable, Table

from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.paper import HEIGHT, WIDTH
from scorekeeper.sheets.pen import Pen

Cell = Flowable | Sequence[Flowable] | None

# A table style that adds nothing of its own: no padding, and no font that would not be embedded.
BARE = [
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


def grid(rows: Sequence[Sequence[Cell]], widths: Sequence[float], align: Literal["TOP", "MIDDLE"] = "TOP") -> Flowable:
    """Blocks side by side, with no lines or padding, that stay together on one page."""
    cells = [[cell or [] for cell in row] for row in rows]
    return Table(cells, widths, style=[*BARE, ("VALIGN", (0, 0), (-1, -1), align)], splitByRow=0)


def after(gap: float, block: Flowable) -> Flowable:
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

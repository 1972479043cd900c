"""The line at the top of a printout: whose it is, and of when."""

from collections.abc import Sequence

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import Figure, after, grid
from scorekeeper.sheets.fonts import BOLD, REGULAR
from scorekeeper.sheets.ink import INK
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.pen import text_width
from scorekeeper.sheets.text import dotted, fitted, style, text, typed


def masthead(name: str, occasion: Sequence[str], colour: Color = INK) -> list[Flowable]:
    """`name` on the left and `occasion` on the right, over a heavy rule."""
    right = min(WIDTH * 0.5, text_width(dotted(occasion), REGULAR, 9.5) + 2)
    left = WIDTH - right - 4 * mm
    whose = fitted(typed(name), left, (13, 11), BOLD, colour)
    when = text(dotted(map(typed, occasion)), style(9.5, REGULAR, INK, right=True))
    return [
        grid([[whose, None, when]], [left, 4 * mm, right], "MIDDLE"),
        after(0.6 * mm, Figure(WIDTH, 1.2, lambda pen: pen.box(0, 0, WIDTH, 1.2, fill=colour))),
    ]

"""A line for each seat to sign on."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import Cell, Figure, grid
from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.ink import INK, SOFT
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.text import style, text, typed

_ROOM = 8 * mm


def signatures(captions: Sequence[str], *, left: float, gutter: float) -> Flowable:
    """Lines of equal length from `left` to the right edge, so that each can lie under its seat's column."""
    width = (WIDTH - left + gutter) / len(captions) - gutter
    line = Figure(width, _ROOM, lambda pen: pen.rule(0, 1, width, 1, INK, 0.6))
    cells: list[Cell] = []
    for caption in captions:
        cells += [None, [line, text(typed(caption), style(8, REGULAR, SOFT))]]
    return grid([cells], [left, width, *[gutter, width] * (len(captions) - 1)])

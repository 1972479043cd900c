"""A line for each seat to sign on."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import Content, Figure, grid
from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.ink import INK, SOFT
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.text import style, text, typed

_GUTTER = 6 * mm
_ROOM = 8 * mm


def signatures(captions: Sequence[str]) -> Flowable:
    width = (WIDTH + _GUTTER) / len(captions) - _GUTTER
    line = Figure(width, _ROOM, lambda pen: pen.rule(0, 1, width, 1, INK, 0.6))
    cells: list[Content] = []
    for caption in captions:
        cells += [[line, text(typed(caption), style(8, REGULAR, SOFT))], None]
    return grid([cells[:-1]], ([width, _GUTTER] * len(captions))[:-1])
